"""The parts that every race's final board has: how it ended, the standings, and what to press next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from cogs.games.race.aids import ALL_WORDS
from cogs.games.race.pages import definable
from cogs.games.race.text import Grid
from cogs.ui.scene import Scene
from cogs.ui.screen import (
    MAX_BUTTONS_PER_ROW,
    MAX_OPTIONS,
    Button,
    Menu,
    Rows,
    control_id,
    lines,
    score_row,
)
from cogs.ui.text import clock, in_capitals, listing, points
from engine.game import Ending, ranked
from engine.messages import number, tr, trn
from engine.race.rules import Race
from engine.race.series import Match

FINAL_SCORES = 10
LONE_FINDERS, LONE_WORDS = 5, 4


def results_button(scene: Scene[Race]) -> tuple[Button, ...]:
    """The Results button, which gives a CSV file. Only a game from a list has it."""
    is_offered = scene.game.puzzle.word_list and not scene.record.contest_id
    return (scene.button(tr("Results"), "race.results"),) if is_offered else ()


def standings_button(scene: Scene[Race]) -> tuple[Button, ...]:
    """The button for the whole table of a match that is over, if its last board has no room for that."""
    race = scene.game
    is_offered = isinstance(race.series, Match) and race.is_last and len(race.series_standings) > FINAL_SCORES
    return (scene.button(tr("Match places"), "race.places"),) if is_offered else ()


def ending_line(scene: Scene[Race]) -> str:
    race = scene.game
    if race.ending is Ending.MOVED_ON:
        return tr("{name} moved on", name=scene.name(race.ended_by))
    if race.ending and race.ending in race.timing.ending_lines:
        return tr(race.timing.ending_lines[race.ending])
    if race.ending is Ending.STOPPED and scene.record.contest_id:
        return tr("Finished")
    if race.ending is Ending.STOPPED and race.ended_by:
        return tr("Stopped by {name}", name=scene.name(race.ended_by))
    if race.ending is Ending.REPLACED:
        return tr("New letters set by {name}", name=scene.name(race.ended_by))
    if race.ending is Ending.COMPLETED:
        return tr("Cleared in {time}!", time=clock(race.ended_at - race.starts_at))
    return tr("Time's up") if race.ending is Ending.TIME_UP else tr("Ended early")


def leaders(scene: Scene[Race], scores: Mapping[int, int]) -> list[str]:
    """The names of those who share the best score."""
    return [scene.name(player) for rank, player, _ in ranked(scores) if rank == 1]


def standings(scene: Scene[Race], note_on: Callable[[int], str]) -> str:
    """The winners and the best scores of a finished round, each with a note on that player."""
    race = scene.game
    if not race.standings:
        if scene.record.contest_id:
            return tr("No word this time. **Review** shows some to look for.")
        return "" if race.scores else tr("Nobody found a word.")
    table = ranked(race.standings)
    if scene.record.contest_id:  # its one player is placed among the other tries, and not here
        return lines(*(f"**{points(score)}** ({note_on(player)})" for _, player, score in table))
    rows = [
        f"{score_row(rank, scene.name(p), score)} ({note_on(p)})" for rank, p, score in table[:FINAL_SCORES]
    ]
    if len(table) > FINAL_SCORES:
        rows.append(tr("…and {count} more, under **All words**.", count=number(len(table) - FINAL_SCORES)))
    return lines(_winners_line(scene) if race.is_contested else "", *rows, *_lone_finds(scene))


def _lone_finds(scene: Scene[Race]) -> list[str]:
    """A line for each player who found words that nobody else did, in a mode where anyone could have."""
    race = scene.game
    if not race.parts.has_sheets or len(race.standings) < 2:
        return []
    finders = Counter(find.word for find in race.all_finds)
    placed = race.standings
    alone: defaultdict[int, list[str]] = defaultdict(list)
    for word in sorted(race.finds, key=len, reverse=True):
        if finders[word] == 1 and race.finds[word].player in placed and not race.is_hidden(word):
            alone[race.finds[word].player].append(in_capitals(race, word))
    return [
        tr("💎 Only {name} found {words}", name=scene.name(player), words=listing(words, LONE_WORDS))
        for player, words in list(alone.items())[:LONE_FINDERS]
    ]


def _winners_line(scene: Scene[Race]) -> str:
    best = leaders(scene, scene.game.standings)
    if len(best) == 1:
        return tr("🏆 **{name}** wins the round!", name=best[0])
    return tr("🏆 **{names}** share the round!", names=listing(best))


def word_count(race: Race, player: int) -> str:
    return trn("{count} word", "{count} words", len(race.finds_by(player)))


def final_rows(scene: Scene[Race], grid: Grid, again: Button) -> Rows:
    """A final board's controls. The menu defines the longest missed words, or any if none was missed."""
    race = scene.game
    longest_first = sorted(race.missing or race.words.board, key=len, reverse=True)
    words = tuple(definable(race, longest_first))[:MAX_OPTIONS]
    prompt = tr("Define a missed word") if race.missing else tr("Define a word")
    menu = (Menu(prompt, control_id("define.pick", scene.record.id), words),) if words else ()
    is_whole = grid.is_whole and len(race.missing) <= MAX_OPTIONS and len(race.standings) <= FINAL_SCORES
    again_if_wanted = (again,) if race.is_last and not race.timing.is_filler else ()
    first = scene.final_buttons(*again_if_wanted) + standings_button(scene)
    last = results_button(scene) + (() if is_whole else (ALL_WORDS.button(scene),))
    # Review gives a player's place too, so this is the button to leave out of a full row.
    has_place = race.parts.has_sheets and len(first + last) < MAX_BUTTONS_PER_ROW
    return menu, first + ((scene.button(tr("My place"), "race.place"),) if has_place else ()) + last
