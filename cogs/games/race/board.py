"""The parts that every race's board is built from: labels, scores, verdicts, word grids and the clock."""

from collections.abc import Mapping
from typing import TypeVar

from cogs.games.race.text import Grid, bonus_finds, clue_line, verdict, word_grid
from cogs.rounds.aids import Aid
from cogs.ui.names import escaped
from cogs.ui.reasons import mark
from cogs.ui.roll_calls import roll_call
from cogs.ui.scene import Scene
from cogs.ui.screen import Rows, dotted, lines
from cogs.ui.text import clock, listing, timestamp
from engine.game import ranked
from engine.messages import tr
from engine.race.hints import HintedRace
from engine.race.rules import Race

R = TypeVar("R", bound=Race)

# An embed's description holds 4,096 characters. These leave room for names of the greatest length.
GRID_CHARACTERS = 2000
LIVE_SCORES, MATCH_SCORES = 6, 5
LIVE_WORDS_PER_LENGTH, BONUS_WORDS = 4, 12
LIVE_CLUES = 3


def inline_scores(scene: Scene[Race], scores: Mapping[int, int], limit: int) -> str:
    """The best scores on one line, which keeps the board short on a phone."""
    table = [f"{scene.name(player)} **{score}**" for _, player, score in ranked(scores)[:limit]]
    return roll_call(table, len(scores))


def score_line(scene: Scene[Race]) -> str:
    scores = scene.game.standings
    return tr("Scores: {scores}", scores=inline_scores(scene, scores, LIVE_SCORES)) if scores else ""


def labels(scene: Scene[Race], *own: str) -> str:
    """The lines that say what kind of round this is. A game passes any labels of its own."""
    return lines(dotted(scene.daily_label, _mode_label(scene), *own), _practice_line(scene.game))


def _mode_label(scene: Scene[Race]) -> str:
    if scene.is_private_board:
        return tr("Your own board")
    return tr(scene.game.parts.name) if scene.game.parts.is_named_on_board else ""


def _practice_line(race: Race) -> str:
    if not race.practice:
        return ""
    if race.puzzle.practice and race.puzzle.solo:
        return tr("-# Practice: it earns no leaderboard points.")
    # A round can turn to practice midway, as when a player asks to see the words.
    if any(find.is_ranked for find in race.finds.values()):
        result = tr("New words earn no leaderboard points. You keep the earlier ones.")
    else:
        result = tr("It earns no leaderboard points.")
    return f"-# {tr(race.why_practice)} {result}"


def foot(scene: Scene[HintedRace], task: str, letters: str, *more: str) -> str:
    """The last lines of a live board: the verdicts, the letters and the clock.

    They come last because they matter most, and chat pushes the top of a board out of view first.
    Until the first guess, `task` says what to do in place of the verdicts.
    """
    race = scene.game
    clues = [f"💡 {clue_line(race, word, escaped)}" for word in race.clues if word not in race.finds]
    return lines(
        *clues[-LIVE_CLUES:],
        feed(scene) or task,
        dotted(f"**{letters}**", time_left(scene), *more),
    )


def live_rows(scene: Scene[R], *aids: Aid[R]) -> Rows:
    """A live board's buttons: Guess, up to three aids that are used all the time, and More."""
    return ((scene.guess_button(), *(aid.button(scene) for aid in aids), scene.more_button()),)


def feed(scene: Scene[Race]) -> str:
    """The latest guesses with their verdicts, and who is resting."""
    race, name_of = scene.game, scene.name
    verdicts = [
        f"{mark(result)} {name_of(result.player)} · {verdict(race, result, name_of)}" for result in race.feed
    ]
    resting = [name_of(player) for player in race.rests.resting(scene.now)]
    return lines(
        *dict.fromkeys(verdicts),
        tr("💤 Resting after too many wrong words: {names}", names=listing(resting, 3)) if resting else "",
    )


def time_left(scene: Scene[Race]) -> str:
    """The clock as every live board and reminder shows it. Empty if there is none."""
    race = scene.game
    if not race.timing.has_clock:
        return ""
    if scene.is_private_board:  # it isn't redrawn as time passes, so Discord's app does the counting
        return tr("ends {when}", when=timestamp(race.deadline, "R"))
    return tr("{time} left", time=clock(race.deadline - max(scene.now, race.starts_at)))


def revealed(race: Race) -> Grid:
    """The grid of all the board words, found or not. If they don't fit, fewer of each length are shown."""
    limit = len(race.words.board)
    while len("\n".join((grid := word_grid(race, race.words.board, limit)).lines)) > GRID_CHARACTERS:
        limit = limit * 3 // 4
    return grid


def with_bonus(race: Race, grid: Grid) -> Grid:
    return grid + bonus_finds(race, BONUS_WORDS)
