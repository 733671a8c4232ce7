"""Times the drawing and encoding of a Wordwheel picture: `python -m bench.wheel`."""

import random
import statistics
import string
import time

from cogs.games.wheel.picture import WheelPicture, draw_wheel
from engine.games.wheel.game import Tally

PICTURES = 300


def busy_picture(rng: random.Random) -> WheelPicture:
    """The most there is to draw: nine different letters, shading on and every hint given."""
    letters = "".join(rng.sample(string.ascii_lowercase, 9))
    by_letter, by_length = (
        tuple(Tally(label, rng.randint(1, 30), 30) for label in labels)
        for labels in (sorted(letters), "3456789")
    )
    text = rng.choice(("small", "medium", "large"))
    return WheelPicture(letters[0], letters[1:], letters, by_letter, by_length, text)


def main() -> None:
    rng = random.Random(1)
    times, sizes = [], []
    for _ in range(1 + PICTURES):
        picture = busy_picture(rng)
        start = time.perf_counter()
        png = draw_wheel(picture)
        times.append((time.perf_counter() - start) * 1000)
        sizes.append(len(png) / 1024)
    first, *rest = times
    print(f"{PICTURES} wheels: median {statistics.median(rest):.1f} ms, worst {max(rest):.1f} ms")
    print(f"first wheel, which loads the font: {first:.1f} ms")
    print(f"size: median {statistics.median(sizes):.1f} KiB, largest {max(sizes):.1f} KiB")


if __name__ == "__main__":
    main()
