"""The Review of a duel: how far each of a player's guesses narrowed the secret down."""

from collections.abc import Sequence

from cogs.games.jotto.computer import computer_for
from cogs.games.jotto.text import MAX_TURNS_SHOWN, guess_cell
from cogs.rounds.coach import Coach
from cogs.ui.scene import Scene
from cogs.ui.screen import Screen, code_block, lines
from cogs.ui.text import in_capitals
from db.contest_tables import OthersFinds
from engine.games.jotto.duel import Duel
from engine.games.jotto.review import ReviewedGuess, review
from engine.messages import number, tr, trn


class DuelCoach(Coach[Duel]):
    more_is_better = False

    def review(self, scene: Scene[Duel], player: int, others: OthersFinds | None) -> Screen:
        duel = scene.game
        if not ((side := duel.side_of(player)) and side.guesses):
            return super().review(scene, player, others)
        guesses = review(computer_for(duel), side.guesses[:MAX_TURNS_SHOWN], duel.facing(side).secret)
        if side.found:
            result = trn(
                "You found the word in **{count} guess**.",
                "You found the word in **{count} guesses**.",
                len(side.guesses),
            )
        else:
            result = trn(
                "You got it down to **{count} word**.",
                "You got it down to **{count} words**.",
                guesses[-1].after,
            )
        text = lines(
            result,
            code_block(_table(duel, guesses)),
            tr(
                "-# Each row has your guess and its count, how many words fitted before and after it, and "
                "what the best computer player would have guessed."
            ),
            tr("-# This shows your first {count} guesses.", count=MAX_TURNS_SHOWN)
            if len(side.guesses) > MAX_TURNS_SHOWN
            else "",
            _tip(duel, guesses),
        )
        return Screen(text, tr("Review"))

    def describe_trend(self, means: Sequence[float]) -> str:
        return tr(
            "Guesses to find the word: {steps}", steps=" → ".join(number(round(mean)) for mean in means)
        )


def _table(duel: Duel, guesses: Sequence[ReviewedGuess]) -> list[str]:
    def row(guess: str, fitting: str, expert: str) -> str:
        return f"{guess:<8}{fitting:^12}{expert}"

    rows = [row(tr("You"), tr("Words"), tr("Expert"))]
    for each in guesses:
        guess = guess_cell(duel, each.clue, "✓" if each.is_secret else each.clue.count)
        rows.append(row(guess, f"{each.before:>5}→{each.after:<5}", in_capitals(duel, each.expert)))
    return rows


def _tip(duel: Duel, guesses: Sequence[ReviewedGuess]) -> str:
    """One thing to do better, if a guess taught the player nothing."""
    if not (wasted := [each for each in guesses if each.before == each.after and not each.is_secret]):
        return ""
    return trn(
        "💡 {count} guess ruled no word out: {word}. Try one that fits all of your answers so far.",
        "💡 {count} guesses ruled no word out, such as {word}. Try one that fits all of your answers so far.",
        len(wasted),
        word=in_capitals(duel, wasted[0].clue.guess),
    )
