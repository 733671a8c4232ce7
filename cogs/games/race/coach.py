"""The Review of a race: a player's share of the words, and the commonest ones that they missed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from discord import ButtonStyle

from cogs.games.race.series import text_for
from cogs.games.race.text import bar, meaning
from cogs.rounds.coach import Coach
from cogs.ui.names import escaped
from cogs.ui.placing import medal, rank_text
from cogs.ui.scene import Scene
from cogs.ui.screen import Screen, dotted, lines, paragraphs
from cogs.ui.text import in_capitals, percent
from data.lists import commonest_first
from db.contest_tables import OthersFinds, Rank
from engine.lexicon import Words
from engine.messages import number, tr, trn
from engine.race import grades
from engine.race.rules import Race

R = TypeVar("R", bound=Race)

WORDS_EXPLAINED, WORDS_PRACTISED = 5, 10
WITHIN_REACH = 5  # words. A grade that was further off than this would discourage, so it isn't mentioned


class RaceCoach(Coach[R]):
    def review(self, scene: Scene[R], player: int, others: OthersFinds | None) -> Screen:
        race = scene.game
        missed, crowd = _commonest_missed(race, player), _Crowd(race, others)
        explained = [_missed_line(scene, player, word, crowd) for word in missed[:WORDS_EXPLAINED]]
        text = paragraphs(
            # A change in mid-round, such as a new centre, explains an odd share.
            f"-# {tr(race.why_practice)}" if race.practice and not race.puzzle.practice else "",
            lines(_share_lines(race, player), _place_line(race, player), crowd.rarest_find(player)),
            lines(tr("**The commonest words that you missed**"), *explained) if missed else "",
            tr("-# **Practise** scrambles your missed words, just for you.") if missed else "",
        )
        practise = scene.button(tr("Practise"), "review.practise", style=ButtonStyle.primary)
        return Screen(
            text, dotted(tr("Review"), text_for(scene).label()), rows=((practise,),) if missed else ()
        )

    def words_to_practise(self, game: R, player: int) -> Words | None:
        missed = tuple(_commonest_missed(game, player)[:WORDS_PRACTISED])
        return replace(game.puzzle.words, board=missed, bonus=()) if missed else None

    def describe_trend(self, means: Sequence[float]) -> str:
        return tr("Words found: {steps}", steps=" → ".join(map(percent, means)))


class _Crowd:
    """How many of a contest's other players found each word. Outside a contest there are none."""

    def __init__(self, race: Race, others: OthersFinds | None) -> None:
        self._race, self.size = race, others.players if others else 0
        self._finders: Counter[str | None] = Counter()
        for spelling, count in others.finders.items() if others else ():
            self._finders[race.asked_for(race.lexicon.alphabet.fold(spelling))] += count

    def who_found(self, word: str) -> str:
        if not self._finders[word]:
            return tr("found by nobody else")
        return trn(
            "found by {finders} of {count} other",
            "found by {finders} of {count} others",
            self.size,
            finders=number(self._finders[word]),
        )

    def rarest_find(self, player: int) -> str:
        """A line for the player's word that the fewest others found, unless half of them found it."""
        race = self._race
        found = (race.asked_for(find.word) for find in race.finds_by(player))
        rarest = min(
            (w for w in found if w and not race.is_hidden(w)), key=self._finders.__getitem__, default=""
        )
        if not rarest or 2 * self._finders[rarest] >= self.size:
            return ""
        return tr(
            "💎 Your rarest word: **{word}**, {who}",
            word=in_capitals(race, rarest),
            who=self.who_found(rarest),
        )


def _commonest_missed(race: Race, player: int) -> list[str]:
    missed = (word for word in dict.fromkeys(race.missed_by(player)) if not race.is_hidden(word))
    return commonest_first(missed, race.lexicon.language)


def _share_lines(race: Race, player: int) -> str:
    total = len(race.asked)
    found = total - len(race.missed_by(player))
    share = trn(
        "You found **{found} of {count}** word ({share}).",
        "You found **{found} of {count}** words ({share}).",
        total,
        found=number(found),
        share=percent(found / total),
    )
    grade, ahead = grades.grade_for(found, total), grades.next_grade(found, total)
    if ahead and ahead[1] > WITHIN_REACH:
        ahead = None
    aim = ahead and trn(
        "{count} more word would have been {grade}.",
        "{count} more words would have been {grade}.",
        ahead[1],
        grade=tr(grades.grade_for(found + ahead[1], total)),
    )
    return lines(share, dotted(bar(found / total), f"**{tr(grade)}**" if grade else ""), aim or "")


def _place_line(race: Race, player: int) -> str:
    place = race.place_of(player)
    if not place or len(race.standings) < 2 or race.parts.is_cooperative:
        return ""
    rank = Rank(place, len(race.standings))
    return f"{medal(rank)} {rank_text(rank)}"


def _missed_line(scene: Scene[Race], player: int, word: str, crowd: _Crowd) -> str:
    race = scene.game
    finds = (answer.find for answer in race.answers() if answer.word == word)
    rival = next((find.player for find in finds if find and find.player != player), None)
    if crowd.size:
        who = crowd.who_found(word)
    elif rival is not None and not (race.parts.has_sheets or race.parts.is_cooperative):
        who = tr("{name} got there first", name=scene.name(rival))
    else:
        who = ""
    shown, gloss = in_capitals(race, word), meaning(race, word)
    if len(twins := race.entries_of(word)) > 1:
        shown = " / ".join(entry.spelling.upper() for entry in twins)
        gloss = " / ".join(meaning(race, word, entry) for entry in twins if entry.meaning)
    return lines(dotted(f"**{escaped(shown)}**", who), f"-# {escaped(gloss)}" if gloss else "")
