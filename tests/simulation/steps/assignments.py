"""Setting an assignment, pupils' sittings at it, reading its marks and closing it."""

import asyncio
import math
from functools import partial

from tests.simulation import homework, users
from tests.simulation.homework import SKIPPED, Assignment, Work
from tests.simulation.rules.assignments import board_problems, is_unhindered, marks_problems, open_marks
from tests.simulation.scoring import DAY, MAX_LAG
from tests.simulation.sights import tiles
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import can_command, look_at, may_play, someone
from tests.simulation.steps.settings import changing
from tests.simulation.timeline import Condition

# By language, in groups that are imported together. Each word is too long for a race or a duel to take.
LISTS = {
    "en": (["conversation", "conservation"], ["accommodation"], ["embarrassment"], ["mischievously"]),
    "fr": (
        ["le déséquilibre = imbalance", "déséquilibré = unbalanced"],
        ["la bibliothèque = library"],
        ["l'anniversaire = birthday"],
        ["le réfrigérateur = fridge"],
    ),
}
MEANWHILE = ("faults", "faults", "moderation", "discord_changes", "settings", "races", "duels", "assignments")


@step(3, then=["do_homework", "do_homework", "do_homework", "faults"])
async def set_an_assignment(world):
    need(can_command(world))
    rng, channel, language = world.rng, world.channel, world.rng.choice(list(LISTS))

    async def work(server):
        if language not in server.class_lists:
            await _import_more(world, server, language)
        listed = server.class_lists[language]
        options = {"days": rng.choice([1, 1, 7]), "accents": rng.random() < 0.5}
        if len(listed) > 4 or rng.random() < 0.3:
            options["words"] = rng.randint(1, 3)
        if not world.is_reachable or world.timeline.holds(Condition.KICKED, server.id):
            return
        manager = server.manager.at(channel)
        asked = await users.command(world, manager, "words assign", list=f"class {language}", **options)
        size, closes_at = min(len(listed), options.get("words", math.inf)), world.now + options["days"] * DAY
        new = Assignment(
            f"c{asked._interaction.id}", server, channel, listed, size, options["accents"], closes_at - 1
        )
        world.tally.assignments[new.id] = new
        await users.answer_to(world, asked)
        new.closed_at = min(new.closed_at, closes_at + 2 * MAX_LAG)
        if not new.versions and is_unhindered(world, new, closes_at - options["days"] * DAY):
            world.complain("an_assignment_opens", f"{new} has no card")

    changing(world, "words", lambda server: world.unless_gone(work(server)))
    await asyncio.sleep(2)


@step(8, then=["do_homework"] * 6 + list(MEANWHILE))
async def do_homework(world):
    """A pupil presses Start, and answers a few words while further steps are drawn."""
    assignment, person = _in_view(world), someone(world)
    need(_can_reach(world, assignment))
    if not (work := assignment.work_of(world.timeline, person)):
        assignment.works.append(work := Work(assignment, person, world.now))
    need(not work.is_busy)
    look_at(world, assignment.server, assignment.channel)
    world.person, work.is_busy = person, True
    world.in_background(_sit(world, work))
    await asyncio.sleep(world.rng.choice([0, 2, 5]))


@step(1, then=["do_homework"])
async def read_the_marks(world):
    assignment = _in_view(world)
    need(_can_reach(world, assignment))
    if world.rng.random() < 0.3:
        pupil = assignment.server.members[someone(world)].member
        asked = await users.press(world, pupil, assignment.versions[-1], "assignment.marks")
        if (answer := await users.answer_to(world, asked)) and answer.title:
            world.complain("marks_are_for_managers", f"{pupil.name} is shown the marks of {assignment}")
        return
    async for problem in marks_problems(world, assignment):
        world.complain("marks_match_what_was_sent", problem)


@step(1.2, then=["do_homework", "faults"])
async def close_an_assignment(world):
    assignment = _in_view(world)
    need(_can_reach(world, assignment) and world.now < assignment.may_close_at)
    manager, marks = assignment.server.manager.member, await open_marks(world, assignment)
    if not (marks and marks.control("assignment.close") and _can_reach(world, assignment)):
        return
    question = await users.answer_to(world, await users.press(world, manager, marks, "assignment.close"))
    if not (question and question.control("assignment.close") and _can_reach(world, assignment)):
        return
    assignment.may_close_at = min(assignment.may_close_at, world.now)
    await users.press(world, manager, question, "assignment.close")

    async def note_when_closed():
        if await users.until_changed(world, question):
            assignment.closed_at = min(assignment.closed_at, world.now)

    world.in_background(note_when_closed())


@step(0.4, then=["do_homework", "do_homework", "faults"])
async def wait_for_an_assignment_to_close(world):
    left = _in_view(world).may_close_at - world.now
    need(0 < left < DAY and world.is_reachable)
    await asyncio.sleep(max(0, left - world.rng.uniform(1, 15)))


@step(0.7, then=["do_homework", "restart"])
async def change_a_class_list(world):
    language = world.rng.choice(need(list(world.server.class_lists)))

    async def work(server):
        if world.rng.random() < 0.5:
            await _import_more(world, server, language)
        else:
            gone = "Removed|no list of that name|no words of its own"
            await users.manage(world, server, "words remove", success=gone, list=f"class {language}")
            del server.class_lists[language]

    changing(world, "words", work)


@step(0.5, then=["do_homework", "restart"])
async def delete_an_assignments_card(world):
    assignment = _in_view(world)
    card = assignment.versions[-1]
    world.tell(f"A moderator deletes the card of {assignment}")
    assignment.deleted_at[card.id] = world.now
    world.backend.delete_message(card.channel_id, card.id)


async def _import_more(world, server, language):
    entries = [entry for group in world.rng.sample(LISTS[language], 2) for entry in group]
    file, name = ("words.txt", "\n".join(entries).encode()), f"class {language}"
    await users.manage(world, server, "words import", success=name, file=file, list=name, language=language)
    words = {entry.partition(" =")[0].replace("'", " ").split()[-1] for entry in entries}
    server.class_lists[language] = server.class_lists.get(language, frozenset()) | words


def _in_view(world):
    """One of the last two assignments whose cards are in their channels."""
    shown = [
        each
        for each in world.tally.assignments.values()
        if each.versions and each.versions[-1].id in world.backend.messages.get(each.channel.id, {})
    ]
    return world.rng.choice(need(shown)[-2:])


def _can_reach(world, assignment):
    return world.is_reachable and not world.timeline.holds(Condition.KICKED, assignment.server.id)


def _can_go_on(world, work):
    is_erased = work.erasure(world.timeline) or not may_play(world, work.person)
    return _can_reach(world, work.assignment) and not is_erased


def _pupil(work):
    return work.assignment.server.members[work.person].at(work.assignment.channel)


async def _sit(world, work):
    try:
        board = await _come_back(world, work)
        for _ in range(world.rng.choice([1, 2, 4, 8])):
            await asyncio.sleep(world.rng.uniform(0.5, 4))
            if not (board and board.is_live and _can_go_on(world, work)):
                break
            board = await _answer(world, work, board)
        if board and not board.is_live and world.rng.random() < 0.3:
            await _practise(world, work, board)
    finally:
        work.is_busy = False


async def _come_back(world, work):
    """Press Start, and return the board that it gives. None if there is none to go on with."""
    assignment, at, since = work.assignment, world.now, frozenset(work.histories)
    if not _can_go_on(world, work):
        return None
    asked = await users.press(world, _pupil(work).member, assignment.versions[-1], "assignment.start")
    board = await users.answer_to(world, asked)
    if work.erasure(world.timeline):
        return None
    if not (board and board.quiz_id):
        is_owed = work.stored_at < at or world.now < assignment.may_close_at
        if is_owed and is_unhindered(world, assignment, at):
            world.complain("a_pupil_can_come_back", f"{work} gets no board, but {board and board.text!r}")
        return None
    if board.quiz_id != work.round_id:
        # A Start whose answer was lost is given back, although its pupil may have seen the board.
        if work.round_id and work.stored_at < math.inf:
            world.complain("a_pupil_has_one_try", f"{work} begins again")
        quiz = world.club.game_of_round(board.channel_id, board.quiz_id)
        if board.is_live and not quiz:
            return None
        work.round_id, work.histories, since = board.quiz_id, {()}, {()}
        work.order = tuple(each.entry.spelling for each in quiz.puzzle.questions) if quiz else ()
    if is_unhindered(world, assignment, at):
        work.stored_at = min(work.stored_at, world.now)
    return _read(world, work, board, since)


def _read(world, work, board, since):
    """Check a pupil's board, and return it if they can go on with it."""
    if not (board and board.quiz_id) or work.erasure(world.timeline):
        return None
    for problem in board_problems(world, work, board, since):
        world.complain("a_pupil_is_where_they_left_off", f"{work} {problem}: {board.text!r}")
        return None
    return board


async def _answer(world, work, board):
    """Answer in one of the ways that there are. Returns the board that the pupil then has, if any."""
    rng, word = world.rng, work.order[homework.word_number(board) - 1]
    misspelling = f"{word}{str(work.person)[0].lower()}{rng.choice('jqxz')}"
    typed = rng.choice([word] * 4 + [tiles(word), *work.assignment.lookalikes(word) * 2] + [misspelling] * 3)
    work.misspellings.add(misspelling)
    ways = {_by_form: 10, _by_pad: 1.5, _by_skipping: 1}
    if rng.random() < 0.05:
        users.type_text(world, work.person, board.channel_id, word)  # which is no answer
    [way] = rng.choices(list(ways), list(ways.values()))
    return await way(world, work, board, typed)


async def _by_form(world, work, board, typed):
    member = _pupil(work).member
    asked = await users.press(world, member, board, "guess.ask")
    if not (await users.form_of(world, asked) and _can_go_on(world, work)):
        return None
    sent = _Sent(world, work, typed, asked.modal["custom_id"])
    await users.fill_form(world, member, asked, typed)
    return await sent.see_on(board)


async def _by_skipping(world, work, board, _typed):
    member = _pupil(work).member
    question = await users.answer_to(world, await users.press(world, member, board, "assignment.skip"))
    if not (question and question.control("assignment.skip") and _can_go_on(world, work)):
        return None
    sent = _Sent(world, work, SKIPPED, question.control("assignment.skip"))
    await users.press(world, member, question, "assignment.skip")
    return await sent.see_on(board)


async def _by_pad(world, work, board, typed):
    """The pad has only the word's own letters, so a misspelling is spelt backwards."""
    member, key = _pupil(work).member, f"race.key:{work.round_id}"
    pad = await users.answer_to(world, await users.press(world, member, board, "race.spell"))
    wanted = tiles(typed[-3::-1]) if typed in work.misspellings else typed
    wanted = wanted if work.assignment.needs_accents else tiles(wanted)
    while pad and pad.control("race.enter") and _can_go_on(world, work):
        spelt = "".join(filter(str.isalpha, pad.text.split("```")[1])).lower()
        if spelt == wanted:
            sent = _Sent(world, work, spelt, pad.control("race.enter"))
            await users.press(world, member, pad, "race.enter")
            sent.see_in(await users.until_changed(world, pad))
            return await _come_back(world, work)
        tap = f"{key}:{tiles(wanted[len(spelt)]) if wanted.startswith(spelt) else 'accent'}"
        if not pad.control(tap):
            break  # an answer that a fault held up has moved the quiz on
        await users.press(world, member, pad, tap)
        pad = await users.until_changed(world, pad)
    return None


async def _practise(world, work, board):
    """Answer the first word of a practice. The marks' own rule notices if that changes them."""
    if not _can_go_on(world, work):
        return
    member = _pupil(work).member
    practice = await users.answer_to(world, await users.press(world, member, board, "assignment.practise"))
    if not (practice and (quiz := world.club.game_of_round(board.channel_id, practice.quiz_id))):
        return
    asked = {each.entry.spelling for each in quiz.puzzle.questions}
    owed = [set(work.order) - homework.right_first_time(each) or set(work.order) for each in work.histories]
    if work.order and asked not in owed:
        world.complain("practice_is_of_mistakes", f"after {work}, practice asks for {sorted(asked)}")
    if _can_go_on(world, work):
        form = await users.press(world, member, practice, "guess.ask")
        if await users.form_of(world, form) and _can_go_on(world, work):
            await users.fill_form(world, member, form, world.rng.choice(sorted(asked)))


class _Sent:
    """An answer that is on its way. Make this just before sending it."""

    def __init__(self, world, work, typed, control):
        """`control` is the id that it is sent with, which has the number of its word after the round's."""
        self._world, self._work, self._typed, self._at = world, work, typed, world.now
        self._before = frozenset(work.histories)
        self._must_count = work.send(typed, world.now, int(control.split(":")[2]))

    async def see_on(self, board):
        world, work = self._world, self._work
        if not self._must_count:
            await asyncio.sleep(2)
            return await _come_back(world, work)
        board = _read(world, work, await users.until_changed(world, board), self._before)
        self._check_it_counted(board)
        return board

    def see_in(self, reply):
        world, work = self._world, self._work
        is_judged = reply and homework.verdict_on(reply) and not work.erasure(world.timeline)
        if is_judged and not work.see(partial(homework.has_verdict, reply), world.now, self._before):
            world.complain("a_verdict_is_right", f"{work} has {self._typed!r} judged as {reply.text!r}")
        self._check_it_counted(reply)

    def _check_it_counted(self, seen):
        world, work = self._world, self._work
        is_owed = self._must_count and len(self._before) == 1 and work.stored_at <= self._at
        is_open = world.now < work.assignment.may_close_at and not work.erasure(world.timeline)
        may_be_lost = self._before <= work.histories
        if is_owed and is_open and may_be_lost and is_unhindered(world, work.assignment, self._at):
            problem = f"{work} has no verdict on {self._typed!r}, but {seen and seen.text!r}"
            world.complain("an_answer_gets_a_verdict", problem)
