"""The driver that all races share. A game overrides what differs for it."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from cogs.games.race.board import revealed, time_left
from cogs.games.race.everyone import own_place
from cogs.games.race.text import bar, progress, verdict
from cogs.rounds.driver import ChannelDriver, Verdicts
from cogs.rounds.pad import Keypad
from cogs.ui.reasons import mark
from cogs.ui.scene import Scene
from cogs.ui.screen import code_block, dotted, lines
from cogs.ui.text import spaced
from db.rounds import RoundRecord
from engine.deal import Deal
from engine.game import Act, Ending, Refused
from engine.letters import can_make
from engine.messages import tr
from engine.race.everyone import Everyone
from engine.race.rules import Race, Scored
from engine.reading import guesses_in, message_words, talk_in

R = TypeVar("R", bound=Race)


class RaceDriver(ChannelDriver[R]):
    def play(self, game: R, act: Act, words: Sequence[str], rng: random.Random) -> Verdicts:
        return [game.guess(act, word) for word in words]

    def hear(self, game: R, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        if not (guesses := self.typed_guesses(game, text, act.at)):
            return []
        talk = talk_in(text, guesses, game.lexicon)
        if isinstance(game, Everyone):
            game.note_typed(act, [word for word in guesses if word not in talk])
            return []
        return [game.guess(act, word) for word in guesses if word not in talk or game.would_score(word)]

    def typed_guesses(self, game: R, text: str, at: int) -> list[str]:
        """The words of a message that look like guesses."""
        return guesses_in(text, game.letters, game.lexicon.alphabet)

    def may_hear(self, game: R, text: str) -> bool:
        return bool(guesses_in(text, game.letters, game.lexicon.alphabet))

    def would_score(self, game: R, text: str) -> bool:
        return any(map(game.would_score, message_words(text, game.lexicon.alphabet)))

    def private_game(self, game: R, player: int) -> R | None:
        return game.sheet_of(player) if game.hides_finds else None

    def private_result(self, scene: Scene[R], player: int) -> str:
        return own_place(scene, player).text

    def why_in_the_way(self, game: R, link: str) -> str:
        if self.is_filler(game):
            return tr(
                "This channel always has a game open. "
                "For a round of your own, use another channel or a thread. {link}",
                link=link,
            )
        return tr("A round is on here already, and you can join in. {link}", link=link)

    def solution(self, game: R) -> str:
        return lines(f"**{self.form_label(game)}**", code_block(revealed(game).lines))

    def has_countdown(self, game: R) -> bool:
        return game.timing.has_clock

    def is_filler(self, game: R) -> bool:
        return game.timing.is_filler

    def follows_chat(self, game: R) -> bool:
        # The board of a round that was replaced must stay above that of the round in its place.
        return game.ending not in (Ending.REPLACED, *game.timing.quiet_endings)

    def follow_exclusions(self, game: R, is_excluded: Callable[[int], bool], at: int) -> None:
        game.follow_exclusions(is_excluded, at)

    def is_sequel(self, game: R) -> bool:
        return game.series.number > 1

    def sequel(self, game: R, now: int, deal: Deal | None) -> R | None:
        return game.sequel(now, deal)

    def sequel_list(self, game: R) -> str | None:
        return game.puzzle.word_list if game.series.deals_each_round else None

    def answer(self, scene: Scene[R], verdicts: Verdicts) -> str:
        results = cast(Sequence[Scored | Refused], verdicts)
        return lines(
            *(
                f"{mark(result)} {verdict(scene.game.sheet_of(result.player), result, scene.name)}"
                for result in results
            )
        )

    def claims(self, game: R, words: Sequence[str]) -> bool:
        return any(can_make(word, game.letters) for word in words)

    def form_label(self, game: R) -> str:
        return spaced(game.letters)

    def keypad(self, game: R) -> Keypad:
        return Keypad(game.letters, unshown=game.lexicon.blocked)

    def reminder(self, scene: Scene[R]) -> str:
        # In the pause before a round, its letters are still a secret.
        return "" if scene.game.ending or scene.now < scene.game.starts_at else self.status(scene)

    def status(self, scene: Scene[R]) -> str:
        """The letters and the clock of a round in play."""
        return dotted(f"**{self.form_label(scene.game)}**", time_left(scene))


def daily_summary(race: Race) -> tuple[str, str]:
    return tr("{progress} words", progress=progress(race)), bar(1 - len(race.missing) / len(race.words.board))
