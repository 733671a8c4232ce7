"""A toy game of turns plays beside Jotto, with nothing but its own spec."""

from dataclasses import dataclass, replace

import discord
import pytest
from discord import app_commands

from bot import GAMES
from cogs.rounds.cog import Cog
from cogs.rounds.driver import TurnDriver
from cogs.rounds.spec import Daily
from cogs.ui.screen import Screen
from engine.game import DAY, Ending, Game, Outcome, Puzzle, Result
from engine.options import Options
from tests.club import open_club, text_of, told


@dataclass(frozen=True, kw_only=True)
class EchoPuzzle(Puzzle):
    turns: int = 2


class Echo(Game):
    """Its player says two phrases of two words, and gets a point for each."""

    name, puzzle_type = "echo", EchoPuzzle

    def __init__(self, puzzle, lexicon, starts_at):
        super().__init__(puzzle, lexicon, starts_at)
        self.player, self.said = None, []

    @property
    def deadline(self):
        return self.starts_at + DAY

    def say(self, act, phrase):
        self.record(act, "say", phrase)
        if len(self.said) == self.puzzle.turns:
            self.end(act, Ending.COMPLETED)
        return phrase

    def outcome(self):
        return Outcome((Result(self.player, len(self.said), 1),))

    def _apply(self, move):
        if move.kind == "seat":
            self.player = move.player
        else:
            self.said.append(move.text)


class EchoDriver(TurnDriver):
    max_words = 2

    def play(self, game, act, words, rng):
        return [game.say(act, " ".join(words))]

    def hear(self, game, record, act, text, rng):
        return self.play(game, act, text.split(), rng)

    def may_hear(self, game, text):
        return len(text.split()) == 2

    def answer(self, scene, verdicts):
        return f"Echo: {verdicts[0]}"

    def form_label(self, game):
        return "Two words"

    def follows_chat(self, game):
        return False

    def why_in_the_way(self, game, link):
        return "Finish your echo first."

    def seat(self, game, act):
        game.record(act, "seat")

    def is_playing(self, game, player):
        return player == game.player

    def check_player(self, game, player):
        pass

    def listens_until(self, game, record):
        return game.deadline


class EchoCog(Cog):
    group = app_commands.Group(name="echo", description="A toy")

    @group.command(description="Start")
    async def start(self, interaction: discord.Interaction):
        await self.rounds.start(interaction, Echo, {})


ECHO = replace(
    GAMES["jotto"],
    title="Echo",
    game=Echo,
    options=Options,
    driver=EchoDriver(),
    cog=EchoCog,
    draw=lambda scene: Screen(f"Said: {scene.game.said}", "Echo", rows=((scene.guess_button(),),)),
    deal=lambda options, deal: EchoPuzzle(),
    daily=Daily(deal=lambda lexicon, rng: EchoPuzzle(), rules=lambda: "Echo.", summary=lambda game: ("", "")),
)


@pytest.fixture
async def club(tmp_path):
    # It is listed first, where code that assumed the first game to be a race would trip.
    async with open_club(tmp_path / "twist.db", games={"echo": ECHO, **GAMES}) as club:
        yield club


def board_of(player, title):
    [board] = [board for board in player.boards if title in board.embeds[0].title]
    return text_of(board)


async def start_both(player):
    await player.slash("echo start")
    await player.fill(await player.slash("jotto start", autoscore=True), "fish")


async def test_each_game_gets_its_own_words_through_a_restart(club, ann):
    await start_both(ann)
    await ann.say("hello there", "lamp")
    await club.restart()
    assert "Echo: good night" in told(await ann.slash("guess", word="good night"))
    assert "['hello there', 'good night']" in board_of(ann, "Echo")
    assert "LAMP" in board_of(ann, "Jotto")
    assert await ann.leaderboard(game="echo") == [(1, "ann", 2)]


async def test_a_player_may_have_one_of_each_and_resigning_ends_only_the_duel(club, ann):
    await start_both(ann)
    assert "Finish your echo" in told(await ann.slash("echo start"))
    assert "a duel here already" in told(await ann.slash("jotto start"))
    await ann.say("hello there")
    await ann.slash("jotto resign")
    assert club.rows("SELECT game FROM rounds WHERE state = 'open'") == [("echo",)]
    assert "no Jotto game here" in told(await ann.slash("jotto resign"))


async def test_it_is_not_offered_for_a_nonstop_channel(club, ann, manager):
    nonstop = club.env.bot.tree.get_command("settings").get_command("nonstop")
    assert [choice.value for choice in nonstop.get_parameter("game").choices] == [
        "twist",
        "wheel",
        "unscramble",
    ]
    await manager.slash("settings nonstop", channel=club.channel)
    assert club.game(ann).name == "twist"
