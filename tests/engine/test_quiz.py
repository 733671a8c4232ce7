import random

import pytest

from data.lists import load_lexicon
from engine.game import Ending, Reason
from engine.quiz.game import Judged, Quiz, QuizReason
from engine.quiz.puzzles import QuizPuzzle, draw_questions
from engine.spellings import Entry
from tests.games import ANN, START, by


def new_quiz(*entries, language="en", accents=False, seed=0):
    lexicon = load_lexicon(language)
    entries = [Entry(each) if isinstance(each, str) else each for each in entries]
    questions = draw_questions(
        entries, 50, lexicon, random.Random(seed), lambda _: (), lambda entry: entry.meaning
    )
    puzzle = QuizPuzzle(title="", questions=questions, alphabet=lexicon.alphabet, needs_accents=accents)
    return Quiz(puzzle, load_lexicon(), START)


@pytest.mark.parametrize(
    ("entries", "language", "accents", "typed", "judged"),
    [
        (["listen"], "en", False, " LISTEN! ", Judged.RIGHT),
        (["listen"], "en", False, "silent", Judged.OTHER_WORD),
        (["listen"], "en", False, "litsen", Judged.WRONG),
        (["listen"], "en", False, "listens", Judged.WRONG),
        (["listen"], "en", False, "silent listen", Judged.WRONG),
        (["conversation", "conservation"], "en", False, "conservation", Judged.OTHER_WORD),
        (["Paris"], "en", True, "paris", Judged.RIGHT),
        (["élève"], "fr", False, "élevé", Judged.RIGHT),
        (["élève"], "fr", True, "élevé", Judged.WRONG),
        (["élève"], "fr", True, "e\u0301le\u0300ve", Judged.RIGHT),
        (["eleve"], "fr", True, "élève", Judged.RIGHT),
        (["côte", "côté"], "fr", True, "côté", Judged.OTHER_WORD),
        (["côte", "cote"], "fr", True, "coté", Judged.WRONG),
        (["cœur"], "fr", True, "coeur", Judged.RIGHT),
        ([Entry("école", "l'")], "fr", True, "l’école", Judged.RIGHT),
        ([Entry("école", "l'")], "fr", True, "école", Judged.RIGHT),
        (["chat"], "fr", False, "le chat", Judged.RIGHT),
        ([Entry("chat", "le")], "fr", False, "chate chats chat", Judged.WRONG),
        (["Straße"], "en", True, "strasse", Judged.RIGHT),
        (["niño"], "es", False, "nino", Judged.WRONG),
    ],
)
def test_only_the_listed_word_is_right(entries, language, accents, typed, judged):
    quiz = new_quiz(*entries, language=language, accents=accents)
    assert quiz.answer(by(ANN), typed).answers[-1].judged is judged


def test_two_wrong_spellings_close_a_word_and_an_anagram_costs_nothing():
    quiz = new_quiz("listen", "garden")
    for typed in ("silent", "lissen", "tinsel", "enlist"):
        quiz.answer(by(ANN), typed)
    assert quiz.done == 0
    assert quiz.answer(by(ANN), "lisen").is_missed and quiz.done == 1


def test_an_answer_that_is_sent_twice_counts_once():
    quiz = new_quiz("listen", "garden")
    for typed in ("lissen", "listen"):
        quiz.answer(by(ANN), typed)
        assert quiz.answer(by(ANN), typed.title()).reason is QuizReason.TRIED_ALREADY
    assert quiz.skip(by(ANN), 1).reason is QuizReason.WORD_CLOSED and len(quiz.moves) == 2


def test_an_anagram_is_stored_once_whatever_its_accents():
    quiz = new_quiz("auction")
    for typed in ("caution", "cáution", "càutíon"):
        quiz.answer(by(ANN), typed)
    assert len(quiz.moves) == 1


def test_a_quiz_is_restored_from_its_moves_and_gives_no_points():
    quiz = new_quiz(Entry("niño", "el", "boy"), "casa", language="es")
    quiz.answer(by(ANN), "niño")
    quiz.skip(by(ANN), 2)
    again = Quiz.restore(quiz.puzzle.dump(), quiz.lexicon, START, quiz.moves)
    assert (again.puzzle, again.marks, again.ending) == (quiz.puzzle, quiz.marks, Ending.COMPLETED)
    assert again.answer(by(ANN), "casa").reason is Reason.OVER and not again.outcome().results


@pytest.mark.parametrize("seed", range(10))
def test_no_scramble_spells_a_word_or_something_rude(lexicon, seed):
    quiz = new_quiz("quiet", "quite", "this", "conversation", "conservation", "zzz", seed=seed)
    *questions, unscrambled = quiz.puzzle.questions
    assert unscrambled.letters == "zzz"
    for question in questions:
        assert sorted(question.letters) == sorted(question.entry.spelling)
        assert question.letters not in (question.entry.spelling, *question.others)
        assert not lexicon.hides_blocked(question.letters)
