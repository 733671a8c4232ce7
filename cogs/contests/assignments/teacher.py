"""Setting an assignment, reading its marks and closing it. `/words assign` and `/words marks` lead here."""

import asyncio
from collections.abc import Sequence

import discord
from discord import ButtonStyle

from cogs.contests.assignments import card, setting
from cogs.contests.assignments.driver import QUIZ
from cogs.contests.assignments.marks import report
from cogs.contests.assignments.pupil import PupilControls
from cogs.contests.entrance import Entrance
from cogs.contests.keeper import CardDrawing, CardKeeper, CardKind
from cogs.contests.posted import PostedContests, posted_at
from cogs.core import replies
from cogs.core.controls import control, entered
from cogs.core.managers import is_manager, require_manager
from cogs.core.places import home_of
from cogs.core.rights import check_may_post_here
from cogs.core.services import Services
from cogs.rounds import answers
from cogs.rounds.rounds import Rounds
from cogs.ui.names import printable
from cogs.ui.screen import MAX_OPTIONS, Button, Menu, Screen, control_id, dotted, lines
from cogs.ui.text import timestamp
from db import contest_tables, contests, servers, word_lists
from db.connection import Connection
from db.contest_cards import ContestCard
from db.contests import ASSIGNMENT, KEPT_FOR, Contest
from engine.calendar import local_day
from engine.errors import InputError
from engine.game import DAY, NEVER, Ending
from engine.messages import full_date, tr, translatable, trn, using_translation
from engine.quiz.puzzles import QuizPuzzle

_GONE = translatable("That assignment and its marks are no longer stored.")


class Assignments:
    def __init__(self, services: Services, rounds: Rounds, entrance: Entrance, keeper: CardKeeper) -> None:
        self._database, self._languages, self._clock = services.database, services.languages, services.clock
        self._rounds, self._rng = rounds, services.rng
        self._posted = PostedContests(services, keeper, ASSIGNMENT, _GONE)
        self._marking = asyncio.Lock()  # its thread takes turns with the event loop, so one is enough
        keeper.kinds[ASSIGNMENT] = CardKind(self._draw_card, card.MARKS)
        rounds.specs[QUIZ.name] = QUIZ
        services.controls.add_all_of(PupilControls(services, rounds, entrance, self._posted))

    @control("assignment.offer")
    async def offer(self, interaction: discord.Interaction, name: str) -> None:
        """Ask before a press posts a list to the whole channel."""
        require_manager(interaction)
        listed = await self._database.read(word_lists.imported, home_of(interaction), name)
        setting.check_size(listed.size, setting.ALL_WORDS)
        text = lines(
            tr(
                "Assign **{name}** in this channel, for {days} days? Each pupil spells its words in private, "
                "and you get the marks.",
                name=name,
                days=setting.USUAL_DAYS,
            ),
            tr("-# In another channel, or for other options, use `/words assign`."),
        )
        yes = control_id("assignment.set", name, setting.USUAL_DAYS, setting.ALL_WORDS, 0)
        await replies.tell(
            interaction, Screen(text, rows=((Button(tr("Assign it"), yes, ButtonStyle.success),),))
        )

    @control("assignment.set")
    async def assign(
        self, interaction: discord.Interaction, name: str, days: int, words: int, needs_accents: bool
    ) -> None:
        require_manager(interaction)
        check_may_post_here(interaction)
        home_id, read = home_of(interaction), self._database.read
        listed = await read(word_lists.imported, home_id, name)
        setting.check_size(listed.size, words)
        replies.expect_public_answer(interaction)
        denied = await read(word_lists.find, home_id, word_lists.DENIED)
        language = (await read(servers.load, home_id)).language
        lexicon = await self._languages.lexicon(listed.language)
        drawn = await asyncio.to_thread(setting.draw_from, listed, denied, words, lexicon, self._rng)
        puzzle = QuizPuzzle(
            title=name,
            channel=printable(getattr(interaction.channel, "name", None) or ""),
            questions=drawn.questions,
            alphabet=lexicon.alphabet,
            needs_accents=needs_accents,
            closes_at=self._clock.now() + days * DAY,
        )
        await self._posted.post(
            interaction, QUIZ.name, puzzle, language, puzzle.closes_at, _admit, is_once_a_message=True
        )
        left_out = trn(
            "I left out {count} word that is denied, or is in another alphabet.",
            "I left out {count} words that are denied, or are in another alphabet.",
            drawn.left_out,
        )
        await answers.advise(interaction, left_out if drawn.left_out else "")

    @control(card.MARKS)
    async def show_marks(self, interaction: discord.Interaction, contest_id: str) -> None:
        if not is_manager(interaction):
            raise InputError(
                tr("Marks are for teachers, who have Manage Server. The other button has your own.")
            )
        await self._send_marks(interaction, await self._posted.pressed(interaction, contest_id))

    @control("assignment.list")
    async def list_all(self, interaction: discord.Interaction, skipped: int = 0) -> None:
        """Offer the marks of every assignment in the server, since a card may be deleted or far up."""
        require_manager(interaction)
        home_id, read = home_of(interaction), self._database.read
        if not (found := await read(contests.of_server, home_id, ASSIGNMENT, MAX_OPTIONS + 1, skipped)):
            raise InputError(tr("This server has no assignment. Set one with `/words assign`."))
        shown, zone = found[:MAX_OPTIONS], (await read(servers.load, home_id)).zone
        menu = Menu(
            tr("Choose an assignment"),
            "assignment.chosen",
            tuple(card.name_of(QuizPuzzle.load(each.puzzle)) for each in shown),
            tuple(each.id for each in shown),
            tuple(tr("Set on {day}", day=full_date(local_day(posted_at(each), zone))) for each in shown),
        )
        older = Button(tr("Older"), control_id("assignment.list", skipped + MAX_OPTIONS))
        rows = ((menu,), (older,) if len(found) > MAX_OPTIONS else ())
        await replies.tell(interaction, Screen(tr("Which assignment's marks do you want?"), rows=rows))

    @control("assignment.chosen")
    async def show_chosen_marks(self, interaction: discord.Interaction) -> None:
        await self._send_marks(interaction, await self._managed(interaction, entered(interaction)))

    @control("assignment.close")
    async def close(self, interaction: discord.Interaction, contest_id: str, is_sure: bool = False) -> None:
        contest = await self._managed(interaction, contest_id)
        if not is_sure:
            yes = Button(
                tr("Close it now"), control_id("assignment.close", contest.id, 1), ButtonStyle.danger
            )
            question = tr("Close this assignment? Pupils who haven't finished stop where they are.")
            await replies.tell(interaction, Screen(question, rows=((yes,),)))
            return
        await self._posted.close(contest)
        for round in self._rounds.registry.in_server(contest.guild_id):
            if round.record.contest_id == contest.id:
                round.end(Ending.TIME_UP)
        await replies.update(interaction, Screen(tr("The assignment is closed.")))

    async def finish_closing(self) -> None:
        """End the resumed tries at any assignment that was closed early just as the bot stopped."""
        if resumed := [round for round in self._rounds.registry if round.spec is QUIZ]:
            closes_at = await self._database.read(contests.closing_times, ASSIGNMENT)
            for round in resumed:
                if closes_at.get(round.record.contest_id, NEVER) < round.game.deadline:
                    round.end(Ending.TIME_UP)

    async def _managed(self, interaction: discord.Interaction, contest_id: str) -> Contest:
        require_manager(interaction)
        contest = await self._posted.find(contest_id)
        if contest.home_id != home_of(interaction):
            raise InputError(tr(_GONE))
        return contest

    async def _send_marks(self, interaction: discord.Interaction, contest: Contest) -> None:
        await replies.acknowledge(interaction)
        async with self._marking:
            summary, files = await report(
                self._database, contest, await self._languages.lexicon(contest.language)
            )
        kept = tr("-# The marks are kept until {when}.", when=timestamp(contest.closes_at + KEPT_FOR, "F"))
        is_open = self._clock.now() < contest.closes_at
        close = (Button(tr("Close it early"), control_id("assignment.close", contest.id)),) if is_open else ()
        screen = Screen(
            lines(summary, kept),
            dotted(tr("Marks"), card.name_of(QuizPuzzle.load(contest.puzzle))),
            rows=(close,),
        )
        await replies.tell(interaction, screen, *files)

    async def _draw_card(self, drawn: ContestCard) -> CardDrawing:
        contest, now = await self._posted.find(drawn.subject), self._clock.now()
        finished = await self._database.read(contest_tables.count_completed, contest.id)
        with using_translation(await self._languages.translation(contest.language)):
            screen = card.draw(contest, finished, now)
        is_open = now < contest.closes_at
        return CardDrawing(screen, may_post=is_open, due_at=contest.closes_at if is_open else NEVER)


async def _admit(_: Connection, others: Sequence[ContestCard]) -> None:
    if len(others) >= setting.MAX_OPEN:
        raise InputError(
            tr(
                "This channel has {count} assignments open, which is the most that it can. "
                "Close one under its **Marks**, or use another channel.",
                count=setting.MAX_OPEN,
            )
        )
