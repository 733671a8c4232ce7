"""The parts that every race's board has: scores, verdicts, the ending, and pages of its words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from cogs.games.race.text import Grid, bonus_finds, clue_line, verdict, word_grid
from cogs.ui.names import escaped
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
from cogs.ui.text import clock, listing
from data.definitions import has_definitions
from engine.game import Ending, ranked
from engine.messages import tr, translatable, trn
from engine.modes import Mode
from engine.race import Race

# An embed's description holds 4,096 characters. These leave room for names of the greatest length.
GRID_CHARACTERS = 2000
LIVE_SCORES, FINAL_SCORES, MATCH_SCORES = 6, 10, 5
LIVE_WORDS_PER_LENGTH, BONUS_WORDS = 4, 12
LIVE_CLUES, LONE_FINDERS, LONE_WORDS = 3, 5, 4
PAGE_WORDS, PAGE_SCORES = 2 * MOST_OPTIONS, 25

_MODE_LABELS = {
    Mode.EVERYONE: translatable("Everyone scores"),
    Mode.MARATHON: translatable("Marathon"),
    Mode.RELAXED: translatable("Relaxed"),
    Mode.NONSTOP: translatable("Nonstop: solve it together"),
}


def scores_in_line(scene: Scene[Race], scores: Mapping[int, int], most: int) -> str:
    """The best scores run on in one line, which keeps the board short on a phone."""
    table = [f"{scene.name(player)} **{score}**" for _, player, score in ranked(scores)[:most]]
    if len(scores) > most:
        table.append(tr("{count} more", count=len(scores) - most))
    return dotted(*table)


def score_line(scene: Scene[Race]) -> str:
    scores = scene.game.scores
    return tr("Scores: {scores}", scores=scores_in_line(scene, scores, LIVE_SCORES)) if scores else ""


def labels(scene: Scene[Race], *own: str) -> str:
    """The line that says what kind of round this is. A game passes any labels of its own."""
    return dotted(scene.daily_label, _mode_label(scene.game), *own, _practice_label(scene.game))


def _mode_label(race: Race) -> str:
    if race.is_sheet:
        return tr("Your own board")
    return tr(_MODE_LABELS[race.mode]) if race.mode in _MODE_LABELS else ""


def _practice_label(race: Race) -> str:
    if not race.practice:
        return ""
    if any(find.counts for find in race.finds.values()):
        return tr("Practice now: earlier points still count")
    return tr("Practice: no leaderboard points")


def foot(scene: Scene[Race], task: str, letters: str, *more: str) -> str:
    """The end of a live board, which chat pushes out of view last: the verdicts, the letters and the clock.

    Until the first guess, `task` says what to do in place of the verdicts.
    """
    race = scene.game
    clues = [f"💡 {clue_line(race, word, escaped)}" for word in race.clues if word not in race.finds]
    return lines(
        *clues[-LIVE_CLUES:],
        feed(scene) or task,
        dotted(f"**{letters}**", time_left(scene.game, scene.now), *more),
    )


def play_buttons(scene: Scene[Race], shuffle_label: str) -> tuple[Button, ...]:
    """The first row of a race with hints: what any player may press."""
    aids = ((tr("Spell"), "race.spell"), (tr("Hint"), "race.hint"), (shuffle_label, "race.shuffle"))
    return (scene.guess_button(), *(scene.button(*aid) for aid in aids))


def feed(scene: Scene[Race]) -> str:
    """The latest guesses with their verdicts, and who is resting."""
    race, name_of = scene.game, scene.name
    verdicts = [
        f"{mark(result)} {name_of(result.player)} · {verdict(race, result, name_of)}" for result in race.feed
    ]
    resting = [name_of(player) for player in race.resting(scene.now)]
    return lines(
        *dict.fromkeys(verdicts),
        tr("💤 Resting after too many wrong words: {names}", names=listing(resting, 3)) if resting else "",
    )


def time_left(race: Race, now: int) -> str:
    """The clock as every live board and reminder shows it. Empty if there is none."""
    if not race.mode.has_clock:
        return ""
    return tr("{time} left", time=clock(race.deadline - max(now, race.starts_at)))


def revealed(race: Race) -> Grid:
    """As many of the board words as fit, found or not."""
    most = len(race.words.board)
    while len("\n".join((grid := word_grid(race, race.words.board, most)).lines)) > GRID_CHARACTERS:
        most = most * 3 // 4
    return grid


def with_bonus(race: Race, grid: Grid) -> Grid:
    return grid + bonus_finds(race, BONUS_WORDS)


def all_words_button(scene: Scene[Race], *, is_needed: bool) -> tuple[Button, ...]:
    return (scene.button(tr("All words"), "race.page", 0),) if is_needed else ()


def results_button(scene: Scene[Race]) -> tuple[Button, ...]:
    """The download of who got which word, if someone started this game from a list."""
    is_offered = scene.game.puzzle.word_list and scene.record.starter_id > 0
    return (scene.button(tr("Results"), "race.results"),) if is_offered else ()


def ending_line(scene: Scene[Race]) -> str:
    race = scene.game
    if race.ending is Ending.MOVED_ON:
        return tr("{name} moved on", name=scene.name(race.ended_by))
    if race.ending is Ending.TIME_UP and race.mode is Mode.RELAXED:
        return tr("Closed after a day with no find")
    if race.ending is Ending.COMPLETED and race.is_nonstop:
        return tr("Cleared!")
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
    if not race.scores:
        return tr("Nobody found a word.")
    table = ranked(race.scores)
    rows = [
        f"{score_row(rank, scene.name(p), score)} ({note_on(p)})" for rank, p, score in table[:FINAL_SCORES]
    ]
    if len(table) > FINAL_SCORES:
        rows.append(tr("…and {count} more, under **All words**.", count=len(table) - FINAL_SCORES))
    return lines(_winners_line(scene) if race.is_contested else "", *rows, *_lone_finds(scene))


def _lone_finds(scene: Scene[Race]) -> list[str]:
    """The words that only one player found, where everyone could have."""
    race = scene.game
    if race.mode is not Mode.EVERYONE or len(race.scores) < 2:
        return []
    finders = Counter(find.word for find in race.all_finds)
    alone: defaultdict[int, list[str]] = defaultdict(list)
    for word in sorted(race.finds, key=len, reverse=True):
        if finders[word] == 1 and not race.is_hidden(word):
            alone[race.finds[word].player].append(word.upper())
    return [
        tr("💎 Only {name} found {words}", name=scene.name(player), words=listing(words, LONE_WORDS))
        for player, words in list(alone.items())[:LONE_FINDERS]
    ]


def _winners_line(scene: Scene[Race]) -> str:
    best = leaders(scene, scene.game.scores)
    if len(best) == 1:
        return tr("🏆 **{name}** wins the round!", name=best[0])
    return tr("🏆 **{names}** share the round!", names=listing(best))


def word_count(race: Race, player: int) -> str:
    return trn("{count} word", "{count} words", len(race.finds_by(player)))


def final_rows(scene: Scene[Race], grid: Grid, main: Button | None) -> Rows:
    """A final board's controls. The menu defines the longest missed words, or any if none was missed."""
    race = scene.game
    longest_first = sorted(race.missing or race.words.board, key=len, reverse=True)
    words = tuple(_definable(race, longest_first))[:MOST_OPTIONS]
    prompt = tr("Define a missed word") if race.missing else tr("Define a word")
    menu = (Menu(prompt, control_id("define.pick", scene.record.id), words),) if words else ()
    is_whole = grid.is_whole and len(race.missing) <= MOST_OPTIONS and len(race.scores) <= FINAL_SCORES
    place = (scene.button(tr("My place"), "race.place"),) if race.mode is Mode.EVERYONE else ()
    # The next nonstop round comes by itself.
    first = (main,) if main and not race.is_nonstop else ()
    return menu, first + place + results_button(scene) + all_words_button(
        scene, is_needed=not is_whole or (race.is_nonstop and not menu)
    )


def word_page(scene: Scene[Race], number: int) -> Screen:
    """Every word that may be seen so far, and then every score, a page at a time."""
    race = scene.game
    visible = {*race.finds, *(race.words.board if race.is_revealed else ())}
    words = _in_pages(sorted(visible, key=race.lexicon.alphabet.board_order), PAGE_WORDS) or [[]]
    scores = [score_row(rank, scene.name(player), score) for rank, player, score in ranked(race.scores)]
    pages = [*words, *_in_pages(scores, PAGE_SCORES)]
    number = min(max(number, 0), len(pages) - 1)
    turn = page_buttons(number, len(pages), "race.turn", scene.record.id)
    footer = tr("Page {page} of {pages}", page=number + 1, pages=len(pages))
    if number >= len(words):
        return Screen(lines(*pages[number]), tr("Scores"), footer, rows=(turn,))
    definable = _in_pages(_definable(race, pages[number]), MOST_OPTIONS)
    menus = (
        (
            Menu(
                tr("Define: {first} to {last}", first=part[0], last=part[-1]),
                control_id("define.pick", scene.record.id, place),
                tuple(part),
            ),
        )
        for place, part in enumerate(definable)
    )
    text = code_block(word_grid(race, pages[number]).lines) or tr("No word has been found yet.")
    return Screen(
        text, tr("All words"), dotted(footer, tr("found words are in capitals")), rows=(*menus, turn)
    )


def _definable(race: Race, words: Sequence[str]) -> list[str]:
    return (
        [word for word in words if not race.is_hidden(word)] if has_definitions(race.lexicon.language) else []
    )


def _in_pages(items: Sequence[str], size: int) -> list[Sequence[str]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
