"""What a player finds when the demo comes back after being down."""

from contextlib import asynccontextmanager

import pytest

from cli.demo.downtime import MOVED_ON, NOT_LISTENING, ROUND_ENDED, restore_boards
from cli.demo.rival import rack_in, text_on
from cli.simulated import running
from data.lists import load_lexicon
from tests.cli.demo_table import Table

START = 1_800_000_000
MINUTE = 60


@pytest.fixture
def demo_at(tmp_path):
    """Runs the demo on one database, starting so many seconds after its first run did."""

    @asynccontextmanager
    async def demo_at(seconds):
        table = Table(tmp_path / "demo.db", START + seconds)
        async with running(table.world.env):
            await restore_boards(table.world)
            yield table

    return demo_at


def boards(table, channel="games"):
    return [
        message
        for message in table.seen_by(channel=channel)
        if any(control.get("label") == "Guess" for row in message.get("rows", ()) for control in row)
    ]


async def start_jotto(table):
    [box] = (await table.send("/jotto start level:easy autoscore:true"))["form"]["fields"]
    await table.ask("submit", form="0", values={box["id"]: "team"})


@pytest.mark.parametrize("down_for", [5, 11 * MINUTE])
@pytest.mark.parametrize(
    ("command", "channel"),
    [
        ("/twist start mode:relaxed", "games"),
        ("/twist start mode:relaxed", "dm"),
        ("/wheel start mode:relaxed", "lounge"),
        ("/settings nonstop game:twist", "games"),
    ],
)
async def test_an_idle_race_has_one_board_after_each_restart_and_plays_on(
    demo_at, command, channel, down_for
):
    def rack(table):
        [board] = [m for m in table.world.messages(table.world.seat("Ann", channel)) if rack_in(text_on(m))]
        return rack_in(text_on(board))

    async with demo_at(0) as table:
        await table.send(command, channel=channel)
        await table.wait(2)
        dealt = rack(table)
    async with demo_at(down_for) as table:
        await table.wait(2)
        assert rack(table) == dealt
    async with demo_at(2 * down_for) as table:
        await table.wait(2)
        assert rack(table) == dealt
        word = load_lexicon().words_from(dealt.letters).containing(dealt.required).board[0]
        await table.send(word, channel=channel)
        await table.wait(2)
        [board] = boards(table, channel)
        assert word.upper() in str(board)


async def test_an_idle_duel_and_the_race_beside_it_both_have_their_boards(demo_at):
    async with demo_at(0) as table:
        await start_jotto(table)
        await table.send("/twist start mode:relaxed", member="Bob")
    async with demo_at(11 * MINUTE) as table:
        await table.wait(2)
        assert len(boards(table)) == len(table.seen_by()) == 2


@pytest.mark.parametrize(
    ("text", "typed_at", "back_at", "note"),
    [
        ("idol", 10, 100, ROUND_ENDED),
        ("idol", 10, 31, ROUND_ENDED),  # its time is up, but its final board isn't yet
        ("idol", 10, 20, None),
        ("idol", 50, 100, None),  # it would have been late anyway
        ("is the demo down?", 10, 100, None),
    ],
)
async def test_a_word_says_so_only_if_the_demo_made_it_late(demo_at, text, typed_at, back_at, note):
    async with demo_at(0) as table:
        await table.send("/twist start letters:docile seconds:30")
    async with demo_at(back_at) as table:
        await table.send(text, made_at=START + typed_at)
        [said] = [message for message in table.seen_by() if message["author"] == "Ann"]
        assert (said["text"], said["late_note"]) == (text, note)


@pytest.mark.parametrize(("back_at", "note"), [(20, None), (40, MOVED_ON), (11 * MINUTE, ROUND_ENDED)])
async def test_an_answer_says_so_if_its_scrambled_word_has_closed(demo_at, back_at, note):
    async with demo_at(0) as table:
        await table.send("/unscramble start seconds:30")
        rack = rack_in(text_on(table.world.messages(table.seat)[-1]))
    answer = max(load_lexicon().words_from(rack.letters).board, key=len)
    async with demo_at(back_at) as table:
        await table.wait(2)
        await table.send(answer, made_at=START + 10)
        assert [message["late_note"] for message in table.seen_by() if message["author"] == "Ann"] == [note]


async def test_a_word_says_so_if_its_duel_has_stopped_reading_the_chat(demo_at):
    async with demo_at(0) as table:
        await start_jotto(table)
    async with demo_at(60 * MINUTE) as table:
        for member in ("Ann", "Bob"):
            await table.send("fish", member=member, made_at=START + 10)
        assert [message["late_note"] for message in table.seen_by()[-2:]] == [NOT_LISTENING, None]


async def test_a_late_form_press_or_guess_command_says_so(demo_at):
    async with demo_at(0) as table:
        await table.send("/twist start letters:docile seconds:30")
        board, button = table.button("Guess")
        [box] = (await table.press("Guess"))["form"]["fields"]
    async with demo_at(100) as table:
        late = {"button": button["id"], "made_at": START + 10}
        assert (await table.ask("submit", form="1", values={box["id"]: "idol"}, **late))[
            "error"
        ] == ROUND_ENDED
        assert (await table.ask("press", message=board["id"], **late))["error"] == ROUND_ENDED
        assert await table.send("/guess idol", made_at=START + 10) == {"notice": ROUND_ENDED}
        assert await table.send("/define idol", made_at=START + 10) == {}


async def test_a_held_up_guess_that_wins_its_round_is_not_called_late(demo_at):
    async with demo_at(0) as table:
        await table.send("/wheel start word:miniature centre:t type:nine")
    async with demo_at(20) as table:
        assert await table.send("/guess miniature", made_at=START + 10) == {}
        await table.wait(2)
        assert boards(table) == []


async def test_a_form_that_was_open_through_a_restart_counts(demo_at):
    async with demo_at(0) as table:
        await table.send("/twist start letters:docile seconds:600")
        button = table.button("Guess")[1]["id"]
        [box] = (await table.press("Guess"))["form"]["fields"]
    async with demo_at(20) as table:
        assert await table.ask("submit", form="1", button=button, values={box["id"]: "idol"}) == {}
        assert "IDOL" in str(table.seen_by("Bob"))
