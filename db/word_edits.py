"""Edits to a server's word lists, in three steps that keep the write transaction short.

1. `load` reads the lists that an edit concerns.
2. A pure function (`add`, `remove`, `import_words` or `undo_import`) works out their new text. This is the
   slow step. It needs no connection, so it can run in another process.
3. `store` writes the new text, unless the lists have changed since step 1. The caller then starts again.

An edit's `alphabet` decides which spellings are the same word: in English, denying sueño also denies sueno.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from db import word_imports, word_lists
from db.connection import Connection
from db.stored_list import StoredList
from db.word_imports import ImportRecord
from db.word_lists import MAX_ALLOWED_OR_DENIED, MAX_DETAILS_LENGTH, OPPOSITE
from engine.errors import InputError
from engine.letters import A_TO_Z, Alphabet
from engine.lexicon import MAX_WORDS
from engine.messages import number, tr
from engine.spellings import Entry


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

    lists: dict[str, StoredList]  # by name; a list that doesn't exist is empty
    record: ImportRecord | None = None  # of the scope's import, if that is stored and can be undone

    @property
    def characters(self) -> int:
        recorded = len(self.record.added) + self.record.replaced.characters if self.record else 0
        return sum(stored.characters for stored in self.lists.values()) + recorded


@dataclass(frozen=True, slots=True)
class Addition:
    """What adding words to a list changed, in numbers of words."""

    added: int  # were new to the list
    taken_from_opposite: int  # stopped being denied because they were allowed, or the reverse
    size: int  # are in the list now
    language: str = ""  # the list's language after the addition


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
    return State({name: await word_lists.find(connection, scope.guild_id, name) for name in names}, record)


async def store(connection: Connection, scope: Scope, before: State, after: State) -> bool:
    """Store an edit's result. Returns False, and changes nothing, if `before` is out of date."""
    await word_lists.lock(connection, scope.guild_id, before.lists)
    if await load(connection, scope) != before:
        return False
    for name, stored in after.lists.items():
        if stored != before.lists[name]:
            await word_lists.put(connection, scope.guild_id, name, stored)
    if scope.import_id is not None:
        await word_imports.put(connection, scope.import_id, scope.guild_id, after.record, scope.now)
    return True


def add(state: State, name: str, new: StoredList, alphabet: Alphabet) -> tuple[State, Addition]:
    """Add entries to a list. Allowing a word takes it off the denied list, and the reverse."""
    lists = dict(state.lists)
    _, addition = _add_to(lists, name, new, alphabet)
    return replace(state, lists=lists), addition


def remove(state: State, name: str, words: Collection[str], alphabet: Alphabet) -> tuple[State, list[str]]:
    """Take words off a list, and give those that were on it.

    A word that the list doesn't have in that very spelling takes off every spelling of its tiles.
    """
    stored, entries = state.lists[name], state.lists[name].entries()
    removed = [key for key in words if key in entries]
    removed += _spellings_of([word for word in words if word not in entries], entries, alphabet)
    kept = StoredList.of((entries[key] for key in entries.keys() - removed), stored.language)
    return replace(state, lists=state.lists | {name: kept}), sorted(set(removed))


def import_words(
    state: State, name: str, new: StoredList, alphabet: Alphabet, *, is_chosen: bool
) -> tuple[State, Addition]:
    """Add entries to a list, and record the change so that it can be undone.

    The list takes their language if that `is_chosen` and not guessed, or if they are most of its entries.

    If the import is already recorded, a manager is choosing another column of its file. The words of the
    earlier choice are then taken out first.
    """
    lists = dict(undo_import(state)[0].lists)
    record, addition = _add_to(lists, name, new, alphabet, is_chosen=is_chosen)
    return State(lists, record), addition


def undo_import(state: State) -> tuple[State, Undone | None]:
    """Reverse the recorded import. Gives None if there is no record, as after an earlier undo."""
    if not (record := state.record):
        return state, None
    lists, stored, restored = dict(state.lists), state.lists[record.name], 0
    entries = stored.entries()
    # An entry that has been removed since the import stays removed.
    still_there = set(map(A_TO_Z.fold, entries)) if record.replaced.words else set()
    for key in record.added.split():
        entries.pop(key, None)
    entries |= {key: old for key, old in record.replaced.entries().items() if A_TO_Z.fold(key) in still_there}
    language = stored.language if record.earlier_language is None else record.earlier_language
    lists[record.name] = StoredList.of(entries.values(), language)
    if record.taken_from_opposite:
        opposite = lists[OPPOSITE[record.name]]
        back = StoredList(record.taken_from_opposite).entries() | opposite.entries()
        lists[OPPOSITE[record.name]] = _checked(OPPOSITE[record.name], StoredList.of(back.values()))
        restored = len(back) - opposite.size
    return State(lists), Undone(record.name, stored.size - len(entries), restored)


def _add_to(
    lists: dict[str, StoredList], name: str, new: StoredList, alphabet: Alphabet, *, is_chosen: bool = False
) -> tuple[ImportRecord, Addition]:
    """Add entries to one of `lists`, in place. Gives what changed, and how many words did."""
    before, opposite = lists[name], OPPOSITE.get(name)
    entries, incoming = before.entries(), new.entries()
    if opposite:  # these two lists hold bare words, for every language
        incoming, new = {key: Entry(key) for key in incoming}, StoredList(new.words)
    added = [key for key in incoming if key not in entries]
    replaced = []
    for key, entry in incoming.items():
        twin = key if key in entries or opposite else _plain_twin(entry, entries, incoming, before, alphabet)
        old = entries.pop(twin, entry)
        entries[key] = Entry(entry.spelling, entry.article or old.article, entry.meaning or old.meaning)
        if entries[key] != old:
            replaced.append(old)
    is_most_of_list = 2 * len(incoming) >= len(entries)
    language = new.language if new.language and (is_chosen or is_most_of_list) else before.language
    after = lists[name] = _checked(name, StoredList.of(entries.values(), language))

    taken: list[str] = []
    if opposite:
        others = lists[opposite].entries()
        taken = _spellings_of(incoming, others, alphabet)
        lists[opposite] = StoredList.of(others[key] for key in others.keys() - taken)
    earlier_language = before.language if before.words and before.language != after.language else None
    record = ImportRecord(name, " ".join(added), " ".join(taken), StoredList.of(replaced), earlier_language)
    return record, Addition(max(0, after.size - before.size), len(taken), after.size, after.language)


def _plain_twin(
    entry: Entry,
    entries: Mapping[str, Entry],
    incoming: Collection[str],
    stored: StoredList,
    alphabet: Alphabet,
) -> str:
    """The key of the entry that a new one corrects, as garçon corrects garcon. Empty if there is none.

    Papá doesn't correct papa if both are being added, or if their meanings differ.
    """
    # A list with no language may be from an older release, which stored niño as nino.
    for key in (alphabet.fold(entry.spelling), "" if stored.language else A_TO_Z.fold(entry.spelling)):
        if key in entries and key not in incoming and len({entries[key].meaning, entry.meaning} - {""}) < 2:
            return key
    return ""


def _spellings_of(words: Collection[str], spellings: Collection[str], alphabet: Alphabet) -> list[str]:
    """Those of the spellings that have the same tiles as any of the words."""
    tiles = set(map(alphabet.fold, words))
    return [spelling for spelling in spellings if alphabet.fold(spelling) in tiles] if tiles else []


def _checked(name: str, stored: StoredList) -> StoredList:
    """The list, if it is within its limits. Otherwise raises InputError."""
    if stored.size > (limit := MAX_ALLOWED_OR_DENIED if name in OPPOSITE else MAX_WORDS):
        raise InputError(
            tr(
                "That would make {total} words, and that list can hold {most}. Nothing changed.",
                total=number(stored.size),
                most=number(limit),
            )
        )
    if len(stored.details) > MAX_DETAILS_LENGTH:
        raise InputError(
            tr(
                "A list's words and meanings can have {most} characters in all. Nothing changed.",
                most=number(MAX_DETAILS_LENGTH),
            )
        )
    return stored
