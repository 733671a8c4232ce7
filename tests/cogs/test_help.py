import pytest

from tests.club import controls_of, told


async def test_help_teaches_a_first_game_on_one_screen(ann):
    text = told(await ann.slash("help"))
    assert "/twist start" in text and len(text.splitlines()) <= 15


@pytest.mark.parametrize(
    ("word", "expected"),
    [("Geese!", "(goose)"), ("two words", "one word"), ("qzxqz", "no definition"), ("@everyone", "one word")],
)
async def test_define(ann, word, expected):
    assert expected in told(await ann.slash("define", word=word))


@pytest.mark.parametrize(("game", "stop"), [("twist", "Stop"), ("wheel", "Solution")])
async def test_a_final_board_defines_its_missed_words_even_months_later(club, ann, game, stop):
    await ann.slash(f"{game} start")
    race = club.game(ann)
    await ann.say(race.missing[-1])
    await ann.press(stop)
    offered = [option.value for option in controls_of(ann.board)[0].options]
    assert set(offered) <= set(race.missing) and len(offered) == min(25, len(race.missing))
    await club.restart(away=60 * 24 * 3600)
    assert not club.rows("SELECT * FROM rounds")
    assert offered[-1].upper() in told(await ann.choose(offered[-1]))
    await ann.press("Play again")
    assert " left" in ann.sees
