"""/jotto: duels with the computer or a friend. A secret travels only in forms and private replies."""

from dataclasses import astuple, dataclass

import discord
from discord import ButtonStyle, app_commands

from cogs.core import replies
from cogs.core.clock import time_of
from cogs.core.command_options import with_options
from cogs.core.controls import control, entered
from cogs.core.places import Place, is_forced_private
from cogs.games.jotto.board import notes
from cogs.games.jotto.driver import side_of
from cogs.rounds.cog import GameCog
from cogs.rounds.live_round import LiveRound
from cogs.ui.names import name_record
from cogs.ui.reasons import sentence
from cogs.ui.screen import Button, Screen, control_id, lines
from data.jotto import load_computer
from db import players
from db.players import Recent
from db.setups import Setup
from engine.errors import InputError
from engine.game import Act
from engine.games.jotto.duel import SECRETS_REMEMBERED, Duel, DuelPuzzle, JottoOptions, duel_reasons, fault_in
from engine.letters import fold
from engine.messages import tr
from engine.options import Value, given
from engine.reading import words_in


@dataclass(frozen=True, slots=True)
class Terms:
    """What a secret is wanted for: a new duel, or the challenge `round_id`. It rides in the form's id."""

    round_id: int = 0
    level: str = ""
    autoscore: int = 0
    opponent: int = 0


class JottoCog(GameCog):
    group = app_commands.Group(
        name="jotto", description="Jotto: find their secret word before they find yours"
    )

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
            raise InputError(tr("Challenge a friend in a server, where you can both see the board."))
        if opponent and is_forced_private(interaction):
            raise InputError(
                tr("This server shows my replies only to you, so a friend couldn't see the board.")
            )
        if opponent and (opponent.bot or opponent.id == interaction.user.id):
            raise InputError(tr("Challenge another person, or leave `opponent` out to play the computer."))
        chosen = given(**offered)
        options = JottoOptions.resolve(*(await self.load_setup(interaction, "jotto")).defaults, chosen)
        if save:
            self._check_free(interaction)
            await self.database.write(players.save_defaults, "jotto", interaction.user.id, chosen)
        terms = Terms(0, options.level, int(options.autoscore), opponent.id if opponent else 0)
        if opponent:
            self._check_free(interaction)
            name = name_record(opponent, Place.of(interaction).guild_id)
            await self.database.write(players.save_names, [name])
        await self._ask(interaction, terms, tr("Defaults saved.") if save else "")

    @control("jotto.again")
    async def play_again(
        self, interaction: discord.Interaction, _: int, level: str, autoscore: int, first: int, second: int
    ) -> None:
        if second and interaction.user.id not in (first, second):
            raise InputError(tr("That was someone else's duel. Start your own with `/jotto start`."))
        opponent = second if interaction.user.id == first or not second else first
        await self._opponent_name(interaction, opponent)
        await self._ask(interaction, Terms(0, level, autoscore, opponent))

    @control("jotto.accept")
    async def accept(self, interaction: discord.Interaction, round_id: int) -> None:
        self._challenge(interaction, round_id)
        await self._ask(interaction, Terms(round_id))

    @control("jotto.ask")
    async def ask_again(
        self, interaction: discord.Interaction, round_id: int, level: str, autoscore: int, opponent: int
    ) -> None:
        await self._ask(interaction, Terms(round_id, level, autoscore, opponent))

    @control("jotto.secret")
    async def take_secret(
        self, interaction: discord.Interaction, round_id: int, level: str, autoscore: int, opponent: int
    ) -> None:
        """From the form, or from Pick for me, which enters nothing."""
        terms, player = Terms(round_id, level, autoscore, opponent), interaction.user.id
        replies.expect_public_answer(interaction)
        setup = await self.load_setup(interaction, "jotto")
        text = entered(interaction).strip()
        secret = ("".join(words_in(text)) or fold(text)) if text else self._pick(setup, setup.recent)
        if reason := fault_in(secret, self.lexicon):
            why = sentence(duel_reasons()[reason])
            await replies.tell(
                interaction, _offer(terms, tr("That can't be your secret. {why}", why=why), tr("Try again"))
            )
            return
        recent = Recent(player, "jotto", 0, [secret, *setup.recent][:SECRETS_REMEMBERED])
        if round_id:
            await self.find(interaction, Duel, round_id)
            round = self._challenge(interaction, round_id)
            round.unstored_recent.append(recent)
            await self.move(interaction, round, lambda duel, act: duel.give_secret(act, secret))
        else:
            round = await self._new_duel(interaction, terms, setup, secret)
            round.unstored_recent.append(recent)
            await self.begin(interaction, round)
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
        await replies.tell(interaction, notes(side_of(duel, interaction.user.id)))

    @group.command(description="Give up your duel in this channel")
    async def resign(self, interaction: discord.Interaction) -> None:
        duels = self.registry.live(Place.of(interaction).channel_id, Duel)
        invited = next((round for round in duels if round.game.side_of(interaction.user.id)), None)
        own = self.registry.own(Place.of(interaction).channel_id, interaction.user.id) or invited
        await self.press_resign(interaction, own.id if own else 0)

    @control("jotto.resign")
    async def press_resign(self, interaction: discord.Interaction, round_id: int) -> None:
        round = await self.find(interaction, Duel, round_id)
        side_of(round.game, interaction.user.id)
        await self.move(interaction, round, Duel.stop, tr("You resigned."))

    async def _ask(self, interaction: discord.Interaction, terms: Terms, news: str = "") -> None:
        self._check_free(interaction)
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="secret", required=False, max_length=20, placeholder=tr("Pick for me")
        )
        label: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
            text=tr("A word of 4 different letters"),
            description=f"""{news} {tr("Leave it empty and I'll pick for you.")}""".strip(),
            component=box,
        )
        if not await replies.ask(
            interaction, tr("Your secret word"), control_id("jotto.secret", *astuple(terms)), label
        ):
            await replies.tell(
                interaction, _offer(terms, lines(news, tr("Choose a secret word.")), tr("Type one"))
            )

    def _check_free(self, interaction: discord.Interaction) -> None:
        if other := self.registry.own(Place.of(interaction).channel_id, interaction.user.id):
            raise InputError(other.why_in_the_way())

    def _challenge(self, interaction: discord.Interaction, round_id: int) -> LiveRound[Duel]:
        round = self.find_now(interaction, Duel, round_id)
        if side_of(round.game, interaction.user.id).secret:
            raise InputError(tr("You have given your secret already."))
        self._check_free(interaction)
        return round

    async def _new_duel(
        self, interaction: discord.Interaction, terms: Terms, setup: Setup, secret: str
    ) -> LiveRound[Duel]:
        puzzle = DuelPuzzle(mode="friend", level=terms.level)
        if not terms.opponent:
            own = self._pick(setup, [])
            puzzle = DuelPuzzle(
                mode="computer", secret=own, level=terms.level, autoscore=bool(terms.autoscore)
            )
        names = await self._opponent_name(interaction, terms.opponent)
        duel = Duel(puzzle, self.lexicon, time_of(interaction.id))
        round = self.lifecycle.prepare(interaction, duel)
        round.names |= names
        act = round.act(interaction.user, interaction.id)
        duel.seat(act)
        if terms.opponent:
            duel.seat(Act(terms.opponent, act.at))
        duel.give_secret(act, secret, reused=not terms.opponent and secret in setup.recent)
        return round

    async def _opponent_name(self, interaction: discord.Interaction, opponent: int) -> dict[int, str]:
        """By id, or empty for the computer. Raises for an erased player, whose id old controls still hold."""
        if not opponent:
            return {}
        if names := await self.database.read(players.names_of, Place.of(interaction).guild_id, [opponent]):
            return names
        raise InputError(tr("I no longer know that player. Choose an opponent with `/jotto start`."))

    def _pick(self, setup: Setup, avoid: list[str]) -> str:
        common = load_computer().common
        return self.rng.choice(
            [w for w in common if w not in avoid and w not in setup.house.denied] or common
        )


def _offer(terms: Terms, text: str, label: str) -> Screen:
    typed = Button(label, control_id("jotto.ask", *astuple(terms)), ButtonStyle.primary)
    return Screen(
        text, rows=((typed, Button(tr("Pick for me"), control_id("jotto.secret", *astuple(terms)))),)
    )
