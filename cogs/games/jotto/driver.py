"""How the live rounds run a duel: beside the channel's race, hearing only the player whose turn it is."""

import random
from collections.abc import Sequence

from cogs.rounds.driver import Driver, Verdicts
from cogs.ui.reasons import explain, mark, sentence
from cogs.ui.scene import Scene
from data.jotto import load_computer
from db.rounds import RoundRecord
from engine.errors import InputError
from engine.game import Act, Ending, Refused
from engine.games.jotto.clues import Clue
from engine.games.jotto.duel import Duel, Side
from engine.messages import tr, trn
from engine.reading import lone_word


class DuelDriver(Driver[Duel]):
    holds_channel, most_words = False, 1

    def play(self, game: Duel, act: Act, words: Sequence[str], rng: random.Random) -> Verdicts:
        return [game.guess(act, words[0], load_computer(), rng)]

    def hear(self, game: Duel, record: RoundRecord, act: Act, text: str, rng: random.Random) -> Verdicts:
        is_awaited = max(game.moved_at, record.listens_from) <= act.at < self.listens_until(game, record)
        if is_awaited and game.to_move.player == act.player and (word := lone_word(text)):
            return self.play(game, act, [word], rng)
        return []

    def answer(self, scene: Scene[Duel], verdicts: Verdicts) -> str:
        match verdicts[0]:
            case Clue(guess, count):
                text = trn(
                    "{word} shares {count} letter with the secret.",
                    "{word} shares {count} letters with the secret.",
                    count,
                    word=guess.upper(),
                )
            case Refused() as refused:
                text = sentence(explain(refused, scene.game))
        return f"{mark(verdicts[0])} {text}"

    def form_label(self, game: Duel) -> str:
        return tr("A word of 4 different letters")

    def seat(self, game: Duel, act: Act) -> None:
        game.seat(act)

    def is_playing(self, game: Duel, player: int) -> bool:
        """A challenge that a player hasn't accepted isn't theirs yet."""
        first, second = game.sides
        return player == first.player or (player == second.player and game.is_accepted)

    def check_player(self, game: Duel, player: int) -> None:
        side_of(game, player)

    def listens_until(self, game: Duel, record: RoundRecord) -> int:
        """A DM has no chat to mistake for a guess, so there a duel listens to the end."""
        return game.listens_until if record.guild_id or game.awaits_report else game.deadline

    def ticks(self, game: Duel) -> bool:
        return False

    def follows_chat(self, game: Duel) -> bool:
        return game.ending is not Ending.TIME_UP  # a day later, a lapse is no news

    def why_in_the_way(self, game: Duel, link: str) -> str:
        if game.is_accepted:
            return tr("You have a duel here already: {link}. Finish it, or use `/jotto resign`.", link=link)
        return tr("You have a challenge open here: {link}. `/jotto resign` withdraws it.", link=link)


def side_of(duel: Duel, player: int) -> Side:
    if side := duel.side_of(player):
        return side
    raise InputError(tr("This duel is someone else's. Start your own with `/jotto start`."))
