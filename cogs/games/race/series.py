"""What a board says about the series that its round is part of. Each kind of series has a class here."""

from typing import Any, Generic, TypeVar

from cogs.games.race import board as parts
from cogs.games.race import final
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Screen, lines, score_row
from cogs.ui.text import listing
from engine.game import SECOND, Ending, ranked
from engine.messages import number, tr, trn
from engine.race.rules import Race
from engine.race.series import Marathon, Match, Series

S = TypeVar("S", bound=Series)


class SeriesText(Generic[S]):
    """The text for a single round, which has next to nothing to add."""

    def __init__(self, scene: Scene[Race], series: S) -> None:
        self.scene, self.race, self.series = scene, scene.game, series

    def label(self) -> str:
        """Which round this is."""
        return ""

    def status(self) -> str:
        """How the series stands, for a live board."""
        return ""

    def news(self) -> str:
        """How the series stands and what happens next, for a final board."""
        return ""

    def closing(self) -> tuple[str, str]:
        """The title and the standings for the board of a round that was stopped before it began."""
        return tr("Match over"), ""


class MatchText(SeriesText[Match]):
    def label(self) -> str:
        return tr("Round {number} of {rounds}", number=self.series.number, rounds=self.series.rounds)

    def status(self) -> str:
        return self._totals() if self.race.carried else ""

    def news(self) -> str:
        race, match = self.race, self.series
        if race.ending is Ending.REPLACED:
            return ""
        if race.goes_on:
            news = trn(
                "Round {number} starts in {count} second.",
                "Round {number} starts in {count} seconds.",
                match.pause // SECOND,
                number=match.number + 1,
            )
        elif not race.was_played_out:
            news = tr("The match is over.")
        elif match.number < match.rounds:
            news = lines(tr("Nobody played that round, so the match ends here."), self._winners())
        else:
            news = self._winners() or tr("The match is over.")
        return "\n" + lines(self._totals() if race.goes_on else self._places(), news)

    def closing(self) -> tuple[str, str]:
        return tr("Match over"), self._places()

    def _totals(self) -> str:
        totals = parts.inline_scores(self.scene, self.race.series_standings, parts.MATCH_SCORES)
        return tr("Match: {scores}", scores=totals) if totals else ""

    def _places(self) -> str:
        """Each player's place in a match that is over, as far as a board has room."""
        table = ranked(self.race.series_standings)
        rows = [score_row(rank, self.scene.name(p), total) for rank, p, total in table[: final.FINAL_SCORES]]
        if others := len(table) - len(rows):
            rows.append(tr("…and {count} more, under **Match places**.", count=number(others)))
        return lines(tr("**The whole match**"), *rows) if rows else ""

    def _winners(self) -> str:
        """Who won the match. It is empty unless two or more players have scored."""
        best = final.leaders(self.scene, self.race.series_standings)
        if not best or len(self.race.places.opponents(self.race.totals)) < 2:
            return ""
        if len(best) == 1:
            return tr("🏆 **{name}** wins the match!", name=best[0])
        return tr("🏆 **{names}** share the match!", names=listing(best))


class MarathonText(SeriesText[Marathon]):
    def label(self) -> str:
        return tr("Round {number}", number=self.series.number)

    def status(self) -> str:
        race = self.race
        if self.series.has_earned_next(race):
            goal = tr("🔓 The next round is earned. Whoever has scored can press **More**, then **Next**.")
        elif race.practice:
            goal = ""
        else:
            goal = tr("🔒 Find a word of {size} letters to earn the next round.", size=len(race.letters))
        return lines(self._score(), goal)

    def news(self) -> str:
        race, run = self.race, self.series
        points = run.clearing_bonus(race)
        bonus = tr("🎉 +{points} for clearing the board.", points=points) if points else ""
        if race.goes_on:
            news = tr("Round {number} is coming.", number=run.number + 1)
        else:
            news = tr("The run is over, in round {number}.", number=run.number)
        return "\n" + lines(bonus, self._score(), news)

    def closing(self) -> tuple[str, str]:
        return tr("Marathon"), self._score()

    def _score(self) -> str:
        score, record = self.series.score(self.race), self.series.record
        if not self.series.is_ranked:
            return tr("Run: **{score}** · only the usual size and time can set a record", score=number(score))
        if not (record or score):
            return tr("Run: **{score}** · no record here yet", score=number(score))
        if score > record:
            return tr("Run: **{score}** · a new record!", score=number(score))
        return tr("Run: **{score}** · record {best}", score=number(score), best=number(record))


_TEXTS: dict[type[Series], type[SeriesText[Any]]] = {
    Series: SeriesText,
    Match: MatchText,
    Marathon: MarathonText,
}


def text_for(scene: Scene[Race]) -> SeriesText[Any]:
    series = scene.game.series
    return _TEXTS[type(series)](scene, series)


def labels(scene: Scene[Race], *own: str) -> str:
    """The lines that say what kind of round this is, and which of its series."""
    return parts.labels(scene, text_for(scene).label(), *own)


def stopped_in_pause(scene: Scene[Race], again: Button) -> Screen | None:
    """The board of a series' round that was stopped before it began, if it was. Its letters stay unseen."""
    race = scene.game
    if race.ended_at >= race.starts_at or race.timing.is_filler:
        return None
    ending = final.ending_line(scene)
    news = tr("**{ending}** before round {number}.", ending=ending, number=race.series.number)
    title, standing = text_for(scene).closing()
    first = scene.final_buttons(again) if race.series.number > 1 else (again,)
    buttons = (*first, *final.standings_button(scene), *final.results_button(scene))
    return Screen(lines(news, standing), title, colour=DONE, rows=(buttons,))
