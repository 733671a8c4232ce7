"""What a command or a press does once it has found its round: make a move, and answer the player."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import discord

from cogs.core import permissions, replies
from cogs.rounds.driver import Verdicts
from cogs.rounds.fault_boards import fault_board
from cogs.rounds.round import Round
from cogs.rounds.spec import Games
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import G
from cogs.ui.screen import DONE, Screen, lines
from data.translations import use_language
from engine.errors import InputError
from engine.game import Act, Game, Refused
from engine.messages import full_date, tr


class RoundOver(InputError):
    def __init__(self, round_id: int) -> None:
        super().__init__(tr("That game is over."))
        self.round_id = round_id


def make_move(
    interaction: discord.Interaction, round: Round[G], make: Callable[[G, Act], Refused | None]
) -> None:
    """Make a move for an interaction's user. Raises InputError, with the reason, if the game refuses it."""
    act = round.act(interaction.user, interaction.id)
    if refused := round.apply(lambda game: make(game, act)):
        raise InputError(sentence(explain(refused, round.game)))


async def move(
    interaction: discord.Interaction,
    round: Round[G],
    make: Callable[[G, Act], Refused | None],
    done: str = "",
) -> None:
    """Make a move and answer. The board is a press's only answer, and a command is also told `done`."""
    make_move(interaction, round, make)
    await confirm(interaction, round, done)


async def stop(interaction: discord.Interaction, round: Round[Game]) -> None:
    check_in_charge(interaction, round, or_idle=True)
    await move(interaction, round, lambda game, act: game.stop(act), tr("The round is over."))


async def confirm(interaction: discord.Interaction, round: Round[Game], done: str = "") -> None:
    """Answer an interaction that changed the board, and give the board its token."""
    if screen := private_board(round, interaction.user.id):
        await round.private_boards.answer(interaction, screen, round.last_message_id)
    elif interaction.message:
        round.board.add_token(interaction, is_unanswered=True)
        await replies.acknowledge(interaction)
    else:
        await replies.tell(interaction, done or tr("Done."))
        round.board.add_token(interaction)


async def advise(interaction: discord.Interaction, news: str = "") -> None:
    """After a new round's board, privately give any news, and any permission that the bot lacks here."""
    if text := lines(news, permissions.warnings_for(interaction)):
        await replies.tell(interaction, text)


async def verdicts_text(round: Round[Game], verdicts: Verdicts) -> str:
    """The private answer to some guesses. Like a board, it tells nothing that isn't stored."""
    if await round.try_save():
        return round.driver.answer(round.scene(), verdicts)
    return tr("⚠️ I can't save right now. Your guess is noted, and will show on the board once it is saved.")


def private_board(round: Round[Game], player: int, news: str = "") -> Screen | None:
    """A player's private board, with any news at its foot. None if there is none to show."""
    if not (round.channel_driver and (own := round.channel_driver.private_game(round.game, player))):
        return None
    scene = replace(round.scene(), game=own, hears_typing=False, can_attach=False, is_private_board=True)
    if scene.now < round.starts_at:  # in a match's pause, the letters are still a secret
        return None
    screen = round.spec.board(scene)
    return replace(screen, foot=lines(news, round.channel_driver.reminder(scene))) if news else screen


async def show_final_board(round: Round[Game]) -> None:
    """Try once more to show a final board that was given up."""
    await round.board.write_last(round.spec.board(round.scene()))


async def tidy_boards(round: Round[Game]) -> None:
    """Leave nothing that looks live once a round is over: no stray board, and no private one with a clock."""
    use_language(round.language)
    if (race := round.channel_driver) and not round.error:
        scene = round.scene()
        link = tr("The final board: {link}", link=round.board.link) if round.board.message.id else ""
        await round.private_boards.edit_all(
            lambda player: Screen(
                lines(race.private_result(scene, player), link), tr("The round is over."), colour=DONE
            )
        )
    await round.board.write_last(fault_board() if round.error else None)


def check_in_charge(interaction: discord.Interaction, round: Round[Game], *, or_idle: bool) -> None:
    """Raise unless the user started the round or is a moderator, or with `or_idle`, play has stalled."""
    if interaction.user.id == round.record.starter_id or interaction.permissions.manage_messages:
        return
    if not round.record.starter_id:
        raise InputError(tr("The server runs this round, so only a moderator can do that."))
    if not or_idle:
        raise InputError(tr("Only whoever started this round, or a moderator, can do that."))
    if not round.game.is_idle(round.game_time()):
        raise InputError(
            tr(
                "Only whoever started this round, or a moderator, can do that. "
                "After 3 minutes with no find, anyone can."
            )
        )


def refuse_in_daily(round: Round[Game]) -> None:
    if round.record.daily:
        raise InputError(tr("A daily is the same puzzle for everyone, so that isn't allowed in it."))


def why_in_the_way(round: Round[Game]) -> str:
    """What to tell a player whose new round can't start while this one is on."""
    board = round.board
    if round.record.daily:
        day = full_date(date.fromisoformat(round.record.daily))
        return tr("First finish your daily of {day}: {link}", day=day, link=board.link)
    if round.is_shared and board.is_missing:
        return tr("A round is on here, but I couldn't post its board. Check that I may send messages here.")
    if round.is_shared and not board.message.id:
        return tr("A match is on here, and its next round is about to start.")
    return round.driver.why_in_the_way(round.game, board.link)


def no_game_here(games: Games, kind: type[Game]) -> str:
    if spec := games.get(kind.name):
        return tr(
            "There is no {title} game here. Start one with `/{game} start`.", title=spec.title, game=spec.name
        )
    return tr(
        "There is no game here. Start one with `/{game} start`, or see `/help`.", game=next(iter(games))
    )
