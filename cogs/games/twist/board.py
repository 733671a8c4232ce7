"""The TextTwist board."""

from discord import ButtonStyle

from cogs.games.race import board as parts
from cogs.games.race import final
from cogs.games.race.everyone import public_board
from cogs.games.race.text import DOT, blanks, progress
from cogs.games.twist.text import hint_lines
from cogs.ui.names import escaped
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Screen, code_block, dotted, lines
from cogs.ui.text import listing, spaced
from engine.game import SECOND, Ending
from engine.games.twist.game import MATCH_PAUSE, Twist
from engine.messages import number, tr, trn
from engine.modes import Mode

LIVE_HINTS = 2


def draw(scene: Scene[Twist]) -> Screen:
    twist = scene.game
    if twist.hides_finds:
        heading = lines(_match_totals(scene) if twist.carried else "", _labels(scene))
        return public_board(scene, spaced(twist.letters), spaced(twist.letters), heading)
    if not twist.ending:
        return _live(scene)
    if twist.ended_at < twist.starts_at and not twist.is_nonstop:
        return _stopped_in_pause(scene)
    return _final(scene)


def _live(scene: Scene[Twist]) -> Screen:
    twist = scene.game
    if twist.is_revealed:
        grid, hints = parts.revealed(twist), []
    else:
        grid = blanks(twist, parts.LIVE_WORDS_PER_LENGTH, twist.hinted, DOT)
        hints = hint_lines(twist, LIVE_HINTS, escaped)
    grid = parts.with_bonus(twist, grid)
    text = lines(
        _labels(scene),
        tr("👀 {name} asked to see the words.", name=scene.name(twist.cheater)) if twist.cheater else "",
        code_block(grid.lines),
        parts.score_line(scene),
        _run_status(scene) if twist.mode is Mode.MARATHON else _match_totals(scene) if twist.carried else "",
        *(f"💡 {hint}" for hint in hints),
    )
    foot = parts.foot(scene, _task(scene), spaced(twist.letters), progress(twist))
    may_cheat = scene.allows_cheat and not (scene.record.daily or twist.cheater)
    cheat = (scene.button(tr("Cheat"), "twist.cheat"),) if may_cheat else ()
    stop = scene.button(tr("Stop"), "race.stop", style=ButtonStyle.danger)
    move_on = (
        (scene.button(tr("Next"), "twist.next", style=ButtonStyle.success),) if twist.has_earned_next else ()
    )
    in_charge = () if twist.is_sheet else (*move_on, *scene.for_starter(*cheat, stop))
    pages = parts.all_words_button(scene, is_needed=not grid.is_whole)
    return Screen(
        text,
        spaced(twist.letters),
        rows=(parts.play_buttons(scene, tr("Twist")), in_charge + pages),
        foot=foot,
    )


def _task(scene: Scene[Twist]) -> str:
    if scene.hears_typing:
        return tr("Type words of 3 or more letters.")
    return tr("Press **Guess** or use `/guess` for words of 3 or more letters.")


def _final(scene: Scene[Twist]) -> Screen:
    twist = scene.game
    grid = parts.with_bonus(twist, parts.revealed(twist))
    text = lines(
        dotted(f"**{final.ending_line(scene)}**", tr("{progress} found", progress=progress(twist))),
        _labels(scene),
        code_block(grid.lines),
        final.standings(scene, lambda player: final.word_count(twist, player)),
        _run_news(scene) if twist.mode is Mode.MARATHON else _match_news(scene),
    )
    is_last = not twist.match_goes_on and twist.ending is not Ending.REPLACED
    main = _again_button(scene) if is_last else None
    return Screen(text, spaced(twist.letters), colour=DONE, rows=final.final_rows(scene, grid, main))


def _stopped_in_pause(scene: Scene[Twist]) -> Screen:
    """The board of a match's round that was stopped before it began. Its letters stay unseen."""
    news = tr(
        "**{ending}** before round {number}.",
        ending=final.ending_line(scene),
        number=scene.game.puzzle.number,
    )
    if scene.game.mode is Mode.MARATHON:
        title, text = tr("Marathon"), lines(news, _run_score(scene.game))
    else:
        title, text = tr("Match over"), lines(news, _match_totals(scene))
    return Screen(text, title, colour=DONE, rows=((_again_button(scene), *final.results_button(scene)),))


def _labels(scene: Scene[Twist]) -> str:
    puzzle = scene.game.puzzle
    if scene.game.mode is Mode.MARATHON:
        return parts.labels(scene, tr("Round {number}", number=puzzle.number))
    if puzzle.rounds == 1:
        return parts.labels(scene)
    return parts.labels(scene, tr("Round {number} of {rounds}", number=puzzle.number, rounds=puzzle.rounds))


def _match_totals(scene: Scene[Twist]) -> str:
    totals = parts.scores_in_line(scene, scene.game.totals, parts.MATCH_SCORES)
    return tr("Match: {scores}", scores=totals) if totals else ""


def _match_news(scene: Scene[Twist]) -> str:
    """The totals after a round of a match, and what happens next."""
    twist = scene.game
    puzzle = twist.puzzle
    if puzzle.rounds == 1 or twist.ending is Ending.REPLACED:
        return ""
    if twist.match_goes_on:
        news = trn(
            "Round {number} starts in {count} second. `/twist stop` ends the match.",
            "Round {number} starts in {count} seconds. `/twist stop` ends the match.",
            MATCH_PAUSE // SECOND,
            number=puzzle.number + 1,
        )
    elif twist.ending not in (Ending.TIME_UP, Ending.COMPLETED):
        news = tr("The match is over.")
    elif puzzle.number < puzzle.rounds:
        news = lines(tr("Nobody played that round, so the match ends here."), _match_winners(scene))
    else:
        news = _match_winners(scene) or tr("The match is over.")
    return "\n" + lines(_match_totals(scene), news)


def _run_status(scene: Scene[Twist]) -> str:
    twist = scene.game
    if twist.has_earned_next:
        goal = tr("🔓 The next round is earned. Play on, or press **Next**.")
    else:
        goal = (
            ""
            if twist.practice
            else tr("🔒 Find a word of {size} letters to earn the next round.", size=len(twist.letters))
        )
    return lines(_run_score(twist), goal)


def _run_score(twist: Twist) -> str:
    score, best = number(twist.run_score), twist.puzzle.best_run
    if not twist.is_ranked_run:
        return tr("Run: **{score}** · unranked", score=score)
    if not (best or twist.run_score):
        return tr("Run: **{score}** · no record here yet", score=score)
    if twist.run_score > best:
        return tr("Run: **{score}** · a new record!", score=score)
    return tr("Run: **{score}** · record {best}", score=score, best=number(best))


def _run_news(scene: Scene[Twist]) -> str:
    twist = scene.game
    bonus = (
        tr("🎉 +{points} for clearing the board.", points=twist.clearing_bonus)
        if twist.clearing_bonus
        else ""
    )
    if twist.match_goes_on:
        news = tr("Round {number} is coming. `/twist stop` ends the run.", number=twist.puzzle.number + 1)
    else:
        news = tr("The run is over, in round {number}.", number=twist.puzzle.number)
    return "\n" + lines(bonus, _run_score(twist), news)


def _match_winners(scene: Scene[Twist]) -> str:
    """Empty unless two or more have scored."""
    totals = scene.game.totals
    if len(totals) < 2:
        return ""
    best = final.leaders(scene, totals)
    if len(best) == 1:
        return tr("🏆 **{name}** wins the match!", name=best[0])
    return tr("🏆 **{names}** share the match!", names=listing(best))


def _again_button(scene: Scene[Twist]) -> Button:
    puzzle = scene.game.puzzle
    size = puzzle.first_size or len(puzzle.letters)
    return scene.again_button(puzzle.seconds, size, puzzle.rounds, puzzle.word_list, puzzle.mode)
