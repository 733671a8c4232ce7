import re

import pytest

from bot import GAMES
from cogs.core.places import Place
from tests.club import check_limits, controls_of, text_of, told


async def test_help_teaches_a_first_game_on_one_screen(ann):
    text = told(await ann.slash("help"))
    assert re.match(r"How to play\n1\. Use </play:\d+>", text)
    assert "/twist start" in text and len(text.splitlines()) <= 15


async def all_pages(player):
    message, pages = (await player.slash("help")).response, {}
    for option in controls_of(message)[0].options:
        await player.choose(option.value, message)
        check_limits(message)
        pages[option.label] = text_of(message)
    return pages


async def test_the_menu_has_a_page_for_each_game_and_topic_and_names_only_real_commands(club, ann):
    pages = await all_pages(ann)
    for name, spec in GAMES.items():
        assert f"/{name} start" in pages[spec.title]
        assert all(aid.line() in pages[spec.title] for aid in spec.aids)
    assert "**JOTTO**" in pages["Jotto"] and "Bonus words" in pages["Words"] and "`list`" in pages["Words"]
    assert all(
        mode in pages["Modes"] for mode in ("mode:everyone", "mode:marathon", "mode:relaxed", "Nonstop")
    )
    assert "streak" in pages["Dailies"] and "/leaderboard" in pages["Scores"]
    everything = "".join(pages.values())
    real = {command.qualified_name for command in club.env.bot.tree.walk_commands()}
    assert set(re.findall(r"</([\w ]+):\d+>", everything)) <= real and "`/" not in everything


async def test_commands_are_tappable_after_a_restart_that_registers_nothing(club, ann):
    before = told(await ann.slash("help"))
    await club.restart()
    assert told(await ann.slash("help")) == before


async def test_help_says_to_type_only_where_typing_is_heard(club, ann, monkeypatch):
    async def says_type(player):
        return bool(
            re.search(r"\btyp(es?|ing) ", " ".join((await all_pages(player)).values()), re.IGNORECASE)
        )

    assert await says_type(ann) and await says_type(ann.dm)
    assert not await says_type(ann.at(club.channel_without("view_channel")))
    monkeypatch.setattr(Place, "of", lambda _: Place(club.guild.id, ann.channel.id, 0, is_guest=True))
    assert not await says_type(ann)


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
    await ann.use(stop)
    offered = [option.value for option in controls_of(ann.board)[0].options]
    assert set(offered) <= set(race.missing) and len(offered) == min(25, len(race.missing))
    await club.restart(away=60 * 24 * 3600)
    assert not club.rows("SELECT * FROM rounds")
    assert offered[-1].upper() in told(await ann.choose(offered[-1]))
    await ann.press("Play again")
    assert " left" in ann.sees
