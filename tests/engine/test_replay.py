"""A game is its puzzle and its moves: replaying them restores it, whatever the lists have become."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.jotto import load_computer
from engine.game import Ending, Move
from engine.games.jotto.duel import Duel
from engine.games.twist.game import Twist
from engine.games.unscramble.game import Unscramble
from engine.lexicon import Lexicon, Words
from engine.server_words import ServerWords
from tests.games import ANN, BOB, START, by, new_duel, new_twist, new_unscramble, new_wheel

SERVER_WORDS = ServerWords(allowed=frozenset({"pnt"}), denied=frozenset({"pet"}))
GAMES = {
    "twist": lambda lexicon: new_twist(lexicon, server_words=SERVER_WORDS, number=2, rounds=3),
    "wheel": lambda lexicon: new_wheel(lexicon, server_words=SERVER_WORDS, shading=True, text="large"),
    "nine only": lambda lexicon: new_wheel(lexicon, type="nine"),
    "unscramble": lambda lexicon: new_unscramble(lexicon, server_words=SERVER_WORDS, seconds=10),
    "computer": lambda lexicon: new_duel(lexicon, level="easy", reused=True),
    "autoscore": lambda lexicon: new_duel(lexicon, level="expert", autoscore=True),
    "friend": lambda lexicon: new_duel(lexicon, "friend"),
    "hunt": lambda lexicon: new_duel(lexicon, "hunt"),
}


def choices(game, act, rng):
    """Things that a player might do next, rightly or wrongly."""
    if isinstance(game, Duel):
        word = rng.choice(["team", "fish", "book", *load_computer().common[:30]])
        return [
            lambda: game.guess(act, word, load_computer(), rng),
            lambda: game.report(act, len(game.sides[1].guesses), rng.randrange(5)),
        ]
    shared = [
        lambda: game.guess(act, rng.choice(game.words.board + game.words.bonus[:3])),
        lambda: [game.guess(act, word) for word in ("a", "pet", "zzz", "two words", "tnp")],
        lambda: game.shuffle(act, rng),
    ]
    if isinstance(game, Twist):
        aids = [lambda: game.cheat(act), lambda: game.hint(act, rng)]
        return [*shared * 3, *aids, lambda: game.carry({act.player: 5})]
    if isinstance(game, Unscramble):
        late = lambda: game.guess(act, game.turns[-2:][0].jumble.answer)  # noqa: E731
        return [*shared * 2, late, lambda: game.skip(act, len(game.turns))]
    aids = [lambda: game.hint(act, rng), lambda: game.rescramble(act, rng), lambda: game.toggle_shading(act)]
    return shared * 3 + aids


def state(game):
    """Everything that the game holds, and not only what it shows."""
    return {name: value for name, value in vars(game).items() if name != "lexicon"}


@pytest.mark.parametrize("kind", GAMES)
@settings(max_examples=15)
@given(seed=st.integers(0, 999), steps=st.integers(0, 80), ending=st.none() | st.sampled_from(Ending))
def test_replaying_the_moves_restores_any_game(lexicon, kind, seed, steps, ending):
    game, rng = GAMES[kind](lexicon), random.Random(seed)
    for step in range(steps):
        act = by(rng.choice((ANN, BOB)), step + rng.random() * 3, source=step)
        rng.choice(choices(game, act, rng))()
    if ending:
        game.end(by(ANN, steps), ending)

    restored = type(game).restore(game.puzzle.dump(), Lexicon([]), START, game.moves)
    assert state(restored) == state(game)
    assert restored.outcome() == game.outcome()


def test_a_restored_round_plays_on_with_its_own_words_and_knows_its_messages(lexicon):
    twist = new_twist(lexicon)
    twist.guess(by(ANN, source=77), "plate")
    restored = Twist.restore(twist.puzzle.dump(), Lexicon([]), START, twist.moves)
    assert restored.guess(by(BOB), "planet").points == 8
    assert (restored.scores, restored.source_ids) == ({ANN: 4, BOB: 8}, {77})


def test_a_puzzle_stored_without_the_optional_fields_still_opens():
    stored = '{"letters":"tnalpe","words":["pal planet","tepal",""],"seconds":60}'
    twist = Twist.restore(stored, Lexicon([]), START, [Move("find", "pal", ANN, START)])
    assert (twist.words, twist.scores) == (Words(("pal", "planet"), ("tepal",)), {ANN: 1})


@pytest.mark.parametrize("kind", ["twist", "wheel", "computer"])
def test_an_unknown_move_is_an_error_rather_than_skipped(lexicon, kind):
    with pytest.raises(ValueError, match="has no move 'castle'"):
        GAMES[kind](lexicon).apply(Move("castle", "", ANN, START))
