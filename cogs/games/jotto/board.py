"""The Jotto board, and a player's private notes. A live board never shows a secret."""

from discord import ButtonStyle

from cogs.games.jotto.text import COLUMN, call_out, guess_lines, label_lines, why_no_points
from cogs.ui.names import column_headings, column_legend
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Menu, Rows, Screen, code_block, control_id, dotted, lines
from cogs.ui.text import points
from data.jotto import load_computer
from engine.game import NOBODY, Ending
from engine.games.jotto.clues import DEFAULT_SIZE, fitting
from engine.games.jotto.duel import HUNT_GUESSES, Duel, FalseReport, Side
from engine.messages import tr, translatable, trn

LEVEL_NAMES = {
    "easy": translatable("easy"),
    "normal": translatable("normal"),
    "expert": translatable("expert"),
}


def draw(scene: Scene[Duel]) -> Screen:
    if scene.game.ending:
        return _final(scene)
    return _live(scene) if scene.game.is_accepted else _challenge(scene)


def _challenge(scene: Scene[Duel]) -> Screen:
    challenger, friend = (side.player for side in scene.game.sides)
    text = tr(
        "**{challenger}** challenges **{friend}** to a duel.\n"
        "Each picks a secret word of {size} different letters, and hunts the other's.",
        challenger=scene.name(challenger),
        friend=scene.name(friend),
        size=DEFAULT_SIZE,
    )
    accept = scene.button(tr("Accept"), "jotto.accept", style=ButtonStyle.success)
    return Screen(text, "Jotto", rows=((accept, scene.button(tr("Decline"), "jotto.resign")),), ping=friend)


def _live(scene: Scene[Duel]) -> Screen:
    duel = scene.game
    rows = _guess_table(scene)
    if duel.puzzle.mode == "computer" and duel.computer_clues:
        rows += ["", tr("The computer's letters"), *label_lines(duel.computer_clues)]
    text = lines(
        scene.daily_label,
        code_block(rows),
        _legend(scene),
        _remark(scene),
        why_no_points(duel),
        _prompt(scene),
    )
    turn = len(duel.sides[1].guesses)
    counts = tuple(
        scene.button(str(count), "jotto.report", turn, count, style=ButtonStyle.primary)
        for count in range(DEFAULT_SIZE + 1)
    )
    resign = scene.button(tr("Resign"), "jotto.resign", style=ButtonStyle.danger)
    others = (scene.guess_button(), scene.button(tr("Notes"), "jotto.notes"), resign)
    return Screen(text, _title(duel), rows=(counts if duel.awaits_report else (), others))


def _remark(scene: Scene[Duel]) -> str:
    remark = scene.game.remark
    if isinstance(remark, FalseReport):
        return f"🚨 {call_out(remark)}"
    return f"❌ {sentence(explain(remark, scene.game))}" if remark else ""


def _prompt(scene: Scene[Duel]) -> str:
    duel = scene.game
    name = scene.name(duel.to_move.player)
    if duel.awaits_report:
        return tr(
            "**{name}**, the computer guesses **{word}**. Press how many of its letters are in your secret.",
            name=name,
            word=duel.sides[1].guesses[-1].guess.upper(),
        )
    return lines(_whose_turn(duel, name), _how_to_guess(scene))


def _whose_turn(duel: Duel, name: str) -> str:
    first = duel.sides[0]
    if duel.puzzle.mode == "hunt":
        return trn(
            "**{name}**, your turn. {count} guess left.",
            "**{name}**, your turn. {count} guesses left.",
            HUNT_GUESSES - len(first.guesses),
            name=name,
        )
    if first.found:
        return tr("**{name}**, your turn. Only the exact word saves a draw.", name=name)
    return tr("**{name}**, your turn.", name=name)


def _how_to_guess(scene: Scene[Duel]) -> str:
    size = DEFAULT_SIZE
    if not scene.hears_typing:
        return tr("Press **Guess** or use `/guess` for a word of {size} different letters.", size=size)
    if not scene.record.guild_id:
        return tr("Type a word of {size} different letters.", size=size)
    return tr(
        "Type a word of {size} different letters. After 2 minutes, or during a race, press **Guess**.",
        size=size,
    )


def _final(scene: Scene[Duel]) -> Screen:
    duel = scene.game
    puzzle, (first, second) = duel.puzzle, duel.sides
    again = scene.again_button(puzzle.level, int(puzzle.autoscore), first.player, second.player)
    if not duel.is_accepted:
        # The challenger's secret stays unseen: they may want it for the next challenge.
        return Screen(_why_unplayed(scene), _title(duel), colour=DONE, rows=((again,),))
    stayed = (side for side in duel.sides if side.player >= NOBODY)  # an erased player's secret is not shown
    secrets = [side for side in stayed if side.secret and side.secret not in duel.lexicon.blocked]
    slips = len(duel.false_reports)
    text = lines(
        scene.daily_label,
        code_block(_guess_table(scene)),
        _legend(scene),
        _result(scene),
        _reward(duel),
        trn("🚨 {count} false report", "🚨 {count} false reports", slips) if slips else "",
        *(_secret_line(scene, side) for side in secrets),
    )
    words = tuple(sorted({side.secret for side in secrets}))
    menu = (Menu(tr("Define a secret"), control_id("define.pick", scene.record.id), words),) if words else ()
    rows: Rows = (menu, (again,))
    return Screen(text, _title(duel), colour=DONE, rows=rows)


def _why_unplayed(scene: Scene[Duel]) -> str:
    challenger, friend = (scene.name(side.player) for side in scene.game.sides)
    names = {"challenger": challenger, "friend": friend}
    if scene.game.ending is Ending.STOPPED:
        return tr("The challenge from **{challenger}** to **{friend}** was called off.", **names)
    return tr("The challenge from **{challenger}** to **{friend}** lapsed.", **names)


def _result(scene: Scene[Duel]) -> str:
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
        return tr("The duel lapsed after a day without a move.")
    return tr("Ended early.")


def _winner_by_default(scene: Scene[Duel]) -> str:
    if not (winner := scene.game.winner):
        return ""
    if winner.player == NOBODY:
        return tr("🏆 **The computer** wins.")
    return tr("🏆 **{name}** wins.", name=scene.name(winner.player))


def _reward(duel: Duel) -> str:
    if duel.points:
        return f"+{points(duel.points)}"
    return why_no_points(duel) if duel.sides[0].found else ""


def _secret_line(scene: Scene[Duel], side: Side) -> str:
    """A secret, and how the expert would have fared against it if a person was hunting it."""
    word = side.secret.upper()
    if scene.game.facing(side).player == NOBODY:
        return tr("{name}'s secret: **{word}**", name=scene.name(side.player), word=word)
    needed = len(load_computer().expert_play(side.secret))
    if side.player == NOBODY:
        return trn(
            "The computer's secret: **{word}** (the expert needs {count} guess)",
            "The computer's secret: **{word}** (the expert needs {count} guesses)",
            needed,
            word=word,
        )
    return trn(
        "{name}'s secret: **{word}** (the expert needs {count} guess)",
        "{name}'s secret: **{word}** (the expert needs {count} guesses)",
        needed,
        name=scene.name(side.player),
        word=word,
    )


def _title(duel: Duel) -> str:
    return dotted("Jotto", tr(LEVEL_NAMES[duel.puzzle.level]) if duel.puzzle.mode == "computer" else "")


def _guess_table(scene: Scene[Duel]) -> list[str]:
    return guess_lines(scene.game, column_headings(_column_names(scene), COLUMN))


def _legend(scene: Scene[Duel]) -> str:
    return column_legend(_column_names(scene), COLUMN)


def _column_names(scene: Scene[Duel]) -> list[str]:
    duel = scene.game
    sides = duel.sides[:1] if duel.puzzle.mode == "hunt" else duel.sides
    return [tr("Computer") if side.player == NOBODY else scene.plain_name(side.player) for side in sides]


def notes(side: Side) -> Screen:
    """What a player's own answers prove, for their eyes only."""
    fits = len(fitting(load_computer().words, side.clues))
    text = lines(
        code_block(label_lines(side.clues)),
        trn("**{count} word** still fits your answers.", "**{count} words** still fit your answers.", fits),
        tr("Your own secret is ||{word}||.", word=side.secret.upper()) if side.secret else "",
    )
    return Screen(text, tr("Your notes"))
