"""The parts that every race's board has: scores, verdicts, the ending, and pages of its words."""

from collections.abc import Callable, Mapping, Sequence

from cogs.games.race.text import Grid, bonus_finds, verdict, word_grid
from cogs.ui.reasons import mark
from cogs.ui.scene import Scene
from cogs.ui.screen import (
    MOST_OPTIONS,
    Button,
    Menu,
    Rows,
    Screen,
    code_block,
    control_id,
    dotted,
    lines,
    page_buttons,
    score_row,
)
from cogs.ui.text import NameOf, clock, counted, listing
from engine.game import Ending, ranked
from engine.letters import board_order
from engine.race import Race

# An embed's description holds 4,096 characters. These leave room for names of the greatest length.
GRID_CHARACTERS = 2000
LIVE_SCORES, FINAL_SCORES, MATCH_SCORES = 6, 10, 5
LIVE_WORDS_PER_LENGTH, BONUS_WORDS = 12, 12
PAGE_WORDS, PAGE_SCORES = 2 * MOST_OPTIONS, 25


def score_line(scene: Scene[Race], label: str, scores: Mapping[int, int], most: int = LIVE_SCORES) -> str:
    """Scores run on in one line, which keeps the board short on a phone."""
    table = [f"{scene.name(player)} **{score}**" for _, player, score in ranked(scores)[:most]]
    others = f"{len(scores) - most} more" if len(scores) > most else ""
    return f"{label}: {dotted(*table, others)}" if scores else ""


def feed(scene: Scene[Race], name_of: NameOf) -> str:
    """The latest guesses with their verdicts, and who is resting."""
    race = scene.game
    verdicts = [
        f"{mark(result)} {name_of(result.player)} · {verdict(race, result, name_of)}" for result in race.feed
    ]
    resting = [name_of(player) for player in race.resting(scene.now)]
    return lines(
        *dict.fromkeys(verdicts),
        f"💤 Resting after too many wrong words: {listing(resting, 3)}" if resting else "",
    )


def time_left(race: Race, now: int) -> str:
    return f"{clock(race.deadline - max(now, race.starts_at))} left"


def revealed(race: Race) -> Grid:
    """As many of the board words as fit, found or not."""
    most = len(race.words.board)
    while len("\n".join((grid := word_grid(race, race.words.board, most)).lines)) > GRID_CHARACTERS:
        most = most * 3 // 4
    return grid


def with_bonus(race: Race, grid: Grid) -> Grid:
    bonus = bonus_finds(race, BONUS_WORDS)
    return Grid(grid.lines + bonus.lines, grid.is_whole and bonus.is_whole)


def all_words_button(scene: Scene[Race], *, is_needed: bool) -> tuple[Button, ...]:
    return (scene.button("All words", "race.page", 0),) if is_needed else ()


def ending_line(scene: Scene[Race]) -> str:
    race = scene.game
    if race.ending is Ending.STOPPED:
        return f"Stopped by {scene.name(race.ended_by)}"
    if race.ending is Ending.REPLACED:
        return f"New letters set by {scene.name(race.ended_by)}"
    if race.ending is Ending.COMPLETED:
        return f"Cleared in {clock(race.ended_at - race.starts_at)}!"
    return "Time's up" if race.ending is Ending.TIME_UP else "Ended early"


def winners_line(scene: Scene[Race], scores: Mapping[int, int], prize: str) -> str:
    best = [scene.name(player) for rank, player, _ in ranked(scores) if rank == 1]
    return f"🏆 **{listing(best)}** {'wins' if len(best) == 1 else 'share'} {prize}!"


def standings(scene: Scene[Race], note_on: Callable[[int], str]) -> str:
    race = scene.game
    if not race.scores:
        return "Nobody found a word."
    table = ranked(race.scores)
    return lines(
        winners_line(scene, race.scores, "the round") if race.is_contested else "",
        *(
            f"{score_row(rank, scene.name(p), score)} ({note_on(p)})"
            for rank, p, score in table[:FINAL_SCORES]
        ),
        f"…and {len(table) - FINAL_SCORES} more, under **All words**." if len(table) > FINAL_SCORES else "",
    )


def word_count(race: Race, player: int) -> str:
    return counted(len(race.finds_by(player)), "word")


def final_rows(scene: Scene[Race], grid: Grid, main: Button | None) -> Rows:
    """The menu defines the longest missed words, or the found ones if none was missed."""
    race = scene.game
    longest_first = sorted(race.missing or race.words.board, key=len, reverse=True)
    words = tuple(word for word in longest_first if not race.is_hidden(word))[:MOST_OPTIONS]
    prompt = "Define a missed word" if race.missing else "Define a word"
    menu = (Menu(prompt, control_id("define.pick", scene.record.id), words),) if words else ()
    is_whole = grid.is_whole and len(race.missing) <= MOST_OPTIONS and len(race.scores) <= FINAL_SCORES
    return menu, ((main,) if main else ()) + all_words_button(scene, is_needed=not is_whole)


def word_page(scene: Scene[Race], number: int) -> Screen:
    """Every word that may be seen so far, and then every score, a page at a time."""
    race = scene.game
    visible = {*race.finds, *(race.words.board if race.is_revealed else ())}
    words = _in_pages(sorted(visible, key=board_order), PAGE_WORDS) or [[]]
    scores = [score_row(rank, scene.name(player), score) for rank, player, score in ranked(race.scores)]
    pages = [*words, *_in_pages(scores, PAGE_SCORES)]
    number = min(max(number, 0), len(pages) - 1)
    turn = page_buttons(number, len(pages), "race.turn", scene.record.id)
    footer = f"Page {number + 1} of {len(pages)}"
    if number >= len(words):
        return Screen(lines(*pages[number]), "Scores", footer, rows=(turn,))
    definable = _in_pages([word for word in pages[number] if not race.is_hidden(word)], MOST_OPTIONS)
    menus = (
        (
            Menu(
                f"Define: {part[0]} to {part[-1]}",
                control_id("define.pick", scene.record.id, place),
                tuple(part),
            ),
        )
        for place, part in enumerate(definable)
    )
    text = code_block(word_grid(race, pages[number]).lines) or "No word has been found yet."
    return Screen(text, "All words", dotted(footer, "found words are in capitals"), rows=(*menus, turn))


def _in_pages(items: Sequence[str], size: int) -> list[Sequence[str]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
