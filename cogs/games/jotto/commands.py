"""/jotto: duels with the computer or a friend. A secret travels only in forms and private replies."""

from dataclasses import replace

import discord
from discord import app_commands

from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.command_options import with_options
from cogs.core.controls import control, entered
from cogs.core.places import Place, is_forced_private
from cogs.core.services import Services
from cogs.games.jotto.board import notes
from cogs.games.jotto.driver import side_of
from cogs.games.jotto.limits import ChallengeLimits
from cogs.games.jotto.resigning import ResigningCog
from cogs.games.jotto.secret_form import Terms, ask_for_secret, offer_form
from cogs.rounds.live_round import LiveRound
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
from engine.games.jotto.refusals import duel_reasons, fault_in
from engine.lexicon import Lexicon
from engine.messages import tr
from engine.options import Value, given
from engine.reading import words_in


class JottoCog(ResigningCog):
    group = app_commands.Group(
        name="jotto", description="Jotto: find their secret word before they find yours"
    )

    def __init__(self, services: Services, live: Rounds) -> None:
        super().__init__(services, live)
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
        chosen = given(**offered)
        setup = await self.load_setup(interaction, Duel.name)
        options = JottoOptions.resolve(*setup.defaults, chosen)
        if save:
            self._check_free(interaction)
            await self.database.write(players.save_defaults, "jotto", interaction.user.id, chosen)
        friend = opponent.id if opponent else 0
        terms = Terms(0, options.level, int(options.autoscore), friend, options.size, setup.language(chosen))
        if opponent:
            self._check_free(interaction)
            name = name_record(opponent, Place.of(interaction).guild_id)
            await self.database.write(players.save_names, [name])
        await self._ask(interaction, terms, tr("Defaults saved.") if save else "")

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
        await self._ask(interaction, Terms(0, level, autoscore, opponent, size, language))

    @control("jotto.accept")
    async def accept(self, interaction: discord.Interaction, round_id: int) -> None:
        duel = self._challenge(interaction, round_id).game
        await self._ask(interaction, Terms(round_id, size=duel.puzzle.size, language=duel.lexicon.language))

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
        await self._ask(interaction, Terms(round_id, level, autoscore, opponent, size, language))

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
        """From the form, or from Pick for me, which enters nothing."""
        terms = Terms(round_id, level, autoscore, opponent, size, language)
        replies.expect_public_answer(interaction)
        setup = await self.load_setup(interaction, "jotto")
        text = entered(interaction).strip()
        lexicon = await self.languages.lexicon(language)
        secret = _read_secret(text, lexicon) if text else self._pick(terms, setup, setup.recent)
        if reason := fault_in(secret, lexicon, size):
            why = tr("That can't be your secret. {why}", why=sentence(duel_reasons(size)[reason]))
            await offer_form(interaction, terms, why, tr("Try again"))
            return
        if round_id:
            await self._take_up_challenge(interaction, round_id, setup, secret)
        else:
            await self.begin(interaction, await self._new_duel(interaction, terms, setup, secret))
        if not text:
            await replies.tell(
                interaction, tr("Your secret is **{word}**. **Notes** shows it again.", word=secret.upper())
            )

    @control("jotto.report")
    async def report(self, interaction: discord.Interaction, round_id: int, turn: int, count: int) -> None:
        round = await self.find(interaction, Duel, round_id)
        side_of(round.game, interaction.user.id)
        await self.move(interaction, round, lambda duel, act: duel.report(act, turn, count))

    @control("jotto.notes")
    async def show_notes(self, interaction: discord.Interaction, round_id: int) -> None:
        duel = (await self.scene_of(round_id, Duel)).game
        await replies.tell(interaction, notes(duel, side_of(duel, interaction.user.id)))

    @group.command(description="Give up your duel in this channel")
    async def resign(self, interaction: discord.Interaction) -> None:
        """Ends the player's own duel, or else a challenge to them, and only failing both their daily."""
        channel_id, player = Place.of(interaction).channel_id, interaction.user.id
        duels = self.registry.live(channel_id, Duel)
        challenges = (r for r in duels if r.game.side_of(player) and not r.game.is_accepted)
        meant = (
            self.registry.own(channel_id, player)
            or next(challenges, None)
            or self.registry.own(channel_id, player, daily=True)
        )
        await self.press_resign(interaction, meant.id if meant else 0)

    async def _ask(self, interaction: discord.Interaction, terms: Terms, news: str = "") -> None:
        self._check_free(interaction)
        if terms.opponent:
            self._limits.check(interaction.user.id, terms.opponent, time_of(interaction.id))
        await ask_for_secret(interaction, terms, news)

    def _check_free(self, interaction: discord.Interaction) -> None:
        if other := self.registry.own(Place.of(interaction).channel_id, interaction.user.id):
            raise InputError(other.why_in_the_way())

    def _challenge(self, interaction: discord.Interaction, round_id: int) -> LiveRound[Duel]:
        round = self.find_now(interaction, Duel, round_id)
        if side_of(round.game, interaction.user.id).secret:
            raise InputError(tr("You have given your secret already."))
        self._check_free(interaction)
        return round

    async def _take_up_challenge(
        self, interaction: discord.Interaction, round_id: int, setup: Setup, secret: str
    ) -> None:
        """Start a challenge's duel. Only now does the challenger's secret count as used."""
        challenger = (await self.find(interaction, Duel, round_id)).game.sides[0]
        theirs = await self.database.read(players.recent_words, challenger.player, Duel.name)
        round = self._challenge(interaction, round_id)
        round.unstored_recent += [
            _remembering(challenger.player, challenger.secret, theirs),
            _remembering(interaction.user.id, secret, setup.recent),
        ]
        await self.move(interaction, round, lambda duel, act: duel.give_secret(act, secret))

    async def _new_duel(
        self, interaction: discord.Interaction, terms: Terms, setup: Setup, secret: str
    ) -> LiveRound[Duel]:
        puzzle = DuelPuzzle(mode="friend", level=terms.level, size=terms.size)
        if not terms.opponent:
            own = self._pick(terms, setup, [])
            puzzle = replace(puzzle, mode="computer", secret=own, autoscore=bool(terms.autoscore))
        names = await self._opponent_name(interaction, terms.opponent)
        duel = Duel(puzzle, await self.languages.lexicon(terms.language), time_of(interaction.id))
        round = self.lifecycle.prepare(interaction, duel)
        round.names |= names
        act = round.act(interaction.user, interaction.id)
        duel.seat(act)
        if terms.opponent:
            self._check_free(interaction)
            self._limits.take(act.player, terms.opponent, act.at)
            duel.seat(Act(terms.opponent, act.at))
        else:
            round.unstored_recent.append(_remembering(act.player, secret, setup.recent))
        duel.give_secret(act, secret, reused=not terms.opponent and secret in setup.recent)
        return round

    async def _opponent_name(self, interaction: discord.Interaction, opponent: int) -> dict[int, str]:
        """By id, or empty for the computer. Raises for an erased player, whose id old controls still hold."""
        if not opponent:
            return {}
        if names := await self.database.read(players.names_of, Place.of(interaction).guild_id, [opponent]):
            return names
        raise InputError(tr("I no longer know that player. Choose an opponent with `/jotto start`."))

    def _pick(self, terms: Terms, setup: Setup, avoid: list[str]) -> str:
        common = load_computer(terms.size, terms.language).common
        return self.rng.choice(
            [w for w in common if w not in avoid and w not in setup.server_words.denied] or common
        )


def _read_secret(text: str, lexicon: Lexicon) -> str:
    """The word in what was typed, however it was spaced or punctuated."""
    return "".join(words_in(text, lexicon.alphabet)) or lexicon.alphabet.fold(text)


def _remembering(player: int, secret: str, earlier: list[str]) -> Recent:
    return Recent(player, Duel.name, 0, [secret, *earlier][:SECRETS_REMEMBERED])
