"""/jotto: duels with the computer or a friend. A secret travels only in forms and private replies."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.command_options import with_options
from cogs.core.controls import control, entered
from cogs.core.places import Place, is_forced_private
from cogs.core.services import Services
from cogs.games.jotto.aids import RESIGN
from cogs.games.jotto.board import notes
from cogs.games.jotto.driver import side_of
from cogs.games.jotto.limits import ChallengeLimits
from cogs.games.jotto.secret_form import DuelSettings, ask_for_secret, offer_form
from cogs.rounds import answers
from cogs.rounds.cog import Cog
from cogs.rounds.round import Round
from cogs.rounds.rounds import Rounds
from cogs.ui.names import name_record
from cogs.ui.reasons import sentence
from data.jotto import load_computer
from data.languages import DEFAULT_LANGUAGE
from db import players
from db.players import Recent
from db.setups import Setup
from engine.errors import InputError
from engine.game import Act
from engine.games.jotto.clues import DEFAULT_SIZE
from engine.games.jotto.duel import SECRETS_REMEMBERED, Duel
from engine.games.jotto.puzzles import DuelPuzzle, JottoOptions
from engine.games.jotto.refusals import duel_reasons, why_invalid
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.options import Value, given
from engine.reading import words_in


class JottoCog(Cog):
    group = app_commands.Group(
        name="jotto", description="Jotto: find their secret word before they find yours"
    )

    def __init__(self, services: Services, rounds: Rounds) -> None:
        super().__init__(services, rounds)
        self._limits = ChallengeLimits()

    @group.command(description="Start a duel with the computer or a friend")
    @app_commands.describe(
        opponent="Challenge a friend instead of the computer",
        save="Keep these options as my defaults",
    )
    @with_options(JottoOptions)
    async def start(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        *,
        save: bool = False,
        **offered: Value | None,
    ) -> None:
        if opponent and Place.of(interaction).is_solo:
            raise InputError(
                tr("Challenge a friend in a server or a group, where you can both see the board.")
            )
        if opponent and is_forced_private(interaction):
            raise InputError(
                tr("This server shows my replies only to you, so a friend couldn't see the board.")
            )
        if opponent and (opponent.bot or opponent.id == interaction.user.id):
            raise InputError(tr("Challenge another person, or leave `opponent` out to play the computer."))
        await self._start(interaction, given(**offered), opponent, save=save)

    @control("jotto.play")
    async def play(self, interaction: discord.Interaction) -> None:
        await self._start(interaction, {})

    async def _start(
        self,
        interaction: discord.Interaction,
        chosen: Mapping[str, Value],
        opponent: discord.User | None = None,
        *,
        save: bool = False,
    ) -> None:
        setup = await self.rounds.setup_for(interaction, Duel.name)
        options = JottoOptions.resolve(*setup.defaults, chosen)
        if save:
            self._check_free(interaction)
            await self.database.write(players.save_defaults, "jotto", interaction.user.id, chosen)
        friend = opponent.id if opponent else 0
        settings = DuelSettings(
            0, options.level, int(options.autoscore), friend, options.size, setup.language(chosen)
        )
        if opponent:
            self._check_free(interaction)
            name = name_record(opponent, Place.of(interaction).guild_id)
            await self.database.write(players.save_names, [name])
        await self._ask(interaction, settings, tr("Defaults saved.") if save else "")

    @control("jotto.again")
    async def play_again(
        self,
        interaction: discord.Interaction,
        _: int,
        level: str,
        autoscore: int,
        first: int,
        second: int,
        size: int = DEFAULT_SIZE,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        if second and interaction.user.id not in (first, second):
            raise InputError(tr("That was someone else's duel. Start your own with `/jotto start`."))
        opponent = second if interaction.user.id == first or not second else first
        await self._opponent_name(interaction, opponent)
        await self._ask(interaction, DuelSettings(0, level, autoscore, opponent, size, language))

    @control("jotto.accept")
    async def accept(self, interaction: discord.Interaction, round_id: int) -> None:
        duel = self._challenge(interaction, round_id).game
        await self._ask(
            interaction, DuelSettings(round_id, size=duel.puzzle.size, language=duel.lexicon.language)
        )

    @control("jotto.ask")
    async def ask_again(
        self,
        interaction: discord.Interaction,
        round_id: int,
        level: str,
        autoscore: int,
        opponent: int,
        size: int = DEFAULT_SIZE,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        await self._ask(interaction, DuelSettings(round_id, level, autoscore, opponent, size, language))

    @control("jotto.secret")
    async def take_secret(
        self,
        interaction: discord.Interaction,
        round_id: int,
        level: str,
        autoscore: int,
        opponent: int,
        size: int = DEFAULT_SIZE,
        language: str = DEFAULT_LANGUAGE,
    ) -> None:
        """Take the secret that was typed in the form. If there is none, as after Pick for me, pick one."""
        settings = DuelSettings(round_id, level, autoscore, opponent, size, language)
        replies.expect_public_answer(interaction)
        setup = await self.rounds.setup_for(interaction, "jotto")
        text = entered(interaction).strip()
        lexicon = await self.languages.lexicon(language)
        secret = _read_secret(text, lexicon) if text else self._pick(settings, lexicon, setup, setup.recent)
        if reason := why_invalid(secret, lexicon, size):
            why = tr("That can't be your secret. {why}", why=sentence(duel_reasons(size)[reason]))
            await offer_form(interaction, settings, why, tr("Try again"))
            return
        if round_id:
            await self._take_up_challenge(interaction, round_id, setup, secret)
        else:
            await self.rounds.open(await self._new_duel(interaction, settings, setup, secret), interaction)
            await answers.advise(interaction)
        if not text:
            await replies.tell(
                interaction,
                tr(
                    "Your secret is **{word}**. **Notes** shows it again.",
                    word=lexicon.spellings.commonest(secret).upper(),
                ),
            )

    @control("jotto.report")
    async def report(self, interaction: discord.Interaction, round_id: int, turn: int, count: int) -> None:
        round = await self.rounds.find(interaction, Duel, round_id)
        side_of(round.game, interaction.user.id)
        await answers.move(interaction, round, lambda duel, act: duel.report(act, turn, count))

    @control("jotto.notes")
    async def show_notes(self, interaction: discord.Interaction, round_id: int) -> None:
        duel = (await self.rounds.stored_scene(round_id, Duel)).game
        await replies.tell(interaction, notes(duel, side_of(duel, interaction.user.id)))

    @group.command(description="Give up your duel in this channel")
    async def resign(self, interaction: discord.Interaction) -> None:
        """Ends the player's own duel, or else a challenge to them, and only failing both their daily."""
        channel_id, player = Place.of(interaction).channel_id, interaction.user.id
        duels = self.rounds.registry.in_play(channel_id, Duel)
        challenges = (r for r in duels if r.game.side_of(player) and not r.game.is_accepted)
        meant = (
            self.rounds.registry.turn_game(channel_id, player, Duel.name)
            or next(challenges, None)
            or self.rounds.registry.turn_game(channel_id, player, Duel.name, daily=True)
        )
        await self.press_resign(interaction, meant.id if meant else 0)

    @control("jotto.resign")
    async def press_resign(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, Duel, round_id)
        RESIGN.check(round.scene(), interaction)
        if round.record.contest_id:
            await answers.ask_before_giving_up(interaction, round, "jotto.give_up")
        else:
            await self.give_up(interaction, round.id)

    @control("jotto.give_up")
    async def give_up(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.rounds.find(interaction, Duel, round_id)
        RESIGN.check(round.scene(), interaction)
        done = tr("You resigned.") if round.game.is_accepted else tr("The challenge is called off.")
        await answers.move(interaction, round, Duel.stop, done)

    @control("jotto.keep_playing")
    async def keep_playing(self, interaction: discord.Interaction) -> None:
        """Messages from release 1.1.0 have this id."""
        await self.services.controls.find("more.keep_playing")(interaction)

    async def _ask(self, interaction: discord.Interaction, settings: DuelSettings, news: str = "") -> None:
        self._check_free(interaction)
        if settings.opponent:
            self._limits.check(interaction.user.id, settings.opponent, time_of(interaction.id))
        await ask_for_secret(interaction, settings, news)

    def _check_free(self, interaction: discord.Interaction) -> None:
        if other := self.rounds.registry.turn_game(
            Place.of(interaction).channel_id, interaction.user.id, Duel.name
        ):
            self.rounds.hearing.note_attention(other, interaction)
            raise InputError(answers.why_in_the_way(other))

    def _challenge(self, interaction: discord.Interaction, round_id: int) -> Round[Duel]:
        round = self.rounds.find_now(interaction, Duel, round_id)
        if side_of(round.game, interaction.user.id).secret:
            raise InputError(tr("You have given your secret already."))
        self._check_free(interaction)
        return round

    async def _take_up_challenge(
        self, interaction: discord.Interaction, round_id: int, setup: Setup, secret: str
    ) -> None:
        """Start a challenge's duel. Only now does the challenger's secret count as used."""
        challenger = (await self.rounds.find(interaction, Duel, round_id)).game.sides[0]
        theirs = await self.database.read(players.recent_words, challenger.player, Duel.name)
        round = self._challenge(interaction, round_id)
        round.note_recent(_recent_secrets(challenger.player, challenger.secret, theirs))
        round.note_recent(_recent_secrets(interaction.user.id, secret, setup.recent))
        typed = entered(interaction)
        await answers.move(
            interaction, round, lambda duel, act: duel.give_secret(replace(act, typed=typed), secret)
        )

    async def _new_duel(
        self, interaction: discord.Interaction, settings: DuelSettings, setup: Setup, secret: str
    ) -> Round[Duel]:
        lexicon = await self.languages.lexicon(settings.language)
        puzzle = DuelPuzzle(mode="friend", level=settings.level, size=settings.size)
        if not settings.opponent:
            own = self._pick(settings, lexicon, setup, [])
            puzzle = replace(puzzle, mode="computer", secret=own, autoscore=bool(settings.autoscore))
        names = await self._opponent_name(interaction, settings.opponent)
        duel = Duel(puzzle, lexicon, time_of(interaction.id))
        act = Act(interaction.user.id, duel.starts_at, interaction.id, typed=entered(interaction))
        duel.seat(act)
        if settings.opponent:
            self._check_free(interaction)
            self._limits.take(act.player, settings.opponent, act.at)
            duel.seat(Act(settings.opponent, act.at))
        duel.give_secret(act, secret, reused=not settings.opponent and secret in setup.recent)
        round = self.rounds.new_for(interaction, duel)
        round.names |= names
        if not settings.opponent:
            round.note_recent(_recent_secrets(act.player, secret, setup.recent))
        return round

    async def _opponent_name(self, interaction: discord.Interaction, opponent: int) -> dict[int, str]:
        """The opponent's name by their id, or nothing for the computer.

        Raises for an erased player. Old buttons still hold their id, and it must not be stored again.
        """
        if not opponent:
            return {}
        if names := await self.database.read(players.names_of, Place.of(interaction).guild_id, [opponent]):
            return names
        raise InputError(tr("I no longer know that player. Choose an opponent with `/jotto start`."))

    def _pick(self, settings: DuelSettings, lexicon: Lexicon, setup: Setup, avoid: list[str]) -> str:
        """Choose a common word as a secret.

        Remarks such as "okay" are left out. Typing a wrong one costs no turn, so all could be tried for free.
        """
        common = load_computer(settings.size, settings.language).common
        unfit = {*avoid, *map(lexicon.alphabet.fold, setup.server_words.denied), *lexicon.remarks}
        return self.rng.choice([word for word in common if word not in unfit] or common)


def _read_secret(text: str, lexicon: Lexicon) -> str:
    """The word in what was typed, however it was spaced or punctuated."""
    return "".join(words_in(text, lexicon.alphabet)) or lexicon.alphabet.fold(text)


def _recent_secrets(player: int, secret: str, earlier: list[str]) -> Recent:
    return Recent(player, Duel.name, 0, [secret, *earlier][:SECRETS_REMEMBERED])
