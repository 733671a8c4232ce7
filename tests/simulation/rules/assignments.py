"""An assignment's boards, card and marks say what its pupils sent, and no pupil sees another's work."""

import re
from io import BytesIO

from openpyxl import load_workbook

from tests.simulation import homework, users
from tests.simulation.rules import at_rest, on_sight
from tests.simulation.rules.cards import AFTER_FAULT, AFTER_REFUSAL, PROMPTLY
from tests.simulation.rules.results import span
from tests.simulation.scoring import DAY, MAX_LAG
from tests.simulation.servers import NAMES
from tests.simulation.sights import tiles
from tests.simulation.tables import Window
from tests.simulation.timeline import CANNOT_HEAR, CANNOT_POST, FAULTS, Condition


@on_sight
def answers_are_private(world, sight):
    if sight.quiz_id and not sight.is_private:
        yield f"everyone in {world.where(sight.channel_id)} can see a pupil's board"
    # A race's board may have a dictionary's meaning, in italics, that happens to use a listed word.
    text = tiles(re.sub(r"(?<!\*)\*[^*\n]+\*(?!\*)", "", sight.text).lower())
    for assignment in world.tally.assignments.values():
        if not sight.is_private and any(tiles(word) in text for word in assignment.listed):
            yield f"a public message shows a word of {assignment}: {sight.text!r}"
        for work in assignment.works:
            is_shown = any(tiles(typed) in text for typed in work.misspellings)
            if is_shown and world.reader_of(sight) not in (work.person.id, assignment.server.manager.id):
                yield f"someone else can see some of {work}: {sight.text!r}"


@on_sight
def an_assignments_card_is_right_when_it_is_written(world, sight):
    if assignment := world.tally.assignments.get(sight.assignment_id):
        for problem in _card_problems(world, assignment, sight, Window.before(world, sight.at)):
            yield f"the card of {assignment} {problem}"


@at_rest
async def an_assignments_card_keeps_up(world):
    """Look back at the card just after each change, if nothing was in the bot's way, and look at it now."""
    for assignment in world.tally.assignments.values():
        for at in _moments_to_be_right(world, assignment):
            versions = [version for version in assignment.versions if version.at <= at]
            there = {each.id: each for each in versions if assignment.deleted_at.get(each.id, at) >= at}
            window = Window(at - PROMPTLY + 0.01, at)
            problems = [p for card in there.values() for p in _card_problems(world, assignment, card, window)]
            if len(there) > 1 or (not there and _must_come_back(world, assignment, versions[-1], window)):
                problems.append(f"is there {len(there)} times")
            for problem in problems:
                yield f"at {world.clock_time(at)}, the card of {assignment} {problem}"


@at_rest
async def marks_match_what_was_sent(world):
    for assignment in world.tally.assignments.values():
        if assignment.versions:
            async for problem in marks_problems(world, assignment):
                yield problem


def is_unhindered(world, assignment, since):
    """Whether the bot has had no excuse for failing a command or a press that was sent at a time."""
    return not world.timeline.during(
        (*FAULTS, *CANNOT_POST), since - 2 * MAX_LAG, world.now, *assignment.places
    )


def board_problems(world, work, board, since):
    """What is wrong with a board that a pupil has just seen. It is no older than the histories `since`."""
    assignment = work.assignment
    if work.order:
        assignment.words = assignment.words or frozenset(work.order)
        is_drawn = len(work.order) == assignment.size and assignment.words <= assignment.listed
        if not is_drawn or set(work.order) != assignment.words:
            yield f"has the words {work.order}"
    if not work.see(lambda history: work.is_shown_by(board, history), world.now, since):
        yield f"should be at one of {_described(work)}"
    elif board.is_live:
        letters = filter(str.isalpha, board.text.split("```")[1].strip().splitlines()[0].lower())
        if sorted(letters) != sorted(tiles(work.order[homework.word_number(board) - 1])):
            yield "has the letters of another word"
    elif world.now < min(work.finished_at, assignment.may_close_at):
        yield "has ended too soon"


async def open_marks(world, assignment):
    """Have the manager ask for the marks, on the card or by command. None if that fails."""
    manager, card = assignment.server.manager, assignment.versions[-1]
    if card.id in world.backend.messages.get(card.channel_id, {}) and world.rng.random() < 0.7:
        asked = await users.press(world, manager.member, card, "assignment.marks")
    else:
        menu = await users.answer_to(world, await users.command(world, manager, "words marks"))
        if not (menu and menu.control("assignment.chosen") and world.is_reachable):
            return None
        asked = await users.choose(world, manager.member, menu, "assignment.chosen", assignment.id)
    return await users.answer_to(world, asked, "marks are kept")


async def marks_problems(world, assignment):
    asked_at, before = world.now, {work: frozenset(work.histories) for work in assignment.works}
    rounds = {work: work.round_id for work in assignment.works}
    if not (marks := await open_marks(world, assignment)):
        if _is_calm(world, assignment, asked_at):
            yield f"the manager can't get the marks of {assignment}"
        return
    if not marks.is_private:
        yield f"everyone can see the marks of {assignment}"
    rows = _rows_of(world, marks)
    for person in world.people:
        if world.timeline.during([Condition.ERASING], asked_at, world.now, person.id):
            continue
        work, own = assignment.work_of(world.timeline, person), [r for r in rows if r[0] == str(person.id)]
        if len(own) > bool(work) or (work and not own and work.stored_at < asked_at):
            yield f"the marks of {assignment} have {len(own)} rows for {person}"
        elif own and rounds.get(work) == work.round_id:
            [(_, name, cells)] = own
            if name != str(person):
                yield f"the marks of {assignment} call {person} {name!r}"
            if not work.see(lambda each, w=work, c=cells: w.row_for(each) == c, world.now, before[work]):
                yield f"the marks give {work} as {cells}, and not one of {_described(work)}"
    if strangers := {row[0] for row in rows} - {str(person.id) for person in world.people}:
        yield f"the marks of {assignment} have rows for {strangers}"


def _is_calm(world, assignment, since):
    """The marks can be had by command, whatever has become of their channel."""
    obstacles = (*FAULTS, Condition.KICKED)
    return not world.timeline.during(obstacles, since - 2 * MAX_LAG, world.now, assignment.server.id)


def _rows_of(world, marks):
    """(id, name, the other cells that aren't empty) for each row of the workbook."""
    if not (attachments := world.backend.get_message(marks.channel_id, marks.id).attachments):
        return []
    headings, *rows = load_workbook(BytesIO(world.backend.cdn.get(attachments[0]["url"]))).active.values
    filled = ({h: cell for h, cell in zip(headings, row, strict=True) if cell is not None} for row in rows)
    return [(cells.pop("Player ID"), cells.pop("Pupil"), cells) for cells in filled]


def _described(work):
    return sorted([f"{answer.sign} {answer.typed}" for answer in history] for history in work.histories)


def _card_problems(world, assignment, card, window):
    least = most = 0
    for work in assignment.works:
        erasure = work.erasure(world.timeline)
        least += work.finished_at < window.start and not (erasure and erasure.start <= window.end)
        # A card is no longer edited once it has been closed for two days.
        is_erased = erasure and erasure.end < min(window.start, assignment.may_close_at + 2 * DAY - PROMPTLY)
        most += work.may_finish_at <= window.end and not is_erased
    if not least <= (count := sum(card.numbers_after("✅"))) <= most:
        yield f"says that {count} have finished, and not {span(least, most)}"
    if "```" in card.text or any(name in card.text for name in NAMES):
        yield "shows letters or a name"
    is_open = bool(card.times)  # it says when it closes
    if is_open and assignment.closed_at <= window.start:
        yield "is still open"
    if window.end < assignment.may_close_at and not is_open:
        yield "has closed too soon"


def _moments_to_be_right(world, assignment):
    timeline, places = world.timeline, assignment.places
    # Without the history, the bot can't find a card whose posting it never heard of.
    posts = {each.id: each.at for each in reversed(assignment.versions)}.values()
    if not posts or any(
        not timeline.is_healthy(at - 1, at + 1)
        and timeline.during([Condition.CANNOT_READ_HISTORY], at, world.now, *places)
        for at in posts
    ):
        return
    erasures = filter(None, (work.erasure(timeline) for work in assignment.works))
    finishes = [work.finished_at + PROMPTLY for work in assignment.works]
    changes = [assignment.closed_at, *assignment.deleted_at.values(), *(each.end for each in erasures)]
    for at in sorted({*finishes, *(change + PROMPTLY for change in changes), world.now}):
        is_hindered = timeline.during(FAULTS, at - AFTER_FAULT, at) or timeline.during(
            CANNOT_POST, at - AFTER_REFUSAL, at, *places
        )
        if min(posts) < at <= world.now and not is_hindered:
            yield at


def _must_come_back(world, assignment, card, window):
    """An open assignment's card is posted again, unless the bot couldn't see it being deleted."""
    at = assignment.deleted_at[card.id]
    is_unseen = world.timeline.during(CANNOT_HEAR, at - MAX_LAG, at + 1, *assignment.places)
    return at <= window.start and window.end < assignment.may_close_at and not is_unseen
