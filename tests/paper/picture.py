"""Draws the manual's picture of a worksheet. Run it with `make worksheet`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot import GAMES, build_bot
from cli.main import run
from tests.paper.pdfs import pictures_of

PICTURE = Path(__file__).parents[2] / "docs" / "worksheet.png"
MARGIN, BACKGROUND, SHADES = 8, 200, 8
WORDS = """\
Word,Meaning
astronaut,someone who travels in space
comet,a ball of ice with a long tail
crater,a hole that a falling rock makes
eclipse,when a shadow hides the sun
galaxy,billions of stars together
gravity,the force that pulls things down
horizon,where the sky meets the land
launch,to send up into the sky
meteor,a shooting star
moon,it goes round the Earth
nebula,a cloud of dust and gas
orbit,the path round a star
oxygen,the gas that we breathe
planet,Mars or Venus
rocket,it flies to space
shuttle,a craft that goes up and back
telescope,it makes far things look near
universe,everything that there is
"""


def main():
    with TemporaryDirectory() as folder:
        words, pdf = Path(folder, "space.csv"), Path(folder, "space.pdf")
        words.write_text(WORDS)
        assert run(["print", str(words), "--out", str(pdf)], build_bot, GAMES) == 0
        pages = pictures_of(pdf.read_bytes(), scale=0.8)
    step, height = pages[0].width + MARGIN, pages[0].height
    picture = Image.new("L", (len(pages) * step + MARGIN, height + 2 * MARGIN), BACKGROUND)
    for place, page in enumerate(pages):
        picture.paste(page, (MARGIN + place * step, MARGIN))
    picture.quantize(SHADES, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
