"""Edits to a server's word lists, in three steps that keep the write transaction short.

1. `load` reads the lists that an edit concerns.
2. A pure function (`add`, `remove`, `import_words` or `undo_import`) works out their new text. This is the
   slow step. It needs no connection, so it can run in another process.
3. `store` writes the new text, unless the lists have changed since step 1. The caller then starts again.

Words are passed as they are stored: as one string, with spaces between them.
"""

from dataclasses import dataclass, replace

from db import word_imports, word_lists
from db.connection import Connection
from db.word_imports import ImportRecord
from db.word_lists import MAX_ALLOWED_OR_DENIED, OPPOSITE, count_words
from engine.errors import InputError
from engine.lexicon import MAX_WORDS
from engine.messages import number, tr


@dataclass(frozen=True, slots=True)
class Scope:
    """What an edit concerns: one of a server's lists, one of its imports, or both."""

    guild_id: int
    name: str | None = None
    import_id: int | None = None
    now: int = 0  # needed only with an import, to date it and to tell whether it can still be undone


@dataclass(frozen=True, slots=True)
class State:
    """All that an edit may read or change."""

    lists: dict[str, str]  # each list's words, by name; a list that doesn't exist has none
    record: ImportRecord | None = None  # of the scope's import, if that is stored and can be undone

    @property
    def characters(self) -> int:
        return sum(map(len, self.lists.values())) + (len(self.record.added) if self.record else 0)


@dataclass(frozen=True, slots=True)
class Addition:
    """What adding words to a list changed, in numbers of words."""

    added: int  # were new to the list
    taken_from_opposite: int  # stopped being denied because they were allowed, or the reverse
    size: int  # are in the list now


@dataclass(frozen=True, slots=True)
class Undone:
    """What undoing an import changed, in numbers of words."""

    name: str
    removed: int
    restored: int  # were put back on the opposite list


async def load(connection: Connection, scope: Scope) -> State:
    """The scope's list and import. The allowed and denied lists are always loaded together."""
    record = None
    if scope.import_id is not None:
        record = await word_imports.find(connection, scope.import_id, scope.guild_id, scope.now)
    names = {name for name in (scope.name, record.name if record else None) if name is not None}
    names |= {OPPOSITE[name] for name in names if name in OPPOSITE}
    return State({name: await word_lists.text_of(connection, scope.guild_id, name) for name in names}, record)


async def store(connection: Connection, scope: Scope, before: State, after: State) -> bool:
    """Store an edit's result. Returns False, and changes nothing, if `before` is out of date."""
    await word_lists.lock(connection, scope.guild_id, before.lists)
    if await load(connection, scope) != before:
        return False
    for name, words in after.lists.items():
        if words != before.lists[name]:
            await word_lists.put(connection, scope.guild_id, name, words)
    if scope.import_id is not None:
        await word_imports.put(connection, scope.import_id, scope.guild_id, after.record, scope.now)
    return True


def add(state: State, name: str, words: str) -> tuple[State, Addition]:
    """Add words to a list. Allowing a word takes it off the denied list, and the reverse."""
    lists = dict(state.lists)
    _, addition = _add_to(lists, name, words)
    return replace(state, lists=lists), addition


def remove(state: State, name: str, words: str) -> tuple[State, list[str]]:
    """Take words off a list, and give those that were on it."""
    lists = dict(state.lists)
    removed = _remove_from(lists, name, words)
    return replace(state, lists=lists), removed


def import_words(state: State, name: str, words: str) -> tuple[State, Addition]:
    """Add words to a list, and record the change so that it can be undone.

    If the import is already recorded, a manager is choosing another column of its file. The words of the
    earlier choice are then taken out first.
    """
    lists = dict(undo_import(state)[0].lists)
    record, addition = _add_to(lists, name, words)
    return State(lists, record), addition


def undo_import(state: State) -> tuple[State, Undone | None]:
    """Reverse the recorded import. Gives None if there is no record, as after an earlier undo."""
    if not (record := state.record):
        return state, None
    lists, restored = dict(state.lists), 0
    removed = _remove_from(lists, record.name, record.added)
    if record.taken_from_opposite:
        restored = _add_to(lists, OPPOSITE[record.name], record.taken_from_opposite)[1].added
    return State(lists), Undone(record.name, len(removed), restored)


def _add_to(lists: dict[str, str], name: str, words: str) -> tuple[ImportRecord, Addition]:
    """Add words to one of `lists`, in place. Gives the words that moved, and their counts."""
    opposite, known = OPPOSITE.get(name), lists[name].split()
    added = sorted(set(words.split()).difference(known))
    if (size := len(known) + len(added)) > (limit := MAX_ALLOWED_OR_DENIED if opposite else MAX_WORDS):
        raise InputError(
            tr(
                "That would make {total} words, and that list can hold {most}. Nothing changed.",
                total=number(size),
                most=number(limit),
            )
        )
    lists[name] = " ".join(sorted(known + added))
    taken = " ".join(_remove_from(lists, opposite, words)) if opposite else ""
    return ImportRecord(name, " ".join(added), taken), Addition(len(added), count_words(taken), size)


def _remove_from(lists: dict[str, str], name: str, words: str) -> list[str]:
    """Take words off one of `lists`, in place. Gives those that were on it."""
    known, unwanted = lists[name].split(), set(words.split())
    lists[name] = " ".join([word for word in known if word not in unwanted])
    return [word for word in known if word in unwanted]
