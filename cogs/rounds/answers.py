"""What a command or a press does once it has found its round: make a move, and answer the player."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

import discord
from discord import ButtonStyle

from cogs.core import permissions, replies
from cogs.rounds.aids import check_in_charge
from cogs.rounds.driver import ChannelDriver, Verdicts
from cogs.rounds.fault_boards import fault_board
from cogs.rounds.round import Round
from cogs.rounds.spec import Games
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import G, Scene
from cogs.ui.screen import DONE, Button, Screen, control_id, lines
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
    """Make a move, and answer as `confirm` does."""
    make_move(interaction, round, make)
    await confirm(interaction, round, done)


async def stop(interaction: discord.Interaction, round: Round[Game]) -> None:
    check_in_charge(round.scene(), interaction)
    await move(interaction, round, lambda game, act: game.stop(act), tr("Stopped."))


async def confirm(
    interaction: discord.Interaction, round: Round[Game], done: str = "", shown: str = ""
) -> None:
    """Answer an interaction that changed the board, and give the board its token.

    A press on the board needs no answer but the board. Anything else gets a private reply, which may push the
    board out of view. So after `done`, the reply has what the move has `shown`, and the letters as they are.
    """
    round.cards.forget(interaction.message)
    if screen := private_board(round, interaction.user.id):
        await round.private_boards.answer(interaction, screen, round.last_message_id)
    elif interaction.message and not is_on_card(interaction, round):
        await round.board.acknowledge(interaction)
    else:
        news = lines(shown, round.driver.reminder(round.scene()))
        text = lines(done or tr("Done."), news if news and await round.try_save() else "")
        await (replies.update if is_on_card(interaction, round) else replies.tell)(interaction, Screen(text))
        round.board.add_token(interaction)


def is_on_card(interaction: discord.Interaction, round: Round[Game]) -> bool:
    """Whether a press was made on a private message other than the round's board, such as the More card."""
    pressed = interaction.message
    return pressed is not None and pressed.flags.ephemeral and pressed.id != round.board.message.id


async def ask_first(interaction: discord.Interaction, round: Round[Game], question: str, yes: Button) -> None:
    """Ask before a press does something that can't be undone.

    The safe answer has the last row to itself, because a second tap in the same place lands there.
    """
    screen = Screen(question, rows=((yes,), (Button(tr("Keep playing"), control_id("more.keep_playing")),)))
    if is_on_card(interaction, round):
        await replies.update(interaction, screen)
        round.cards.note_press(interaction)
    else:
        await round.cards.send(interaction, screen)


async def ask_before_giving_up(interaction: discord.Interaction, round: Round[Game], action: str) -> None:
    """Ask before a press ends a try at a contest. `action` is the control that really ends it."""
    if round.record.daily:
        question = tr("Give up your daily {title}? You have only one try at it.", title=round.spec.title)
    else:
        question = tr("Give up this challenge? You have only one try at it.")
    yes = round.scene().button(tr("Give up"), action, style=ButtonStyle.danger)
    await ask_first(interaction, round, question, yes)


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


def private_result(driver: ChannelDriver[G], scene: Scene[G], player: int) -> Screen:
    """What a player's private board turns into when its round ends."""
    return Screen(driver.private_result(scene, player), tr("The round is over."), colour=DONE)


async def show_final_board(round: Round[Game]) -> None:
    """Try once more to show a final board that was given up, if the round's end is on disk."""
    if await round.try_save():
        await round.board.write_last(round.spec.board(round.scene()))


async def tidy_boards(round: Round[Game]) -> None:
    """Leave nothing that looks live once a round is over: no stray board, private board or open card."""
    use_language(round.language)
    await round.cards.close_all()
    if round.channel_driver and not round.error:
        await round.private_boards.edit_all(partial(private_result, round.channel_driver, round.scene()))
    await round.board.write_last(fault_board() if round.error else None)


def link_to_board(round: Round[Game]) -> str:
    """A link with a label. Discord would show a bare one as the name of the channel that its reader is in."""
    label = tr("Go to the board")
    return f"[{label}]({round.board.link})"


def why_in_the_way(round: Round[Game]) -> str:
    """What to tell a player whose new round can't start while this one is on."""
    board = round.board
    if round.record.daily:
        day = full_date(date.fromisoformat(round.record.daily))
        return tr("First finish your daily of {day}. {link}", day=day, link=link_to_board(round))
    if round.record.contest_id:
        return tr("First finish your challenge. {link}", link=link_to_board(round))
    if round.is_shared and board.is_missing:
        return tr("A round is on here, but I couldn't post its board. Check that I may send messages here.")
    if round.is_shared and not board.message.id:
        return tr("A match is on here, and its next round is about to start.")
    return round.driver.why_in_the_way(round.game, link_to_board(round))


def for_earlier_step() -> str:
    return tr("That was for an earlier word, so it doesn't count for this one.")


def no_game_here(games: Games, kind: type[Game]) -> str:
    if spec := games.get(kind.name):
        return tr("There is no {title} game here. Start one with `/play`.", title=spec.title)
    return tr("There is no game here. Start one with `/play`.")
