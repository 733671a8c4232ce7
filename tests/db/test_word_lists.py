import pytest

from data.wordfile import MAX_WORDS
from db import word_imports, word_lists
from db.word_lists import ALLOWED, DENIED, MAX_ALLOWED_OR_DENIED, MAX_LISTS, Addition
from engine.errors import InputError
from engine.lexicon import NO_SERVER_WORDS, ServerWords
from tests.db.samples import AWAY, HOME


async def test_a_list_grows_and_shrinks_and_goes_when_empty(database):
    await database.write(word_lists.add, HOME, "week 1", ["river", "planet"])
    addition = await database.write(word_lists.add, HOME, "week 1", ["river", "delta", "delta"])
    assert addition == Addition(["delta"], [], 3)
    assert await database.write(word_lists.remove, HOME, "week 1", ["planet", "absent"]) == ["planet"]
    assert await database.read(word_lists.words_of, HOME, "week 1") == ["delta", "river"]
    assert await database.read(word_lists.sizes, HOME) == {"week 1": 2}
    await database.write(word_lists.remove, HOME, "week 1", ["delta", "river"])
    assert await database.read(word_lists.sizes, HOME) == {}


async def test_the_latest_ruling_on_a_word_stands_in_that_server_alone(database):
    await database.write(word_lists.add, HOME, ALLOWED, ["yeet", "plate"])
    await database.write(word_lists.add, HOME, DENIED, ["plate"])
    await database.write(word_lists.add, HOME, "rivers", ["delta"])
    server_words = ServerWords(frozenset({"yeet"}), frozenset({"plate"}), frozenset({"delta"}))
    assert await database.read(word_lists.server_words, HOME, "rivers") == server_words
    assert await database.read(word_lists.server_words, AWAY) == NO_SERVER_WORDS
    with pytest.raises(InputError, match="no word list of that name"):
        await database.read(word_lists.server_words, AWAY, "rivers")


@pytest.mark.parametrize(("name", "most"), [(DENIED, MAX_ALLOWED_OR_DENIED), ("big", MAX_WORDS)])
async def test_a_word_too_many_changes_nothing(database, name, most):
    await database.write(word_lists.add, HOME, ALLOWED, ["extra"])
    await database.write(word_lists.add, HOME, name, [f"w{number}" for number in range(most)])
    with pytest.raises(InputError, match=f"can hold {most:,}"):
        await database.write(word_lists.add, HOME, name, ["extra"])
    assert await database.read(word_lists.sizes, HOME) == {ALLOWED: 1, name: most}


async def test_a_server_has_only_so_many_lists(database):
    for name in (*map(str, range(MAX_LISTS)), ALLOWED):
        await database.write(word_lists.add, HOME, name, ["river"])
    with pytest.raises(InputError, match=f"can have {MAX_LISTS} lists"):
        await database.write(word_lists.add, HOME, "one more", ["river"])
    assert (await database.write(word_lists.add, HOME, "0", ["delta"])).size == 2


def test_a_name_keeps_only_letters_digits_and_single_spaces():
    assert word_lists.tidy_name("  Week_3: ../Éte!! ") == "week 3 éte"
    assert word_lists.tidy_name("a" * 29 + " b") == "a" * 29


async def test_a_long_list_is_kept_ready_until_it_changes(database):
    words = [f"word{number}" for number in range(12_000)]
    await database.write(word_lists.add, HOME, "big", words)
    assert await database.read(word_lists.words_of, HOME, "big") == sorted(words)
    assert await database.read(word_lists.first_words, HOME, "big", 2) == ["word0", "word1"]
    server_words = await database.read(word_lists.server_words, HOME, "big")
    assert (
        server_words.listed == set(words)
        and await database.read(word_lists.server_words, HOME, "big") is server_words
    )
    await database.write(word_lists.remove, HOME, "big", ["word7"])
    assert (await database.read(word_lists.server_words, HOME, "big")).listed == set(words) - {"word7"}


async def test_only_a_servers_latest_imports_can_be_undone_and_only_there(database):
    for number in range(word_imports.MAX_UNDOABLE_IMPORTS + 1):
        await database.write(word_imports.add, number, HOME, "week 1", [f"word{number}"], 0)
    assert await database.write(word_imports.undo, 0, HOME, 0) is None
    assert await database.write(word_imports.undo, 1, AWAY, 0) is None
    assert await database.write(word_imports.undo, 1, HOME, 0) == word_imports.Undone("week 1", 1, 0)
    assert await database.write(word_imports.undo, 2, HOME, word_imports.KEPT_FOR + 1) is None
