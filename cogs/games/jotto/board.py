"""The Jotto board, and a player's private notes. A live board never shows a secret."""

from discord import ButtonStyle

from cogs.games.jotto.text import COLUMN, call_out, guess_lines, label_lines, why_no_points
from cogs.ui.names import column_headings, column_legend
from cogs.ui.reasons import explain, sentence
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Menu, Rows, Screen, code_block, control_id, dotted, lines
from cogs.ui.text import counted
from data.jotto import load_computer
from engine.game import NOBODY, Ending
from engine.games.jotto.clues import DEFAULT_SIZE, fitting
from engine.games.jotto.duel import HUNT_GUESSES, Duel, FalseReport, Side


def draw(scene: Scene[Duel]) -> Screen:
    if scene.game.ending:
        return _final(scene)
    return _live(scene) if scene.game.is_accepted else _challenge(scene)


def _challenge(scene: Scene[Duel]) -> Screen:
    challenger, friend = (side.player for side in scene.game.sides)
    text = (
        f"**{scene.name(challenger)}** challenges **{scene.name(friend)}** to a duel.\n"
        "Each picks a secret word of 4 different letters, and hunts the other's."
    )
    accept = scene.button("Accept", "jotto.accept", style=ButtonStyle.success)
    return Screen(text, "Jotto", rows=((accept, scene.button("Decline", "jotto.resign")),), ping=friend)


def _live(scene: Scene[Duel]) -> Screen:
    duel = scene.game
    rows = _guess_table(scene)
    if duel.puzzle.mode == "computer" and duel.computer_clues:
        rows += ["", "The computer's letters", *label_lines(duel.computer_clues)]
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
    resign = scene.button("Resign", "jotto.resign", style=ButtonStyle.danger)
    others = (scene.guess_button(), scene.button("Notes", "jotto.notes"), resign)
    return Screen(text, _title(duel), rows=(counts if duel.awaits_report else (), others))


def _remark(scene: Scene[Duel]) -> str:
    remark = scene.game.remark
    if isinstance(remark, FalseReport):
        return f"🚨 {call_out(remark)}"
    return f"❌ {sentence(explain(remark, scene.game))}" if remark else ""


def _prompt(scene: Scene[Duel]) -> str:
    duel = scene.game
    first, second = duel.sides
    name = f"**{scene.name(duel.to_move.player)}**"
    if duel.awaits_report:
        guess = second.guesses[-1].guess.upper()
        return f"{name}, the computer guesses **{guess}**. Press how many of its letters are in your secret."
    if duel.puzzle.mode == "hunt":
        stakes = f" {counted(HUNT_GUESSES - len(first.guesses), 'guess', 'guesses')} left."
    else:
        stakes = " Only the exact word saves a draw." * first.found
    prompt = f"{name}, your turn.{stakes} {scene.how_to_guess} a word of 4 different letters."
    may_be_chat = scene.hears_typing and scene.record.guild_id
    return prompt + (" After 2 minutes, or during a race, press **Guess**." if may_be_chat else "")


def _final(scene: Scene[Duel]) -> Screen:
    duel = scene.game
    puzzle, (first, second) = duel.puzzle, duel.sides
    again = scene.again_button(puzzle.level, int(puzzle.autoscore), first.player, second.player)
    if not duel.is_accepted:
        # The challenger's secret stays unseen: they may want it for the next challenge.
        how = "was called off" if duel.ending is Ending.STOPPED else "lapsed"
        text = f"The challenge from **{scene.name(first.player)}** to **{scene.name(second.player)}** {how}."
        return Screen(text, _title(duel), colour=DONE, rows=((again,),))
    secrets = [side for side in duel.sides if side.secret and side.secret not in duel.lexicon.blocked]
    slips = len(duel.false_reports)
    text = lines(
        scene.daily_label,
        code_block(_guess_table(scene)),
        _legend(scene),
        _result(scene),
        f"+{counted(duel.points, 'point')}" if duel.points else why_no_points(duel) * first.found,
        f"🚨 {counted(slips, 'false report')}" if slips else "",
        *(_secret_line(scene, side) for side in secrets),
    )
    words = tuple(sorted({side.secret for side in secrets}))
    menu = (Menu("Define a secret", control_id("define.pick", scene.record.id), words),) if words else ()
    rows: Rows = (menu, (again,))
    return Screen(text, _title(duel), colour=DONE, rows=rows)


def _result(scene: Scene[Duel]) -> str:
    duel = scene.game
    winner = duel.winner
    if duel.ending is Ending.STOPPED:
        how = f"{scene.name(duel.ended_by)} resigned."
    elif duel.ending is not Ending.COMPLETED:
        how = (
            "The duel lapsed after a day without a move." if duel.ending is Ending.TIME_UP else "Ended early."
        )
    elif winner:
        tries = counted(len(winner.guesses), "guess", "guesses")
        return f"🏆 **{_side_name(scene, winner)}** wins in {tries}!"
    else:
        how = (
            "Out of guesses."
            if duel.puzzle.mode == "hunt"
            else "🤝 A draw: both found the word in the same turn."
        )
    return f"{how} 🏆 **{_side_name(scene, winner)}** wins." if winner else how


def _secret_line(scene: Scene[Duel], side: Side) -> str:
    line = f"{_side_name(scene, side)}'s secret: **{side.secret.upper()}**"
    if scene.game.facing(side).player == NOBODY:
        return line
    needed = counted(len(load_computer().expert_play(side.secret)), "guess", "guesses")
    return f"{line} (the expert needs {needed})"


def _side_name(scene: Scene[Duel], side: Side) -> str:
    return "The computer" if side.player == NOBODY else scene.name(side.player)


def _title(duel: Duel) -> str:
    return dotted("Jotto", duel.puzzle.level if duel.puzzle.mode == "computer" else "")


def _guess_table(scene: Scene[Duel]) -> list[str]:
    return guess_lines(scene.game, column_headings(_column_names(scene), COLUMN))


def _legend(scene: Scene[Duel]) -> str:
    return column_legend(_column_names(scene), COLUMN)


def _column_names(scene: Scene[Duel]) -> list[str]:
    duel = scene.game
    sides = duel.sides[:1] if duel.puzzle.mode == "hunt" else duel.sides
    return ["Computer" if side.player == NOBODY else scene.plain_name(side.player) for side in sides]


def notes(side: Side) -> Screen:
    """What a player's own answers prove, for their eyes only."""
    fits = len(fitting(load_computer().words, side.clues))
    text = lines(
        code_block(label_lines(side.clues)),
        f"**{counted(fits, 'word')}** still {'fits' if fits == 1 else 'fit'} your answers.",
        f"Your own secret is ||{side.secret.upper()}||." if side.secret else "",
    )
    return Screen(text, "Your notes")
