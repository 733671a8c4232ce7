import pytest

from data.wordfile import MAX_WORDS
from db import word_lists
from db.word_lists import ALLOWED, DENIED, MOST_LISTS, MOST_RULINGS
from engine.errors import InputError
from engine.lexicon import NO_HOUSE_WORDS, HouseWords
from tests.db.samples import AWAY, HOME


async def test_a_list_grows_and_shrinks_and_goes_when_empty(database):
    assert await database.write(word_lists.add, HOME, "week 1", ["river", "planet"]) == 2
    assert await database.write(word_lists.add, HOME, "week 1", ["river", "delta"]) == 1
    assert await database.write(word_lists.remove, HOME, ["week 1"], ["planet", "absent"]) == 1
    assert await database.read(word_lists.words_of, HOME, "week 1") == ["delta", "river"]
    assert await database.read(word_lists.sizes, HOME) == {"week 1": 2}
    await database.write(word_lists.remove, HOME, ["week 1"], ["delta", "river"])
    assert await database.read(word_lists.sizes, HOME) == {}


async def test_the_latest_ruling_on_a_word_stands_in_that_server_alone(database):
    await database.write(word_lists.add, HOME, ALLOWED, ["yeet", "plate"])
    await database.write(word_lists.add, HOME, DENIED, ["plate"])
    await database.write(word_lists.add, HOME, "rivers", ["delta"])
    house = HouseWords(frozenset({"yeet"}), frozenset({"plate"}), frozenset({"delta"}))
    assert await database.read(word_lists.house_words, HOME, "rivers") == house
    assert await database.read(word_lists.house_words, AWAY) == NO_HOUSE_WORDS
    with pytest.raises(InputError, match="no word list of that name"):
        await database.read(word_lists.house_words, AWAY, "rivers")


@pytest.mark.parametrize(("name", "most"), [(DENIED, MOST_RULINGS), ("big", MAX_WORDS)])
async def test_a_word_too_many_changes_nothing(database, name, most):
    await database.write(word_lists.add, HOME, ALLOWED, ["extra"])
    await database.write(word_lists.add, HOME, name, [f"w{number}" for number in range(most)])
    with pytest.raises(InputError, match=f"can hold {most:,}"):
        await database.write(word_lists.add, HOME, name, ["extra"])
    assert await database.read(word_lists.sizes, HOME) == {ALLOWED: 1, name: most}


async def test_a_server_has_only_so_many_lists(database):
    for name in (*map(str, range(MOST_LISTS)), ALLOWED):
        await database.write(word_lists.add, HOME, name, ["river"])
    with pytest.raises(InputError, match=f"can have {MOST_LISTS} lists"):
        await database.write(word_lists.add, HOME, "one more", ["river"])
    assert await database.write(word_lists.add, HOME, "0", ["delta"]) == 1


def test_a_name_keeps_only_letters_digits_and_single_spaces():
    assert word_lists.tidy_name("  Week_3: ../Éte!! ") == "week 3 éte"
    assert word_lists.tidy_name("a" * 29 + " b") == "a" * 29
