"""The TextTwist board."""

from discord import ButtonStyle

from cogs.games.race import board as parts
from cogs.games.race.text import blanks, progress
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Screen, code_block, dotted, lines
from cogs.ui.text import spaced
from engine.game import SECOND, Ending
from engine.games.twist import MATCH_PAUSE, Twist


def draw(scene: Scene[Twist]) -> Screen:
    twist = scene.game
    if not twist.ending:
        return _live(scene)
    return _stopped_in_pause(scene) if twist.ended_at < twist.starts_at else _final(scene)


def _live(scene: Scene[Twist]) -> Screen:
    twist = scene.game
    grid = parts.revealed(twist) if twist.is_revealed else blanks(twist, parts.LIVE_WORDS_PER_LENGTH)
    grid = parts.with_bonus(twist, grid)
    text = lines(
        _labels(scene),
        f"👀 {scene.name(twist.cheater)} asked to see the words." if twist.cheater else "",
        code_block(grid.lines),
        parts.score_line(scene, "Scores", twist.scores),
        _match_totals(scene) if twist.carried else "",
        parts.feed(scene, scene.name) or f"{scene.how_to_guess} words of 3 or more letters.",
        dotted(f"**{spaced(twist.letters)}**", parts.time_left(twist, scene.now), progress(twist)),
    )
    cheat = () if scene.record.daily or twist.cheater else (scene.button("Cheat", "twist.cheat"),)
    stop = scene.button("Stop", "race.stop", style=ButtonStyle.danger)
    buttons = (scene.button("Twist", "race.shuffle"), scene.guess_button(), *cheat, stop)
    pages = parts.all_words_button(scene, is_needed=not grid.is_whole)
    return Screen(text, spaced(twist.letters), rows=(buttons + pages,))


def _final(scene: Scene[Twist]) -> Screen:
    twist = scene.game
    grid = parts.with_bonus(twist, parts.revealed(twist))
    text = lines(
        dotted(f"**{parts.ending_line(scene)}**", f"{progress(twist)} found"),
        _labels(scene),
        code_block(grid.lines),
        parts.standings(scene, lambda player: parts.word_count(twist, player)),
        _match_news(scene),
    )
    is_last = not twist.match_goes_on and twist.ending is not Ending.REPLACED
    main = _again_button(scene) if is_last else None
    return Screen(text, spaced(twist.letters), colour=DONE, rows=parts.final_rows(scene, grid, main))


def _stopped_in_pause(scene: Scene[Twist]) -> Screen:
    """Its letters were never shown, so they aren't now."""
    text = lines(
        f"**{parts.ending_line(scene)}** before round {scene.game.puzzle.number}.", _match_totals(scene)
    )
    return Screen(text, "Match over", colour=DONE, rows=((_again_button(scene),),))


def _labels(scene: Scene[Twist]) -> str:
    puzzle = scene.game.puzzle
    number = f"Round {puzzle.number} of {puzzle.rounds}" if puzzle.rounds > 1 else ""
    return dotted(scene.daily_label, number, "Practice: no leaderboard points" * scene.game.practice)


def _match_totals(scene: Scene[Twist]) -> str:
    return parts.score_line(scene, "Match", scene.game.totals, parts.MATCH_SCORES)


def _match_news(scene: Scene[Twist]) -> str:
    twist = scene.game
    puzzle = twist.puzzle
    if puzzle.rounds == 1 or twist.ending is Ending.REPLACED:
        return ""
    if twist.match_goes_on:
        pause = MATCH_PAUSE // SECOND
        news = f"Round {puzzle.number + 1} starts in {pause} seconds. `/twist stop` ends the match."
    elif twist.ending not in (Ending.TIME_UP, Ending.COMPLETED):
        news = "The match is over."
    else:
        idle = "Nobody played that round, so the match ends here." * (puzzle.number < puzzle.rounds)
        news = lines(
            idle, parts.winners_line(scene, twist.totals, "the match") if len(twist.totals) > 1 else ""
        )
    return "\n" + lines(_match_totals(scene), news)


def _again_button(scene: Scene[Twist]) -> Button:
    puzzle = scene.game.puzzle
    return scene.again_button(puzzle.seconds, len(puzzle.letters), puzzle.rounds, puzzle.word_list)
