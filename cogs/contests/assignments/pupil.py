"""What a pupil's buttons do, apart from Guess and Spell, which every round shares."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from cogs.contests.assignments import board, setting
from cogs.contests.assignments.driver import QUIZ
from cogs.contests.entrance import Entrance, has_closed
from cogs.contests.posted import PostedContests
from cogs.core import replies
from cogs.core.controls import control
from cogs.core.services import Services
from cogs.rounds import answers
from cogs.rounds.practice import open_practice
from cogs.rounds.rounds import Rounds
from engine.errors import InputError
from engine.messages import tr, using_translation
from engine.quiz.game import Quiz
from engine.quiz.puzzles import QuizPuzzle


class PupilControls:
    def __init__(
        self, services: Services, rounds: Rounds, entrance: Entrance, posted: PostedContests
    ) -> None:
        self._languages, self._clock, self._rng = services.languages, services.clock, services.rng
        self._rounds, self._entrance, self._posted = rounds, entrance, posted

    @control("assignment.start")
    async def start(self, interaction: discord.Interaction, contest_id: str) -> None:
        """Begin a pupil's try, or bring back the one that they have, whether it is in play or over."""
        contest = await self._posted.pressed(interaction, contest_id)
        if await self._entrance.bring_back(interaction, lambda round: round.contest_id == contest.id):
            return
        if tried := await self._entrance.finished_try(interaction, contest.id, contest.language):
            await replies.tell(interaction, QUIZ.board(await self._rounds.stored_scene(tried.round_id, Quiz)))
        elif self._clock.now() >= contest.closes_at:
            raise InputError(has_closed(contest))
        else:
            await self._entrance.begin(
                interaction,
                contest,
                contest.home_id,
                interaction.channel_id or 0,
                own_puzzle=QuizPuzzle.load(contest.puzzle).in_own_order(self._rng),
                max_tries=setting.MAX_PUPILS,
            )

    @control("assignment.skip")
    async def skip(
        self, interaction: discord.Interaction, round_id: int, number: int, is_sure: bool = False
    ) -> None:
        round = await self._rounds.find(interaction, Quiz, round_id)
        if is_sure or round.game.puzzle.practice:
            answers.make_move(interaction, round, lambda quiz, act: quiz.skip(act, number))
            if is_sure and round.board.can_edit:  # or a few skips would push the board off a phone's screen
                await round.cards.remove(interaction)
            else:
                await answers.confirm(interaction, round, tr("Skipped."))
            return
        # A press on the question can't edit the board, so the board takes this one's token.
        await round.board.acknowledge(interaction)
        yes = round.scene().button(tr("Skip"), "assignment.skip", number, 1, style=ButtonStyle.danger)
        await answers.ask_first(interaction, round, tr("Skip this word? It will be marked as wrong."), yes)

    @control("assignment.turn")
    async def turn_mistakes(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        scene = await self._rounds.stored_scene(round_id, Quiz)
        with using_translation(await self._languages.translation(scene.record.language)):
            await replies.update(interaction, board.final(scene, page))

    @control("assignment.practise")
    async def practise(self, interaction: discord.Interaction, round_id: int) -> None:
        """Ask again each word that wasn't right first time, or every word if all were."""
        quiz = (await self._rounds.stored_scene(round_id, Quiz)).game
        questions = tuple(mark.question for mark in quiz.marks if not mark.is_perfect)
        puzzle = replace(quiz.puzzle, questions=questions or quiz.puzzle.questions, closes_at=0)
        await open_practice(self._rounds, interaction, QUIZ, puzzle.in_own_order(self._rng), quiz.lexicon)
