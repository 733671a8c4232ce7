"""The sentences on a duel's final board that say how it ended."""

from cogs.games.jotto.computer import computer_for
from cogs.games.jotto.text import why_no_points
from cogs.ui.scene import Scene
from cogs.ui.screen import lines
from cogs.ui.text import points
from engine.game import NOBODY, Ending
from engine.games.jotto.duel import Duel, Side
from engine.messages import tr, trn


def why_unplayed(scene: Scene[Duel]) -> str:
    challenger, friend = (scene.name(side.player) for side in scene.game.sides)
    names = {"challenger": challenger, "friend": friend}
    if scene.game.ending is Ending.STOPPED:
        return tr("The challenge from **{challenger}** to **{friend}** was called off.", **names)
    return tr("The challenge from **{challenger}** to **{friend}** got no answer.", **names)


def result(scene: Scene[Duel]) -> str:
    duel = scene.game
    if duel.ending is not Ending.COMPLETED:
        return lines(_why_cut_short(scene), _winner_by_default(scene))
    if not (winner := duel.winner):
        if duel.puzzle.mode == "hunt":
            return tr("Out of guesses.")
        return tr("🤝 A draw: both found the word in the same turn.")
    turns = len(winner.guesses)
    if winner.player == NOBODY:
        return trn(
            "🏆 **The computer** wins in {count} guess!",
            "🏆 **The computer** wins in {count} guesses!",
            turns,
        )
    return trn(
        "🏆 **{name}** wins in {count} guess!",
        "🏆 **{name}** wins in {count} guesses!",
        turns,
        name=scene.name(winner.player),
    )


def _why_cut_short(scene: Scene[Duel]) -> str:
    duel = scene.game
    if duel.ending is Ending.STOPPED:
        return tr("{name} resigned.", name=scene.name(duel.ended_by))
    if duel.ending is Ending.TIME_UP:
        return tr("The duel ended after a day without a move.")
    return tr("Ended early.")


def _winner_by_default(scene: Scene[Duel]) -> str:
    if not (winner := scene.game.winner):
        return ""
    if winner.player == NOBODY:
        return tr("🏆 **The computer** wins.")
    return tr("🏆 **{name}** wins.", name=scene.name(winner.player))


def reward(duel: Duel) -> str:
    """The points that the player won, or why a win earned none, or "" if neither applies."""
    if duel.points:
        return f"+{points(duel.points)}"
    return why_no_points(duel) if duel.sides[0].found else ""


def secret_line(scene: Scene[Duel], side: Side) -> str:
    """A line that reveals a side's secret.

    If a person was guessing it, the line also says how many guesses the expert computer player needs.
    """
    word = side.spelling.upper()
    if scene.game.facing(side).player == NOBODY:
        return tr("{name}'s secret: **{word}**", name=scene.name(side.player), word=word)
    needed = len(computer_for(scene.game).expert_play(side.secret))
    if side.player == NOBODY:
        return trn(
            "The computer's secret: **{word}** (the best computer player takes {count} guess)",
            "The computer's secret: **{word}** (the best computer player takes {count} guesses)",
            needed,
            word=word,
        )
    return trn(
        "{name}'s secret: **{word}** (the best computer player takes {count} guess)",
        "{name}'s secret: **{word}** (the best computer player takes {count} guesses)",
        needed,
        name=scene.name(side.player),
        word=word,
    )
