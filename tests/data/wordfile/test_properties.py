import csv
import io
import json
import random
from contextlib import suppress
from functools import cache
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.wordfile import (
    ALL_COLUMNS,
    AmbiguousColumns,
    WordFile,
)
from data.wordfile.collector import Collector
from engine.errors import InputError
from tests.data.wordfile.files import BLOCKED, document, read, workbook


@cache
def board_words(lexicon, length):
    return sorted(word for word in lexicon.board if len(word) == length)


@given(
    st.dictionaries(
        st.text("abcdeinst", min_size=3, max_size=9), st.text('ab ,;:-"\t\n|#', max_size=12), min_size=1
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_headed_table_reads_back_whatever_is_beside_the_words(lists, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([("word", "list"), *lists.items()])
    assert read(text.getvalue()).words == tuple(sorted(lists))


PIECES = ["cat", "Dog", "word", "list", "zog", "Total", "é", "1", "===", *'\n\n\n,,;\t|" :-#.']


@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_file_gives_playable_words_or_a_refusal(content):
    with suppress(InputError):
        words = read(content).words
        assert list(words) == sorted(set(words) - BLOCKED)
        assert all(3 <= len(word) <= 15 and set(word) <= set(ascii_lowercase) for word in words)


def as_csv(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_markdown(rows):
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


TEXT_WRITERS = [
    *(lambda rows, separator=separator: as_csv(rows, separator) for separator in ",;\t"),
    *(
        lambda rows, gap=gap: "\n".join(gap.join(row) for row in rows)
        for gap in (", ", " ", "   ", " - ", ": ")
    ),
    as_markdown,
]
WRITERS = [
    *TEXT_WRITERS,
    lambda rows: json.dumps(rows, indent=1),
    lambda rows: json.dumps(
        [dict(zip(["word", "note", "b", "c", "d", "e"], row, strict=False)) for row in rows]
    ),
    lambda rows: "{" + ", ".join(f"{json.dumps(row[0])}: {json.dumps(row[1:])}" for row in rows) + "}",
]


def untidy_rows(rng, fresh):
    """Rows of any shape, whose cells are words, phrases, labels or nothing."""
    cells = [
        *[fresh] * 8,
        lambda: fresh().title(),
        lambda: f"{rng.randint(1, 9)}. {fresh()}",
        lambda: f"{fresh()} {fresh()}",
        lambda: f"{fresh()} ({fresh()})",
        lambda: f"a {fresh()}, {fresh()}",
        lambda: f"Week 1: {fresh()}, {fresh()}",
        lambda: rng.choice(["", "", "Word", "word", "meaning", "noun", "Week 2", "7", "---", "# x", "Total"]),
    ]
    width, is_ragged = rng.randint(1, 5), rng.random() < 0.5
    return [
        [rng.choice(cells)() for _ in range(rng.randint(1, width) if is_ragged else width)]
        for _ in range(rng.randint(1, 6))
    ]


def accounted_for(content, column=None):
    """All the text that a reader took or reported, following up each column that it names."""
    try:
        result = read(content, column=column)
    except AmbiguousColumns:
        return accounted_for(content, ALL_COLUMNS)
    texts = [*map(" ".join, result.entries), *(skipped.text for skipped in result.skipped)]
    for number in {
        skipped.reason.split()[3] for skipped in result.skipped if "all of column" in skipped.reason
    }:
        other = read(content, column=number)
        texts += [*map(" ".join, other.entries), *(skipped.text for skipped in other.skipped)]
    return " ".join(texts).lower()


@pytest.mark.parametrize("seed", range(8))
def test_every_word_is_taken_or_reported(seed, lexicon, monkeypatch):
    # Reports in full, and even of a file that has nothing to take.
    monkeypatch.setattr("data.wordfile.checker.Checker.excerpt", lambda _, text: text)
    monkeypatch.setattr(
        "data.wordfile.collector.Collector.result",
        lambda self: WordFile(tuple(self._entries.values()), "en", lexicon.alphabet, tuple(self._skipped)),
    )
    # A word's meaning goes with it, and isn't reported again if the word is skipped.
    meanings, add = [], Collector._add
    monkeypatch.setattr(
        Collector, "_add", lambda self, item: meanings.append(item.meaning) or add(self, item)
    )
    rng = random.Random(seed)
    for turn in range(100):
        unused, used = rng.sample(board_words(lexicon, 7), 200), []

        def fresh(unused=unused, used=used):
            used.append(unused.pop())
            return used[-1]

        rows = untidy_rows(rng, fresh)
        if turn < 3:
            content = document(rows) if turn == 0 else workbook(rows, top=turn, left=turn)
        elif turn % 3:
            content = rng.choice(WRITERS)(rows)
        else:
            content = "\n\n".join(rng.choice(TEXT_WRITERS)(part) for part in (rows, untidy_rows(rng, fresh)))
        try:
            meanings.clear()
            seen = accounted_for(content) + " ".join(meanings).lower()
        except InputError as refusal:
            assert "quotation mark" in str(refusal) or "empty" in str(refusal), content
            continue
        assert [word for word in used if word not in seen] == [], content


@pytest.mark.parametrize("seed", range(3))
def test_a_grid_of_words_is_taken_whole_however_it_is_saved(seed, lexicon):
    rng = random.Random(seed)
    for _ in range(30):
        width, count = rng.randint(3, 8), rng.randint(3, 40)
        wanted = rng.sample(board_words(lexicon, rng.randint(5, 9)), count)
        rows = [wanted[at : at + width] for at in range(0, count, width)]
        for write in (*TEXT_WRITERS[:6], as_markdown, json.dumps):
            assert read(write(rows)).words == tuple(sorted(wanted)), write(rows)
