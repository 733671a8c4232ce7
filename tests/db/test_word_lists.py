import asyncio

import pytest

from cogs.words.editor import ListEditor
from data.wordfile import MAX_WORDS
from db import word_imports, word_lists
from db.stored_list import StoredList
from db.word_edits import Addition, Undone
from db.word_lists import ALLOWED, DENIED, MAX_ALLOWED_OR_DENIED, MAX_LISTS
from engine.errors import InputError
from engine.lexicon import NO_SERVER_WORDS
from engine.server_words import ServerWords
from tests.db.samples import AWAY, HOME


class InlineWorker:
    """Runs each job at once. Before the first, it lets `meanwhile` change the database."""

    def __init__(self, meanwhile=None):
        self._meanwhile = meanwhile

    async def run(self, job, *, input_size):
        if meanwhile := self._meanwhile:
            self._meanwhile = None
            await meanwhile
        return job()


@pytest.fixture
def editor(database):
    return ListEditor(database, InlineWorker())


async def test_a_list_grows_and_shrinks_and_goes_when_empty(database, editor):
    await editor.add(HOME, "week 1", StoredList("river planet"))
    addition = await editor.add(HOME, "week 1", StoredList("river delta"))
    assert addition == Addition(1, 0, 3)
    assert await editor.remove(HOME, "week 1", ["planet", "absent"]) == ["planet"]
    assert (await database.read(word_lists.find, HOME, "week 1")).words == "delta river"
    assert await database.read(word_lists.sizes, HOME) == {"week 1": 2}
    await editor.remove(HOME, "week 1", ["delta", "river"])
    assert await database.read(word_lists.sizes, HOME) == {}


async def test_denying_an_allowed_word_moves_it_in_that_server_alone(database, editor):
    await editor.add(HOME, ALLOWED, StoredList("yeet plate"))
    await editor.add(HOME, DENIED, StoredList("plate"))
    await editor.add(HOME, "rivers", StoredList("delta"))
    server_words = ServerWords(frozenset({"yeet"}), frozenset({"plate"}), frozenset({"delta"}))
    assert await database.read(word_lists.server_words, HOME, "rivers") == server_words
    assert await database.read(word_lists.server_words, AWAY) == NO_SERVER_WORDS
    with pytest.raises(InputError, match="no word list of that name"):
        await database.read(word_lists.server_words, AWAY, "rivers")


@pytest.mark.parametrize(("name", "most"), [(DENIED, MAX_ALLOWED_OR_DENIED), ("big", MAX_WORDS)])
async def test_a_word_too_many_changes_nothing(database, editor, name, most):
    await editor.add(HOME, ALLOWED, StoredList("extra"))
    await editor.add(HOME, name, StoredList(" ".join(f"w{number}" for number in range(most))))
    with pytest.raises(InputError, match=f"can hold {most:,}"):
        await editor.add(HOME, name, StoredList("extra"))
    assert await database.read(word_lists.sizes, HOME) == {ALLOWED: 1, name: most}


async def test_a_server_has_only_so_many_lists(database, editor):
    for name in (*map(str, range(MAX_LISTS)), ALLOWED):
        await editor.add(HOME, name, StoredList("river"))
    with pytest.raises(InputError, match=f"can have {MAX_LISTS} lists"):
        await editor.add(HOME, "one more", StoredList("river"))
    assert (await editor.add(HOME, "0", StoredList("delta"))).size == 2


def test_a_name_keeps_only_letters_digits_and_single_spaces():
    assert word_lists.tidy_name("  Week_3: ../Éte!! ") == "week 3 éte"
    assert word_lists.tidy_name("a" * 29 + " b") == "a" * 29


async def test_a_long_list_is_kept_ready_until_it_changes(database, editor):
    words = [f"word{number}" for number in range(12_000)]
    await editor.add(HOME, "big", StoredList(" ".join(words)))
    assert (await database.read(word_lists.find, HOME, "big")).words == " ".join(sorted(words))
    assert await database.read(word_lists.first_words, HOME, "big", 2) == ["word0", "word1"]
    server_words = await database.read(word_lists.server_words, HOME, "big")
    assert (
        server_words.listed == set(words)
        and await database.read(word_lists.server_words, HOME, "big") is server_words
    )
    await editor.remove(HOME, "big", ["word7"])
    assert (await database.read(word_lists.server_words, HOME, "big")).listed == set(words) - {"word7"}


async def test_only_a_servers_latest_imports_can_be_undone_and_only_there(database, editor):
    for number in range(word_imports.MAX_UNDOABLE_IMPORTS + 1):
        await editor.import_words(number, HOME, "week 1", StoredList(f"word{number}"), 0)
    assert await editor.undo_import(0, HOME, 0) is None
    assert await editor.undo_import(1, AWAY, 0) is None
    assert await editor.undo_import(1, HOME, 0) == Undone("week 1", 1, 0)
    assert await editor.undo_import(2, HOME, word_imports.KEPT_FOR + 1) is None


async def test_an_edit_is_done_again_if_its_list_changed_meanwhile(database, editor):
    await editor.add(HOME, "week 1", StoredList("lamp"))
    slow = ListEditor(database, InlineWorker(editor.add(HOME, "week 1", StoredList("delta river"))))
    assert await slow.import_words(1, HOME, "week 1", StoredList("planet river"), 0) == Addition(1, 0, 4)
    await editor.undo_import(1, HOME, 0)
    assert (await database.read(word_lists.find, HOME, "week 1")).words == "delta lamp river"


async def test_a_word_that_is_allowed_and_denied_at_once_ends_on_one_list(database, editor):
    slow = ListEditor(database, InlineWorker(editor.add(HOME, DENIED, StoredList("lamp"))))
    assert await slow.add(HOME, ALLOWED, StoredList("lamp")) == Addition(1, 1, 1)
    assert await database.read(word_lists.sizes, HOME) == {ALLOWED: 1}


async def test_two_presses_of_undo_at_once_undo_once(database, editor):
    await editor.import_words(1, HOME, "week 1", StoredList("lamp"), 0)
    slow = ListEditor(database, InlineWorker(editor.undo_import(1, HOME, 0)))
    assert await slow.undo_import(1, HOME, 0) is None


async def test_the_copy_of_a_removed_list_has_a_word_that_was_added_meanwhile(database, editor):
    await editor.add(HOME, "week 1", StoredList("lamp"))
    slow = ListEditor(database, InlineWorker(editor.add(HOME, "week 1", StoredList("river"))))
    count, (copy,) = await slow.remove_list(HOME, "week 1")
    assert (count, copy.decode().split()[1:]) == (2, ["lamp,lamp,,,", "river,river,,,"])
    assert await database.read(word_lists.sizes, HOME) == {}


async def test_many_edits_at_once_all_count(database, editor):
    await asyncio.gather(*(editor.add(HOME, "week 1", StoredList(f"word{number}")) for number in range(8)))
    assert await database.read(word_lists.sizes, HOME) == {"week 1": 8}


async def test_a_refused_column_leaves_the_earlier_choice_in_place(database, editor):
    await editor.import_words(1, HOME, DENIED, StoredList("lamp"), 0)
    with pytest.raises(InputError, match="can hold"):
        await editor.import_words(
            1, HOME, DENIED, StoredList(" ".join(map(str, range(MAX_ALLOWED_OR_DENIED + 1)))), 0
        )
    assert await editor.undo_import(1, HOME, 0) == Undone(DENIED, 1, 0)
