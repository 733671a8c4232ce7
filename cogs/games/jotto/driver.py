"""How the live rounds run a duel: beside the channel's race, hearing only the player whose turn it is."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from cogs.games.jotto.computer import computer_for
from cogs.rounds.driver import TurnDriver, Verdicts
from cogs.ui.reasons import explain, mark, sentence
from cogs.ui.scene import Scene
from cogs.ui.text import in_capitals
from db.rounds import RoundRecord
from engine.errors import InputError
from engine.game import Act, Ending, Refused
from engine.games.jotto.clues import Clue
from engine.games.jotto.duel import Duel, Side
from engine.games.jotto.refusals import why_invalid
from engine.messages import tr, trn
from engine.reading import lone_word


@dataclass(frozen=True, slots=True)
class Found:
    """The verdict on a guess that is the secret. Its count alone would not tell it from an anagram."""

    word: str


class DuelDriver(TurnDriver[Duel]):
    def play(self, game: Duel, act: Act, words: Sequence[str], rng: random.Random) -> Verdicts:
        side = game.to_move
        verdict = game.guess(act, words[0], computer_for(game), rng)
        return [Found(verdict.guess) if isinstance(verdict, Clue) and side.found else verdict]

    def hear(self, game: Duel, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        is_listening = max(game.moved_at, record.listens_from) <= act.at < self.listens_until(game, record)
        if not is_listening or game.to_move.player != act.player:
            return []
        word = lone_word(text, game.lexicon.alphabet)
        if not word or _is_chat(game, word, in_server=bool(record.guild_id)):
            return []
        return self.play(game, act, [word], rng)

    def may_hear(self, game: Duel, text: str) -> bool:
        return bool(lone_word(text, game.lexicon.alphabet))

    def answer(self, scene: Scene[Duel], verdicts: Verdicts) -> str:
        match verdicts[0]:
            case Found(word):
                return tr("🎯 Jotto! **{word}** is the secret word.", word=in_capitals(scene.game, word))
            case Clue(guess, count) if count == len(guess):
                text = tr(
                    "{word} has all {count} letters, but the secret is an anagram of it.",
                    word=in_capitals(scene.game, guess),
                    count=count,
                )
            case Clue(guess, count):
                text = trn(
                    "{word} shares {count} letter with the secret.",
                    "{word} shares {count} letters with the secret.",
                    count,
                    word=in_capitals(scene.game, guess),
                )
            case Refused() as refused:
                text = sentence(explain(refused, scene.game))
        return f"{mark(verdicts[0])} {text}"

    def form_label(self, game: Duel) -> str:
        return tr("A word of {size} different letters", size=game.puzzle.size)

    def seat(self, game: Duel, act: Act) -> None:
        game.seat(act)

    def is_playing(self, game: Duel, player: int) -> bool:
        """A challenge that a player hasn't accepted isn't theirs yet."""
        first, second = game.sides
        return player == first.player or (player == second.player and game.is_accepted)

    def check_player(self, game: Duel, player: int) -> None:
        side_of(game, player)

    def listens_until(self, game: Duel, record: RoundRecord) -> int:
        """In a server, only briefly after each move. A DM has no chat to mistake, so there to the end."""
        return game.listens_until if record.guild_id else game.deadline

    def follows_chat(self, game: Duel) -> bool:
        """A duel that timed out after a day is shown again only if that made a friend the winner."""
        return game.ending is not Ending.TIME_UP or game.outcome().contested

    def why_in_the_way(self, game: Duel, link: str) -> str:
        if game.is_accepted:
            return tr("You have a duel here already. Finish it, or use `/jotto resign`. {link}", link=link)
        return tr("You have a challenge open here. `/jotto resign` withdraws it. {link}", link=link)


def _is_chat(duel: Duel, word: str, *, in_server: bool) -> bool:
    """Whether a typed word is talk, and so costs no turn. The secret never is, even if it is a remark.

    In a DM there is nobody else to talk to, so there any remark is played if it is a valid guess.
    """
    if word == duel.facing(duel.to_move).secret:
        return False
    is_remark = word in duel.lexicon.remarks
    if in_server:
        return is_remark or len(word) != duel.puzzle.size
    return is_remark and why_invalid(word, duel.lexicon, duel.puzzle.size) is not None


def side_of(duel: Duel, player: int) -> Side:
    if side := duel.side_of(player):
        return side
    raise InputError(tr("This duel is someone else's. Start your own with `/jotto start`."))
