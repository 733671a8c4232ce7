import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import MAX_SCORELESS_MOVES, Reason
from engine.games.twist.racks import random_rack
from engine.letters import A_TO_Z
from engine.reading import MAX_MESSAGE_LENGTH, guesses_in, talk_in, words_in
from tests.games import ANN, BOB, START, by, new_twist, play


@pytest.mark.parametrize(
    ("message", "guesses"),
    [
        ("Plate", "plate"),
        ("petal.", "petal"),
        ("“pleat”", "pleat"),
        ("  PLANT!!\n", "plant"),
        ("**plane** ||panel||", "plane panel"),
        ("_plate_", "plate"),
        ("pâté", "pate"),
        ("panel plane", "panel plane"),
        ("pal, pan,pen\npet", "pal pan pen pet"),
        ("1. plate", "plate"),
        ("<@123> plate 🎉 :tada: <:yay:456> ™", "plate"),
        ("plank", "plank"),
        ("pan pen ten net tan plant pants", "pan pen ten net tan plant pants"),
        ("plate maybe", "plate"),
        ("a plant", "plant"),
        ("...plate", "plate"),
        ("~~plate~~", "plate"),
        ("> plate", "plate"),
        ("pal " * 12, "pal " * 12),
    ],
)
def test_guesses_are_read_however_they_are_typed(message, guesses):
    assert guesses_in(message, "planet", A_TO_Z) == guesses.split()


@pytest.mark.parametrize(
    "message",
    [
        "what a nice plant",
        "pal's here",
        "pal’s here",
        "plate https://example.org",
        "planet.com",
        "@everyone",
        "привет",
        "l8r",
        "🎉",
        "",
        *("zebra", "lol", "hi all", "good luck", "wait what", "thank you", "at", "plank plans"),
        *("!plate", "?plant", ".pal", ";;plan", "t!plate", "$ten", "-pet", "/plane"),
        "plate" + "!" * MAX_MESSAGE_LENGTH,
    ],
)
def test_chat_holds_no_guess(message):
    assert guesses_in(message, "planet", A_TO_Z) == []


def test_a_deliberate_guess_is_never_taken_for_chat():
    assert words_in("What a nice plant", A_TO_Z) == ["what", "a", "nice", "plant"]


@given(st.text())
def test_any_message_gives_only_plain_lower_case_words(message):
    assert all(A_TO_Z.is_plain(word) and word.islower() for word in guesses_in(message, "planet", A_TO_Z))


CHAT = (Path(__file__).parent / "chat.txt").read_text().splitlines()


def test_ordinary_chat_rests_nobody_and_seldom_gets_a_cross(lexicon):
    """One player says it all, a line a second, which is faster than anyone chats."""
    rng, crosses, racks = random.Random(1), 0, 60
    assert len(set(CHAT)) >= 300
    for number in range(racks):
        race = new_twist(lexicon, random_rack(6 + number % 3, lexicon, rng).letters, seconds=600)
        for second, line in enumerate(CHAT):
            guesses = guesses_in(line, race.letters, A_TO_Z)
            talk = talk_in(line, guesses, lexicon)
            verdicts = [race.guess(by(ANN, second), word) for word in guesses if word not in talk]
            assert not race.rests.resting(START + second * 1000)
            crosses += any(getattr(verdict, "reason", Reason.TAKEN) != Reason.TAKEN for verdict in verdicts)
        assert len(race.moves) < len(CHAT) / 8
    assert crosses < 0.003 * racks * len(CHAT)


@pytest.mark.parametrize(
    ("message", "talk"),
    [
        ("nice", "nice"),
        ("well done", "well done"),
        ("plan it", "plan it"),
        ("plank", ""),
        ("plan tnp", ""),
        ("ok plan tnp", "ok plan"),
    ],
)
def test_remarks_and_sentences_are_talk_and_slips_and_lists_are_not(lexicon, message, talk):
    assert talk_in(message, guesses_in(message, "planet", A_TO_Z), lexicon) == set(talk.split())


def test_only_words_that_the_tiles_make_lead_to_a_rest(lexicon):
    race = new_twist(lexicon)
    play(race, ANN, "plank plans pants zebra at lol plaza plane " * 3)
    assert race.guess(by(ANN, 2), "plant").points == 4
    play(race, ANN, "tnp tnl tna tne tpl tpa tpe tla", 3)
    assert race.guess(by(ANN, 4), "planet").reason is Reason.RESTING


def test_a_slip_is_named_only_where_that_is_safe(lexicon):
    assert new_twist(lexicon).guess(by(ANN), "plank").word == "plank"
    assert new_twist(lexicon, "shirts").guess(by(ANN), "shite").word == ""


def test_repeating_found_words_stores_each_once(lexicon):
    race = new_twist(lexicon)
    for _ in range(50):
        play(race, ANN, "pal pan pen pet")
    assert len(race.moves) == 8


def test_a_player_has_a_limited_number_of_moves_that_find_nothing(lexicon):
    race = new_twist(lexicon)
    verdicts = play(race, ANN, "plank " * (MAX_SCORELESS_MOVES + 50))
    assert len(race.moves) == MAX_SCORELESS_MOVES
    assert verdicts[-1].reason is race.feed[-1].reason is Reason.TOO_MANY_MOVES
    assert race.guess(by(BOB), "plant").points == 4
