"""One page of a long table of scores, which opens at its reader's own row."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cogs.ui.names import shown_name
from cogs.ui.screen import Button, lines, page_buttons, page_label, score_row
from engine.game import ranked
from engine.messages import tr

PAGE_SIZE = 25


class TablePage(NamedTuple):
    rows: Sequence[tuple[int, int, int]]  # each is a rank, a player and a score
    number: int  # from 0
    pages: int

    @classmethod
    def of(cls, scores: Mapping[int, int], reader: int, number: int | None) -> "TablePage":
        """Without a `number`, it is the page that has the reader."""
        table = ranked(scores)
        if number is None:
            number = next((index for index, row in enumerate(table) if row[1] == reader), 0) // PAGE_SIZE
        pages = max(1, math.ceil(len(table) / PAGE_SIZE))
        number = min(max(number, 0), pages - 1)
        return cls(table[number * PAGE_SIZE :][:PAGE_SIZE], number, pages)

    @property
    def players(self) -> list[int]:
        return [player for _, player, _ in self.rows]

    def text(self, names: Mapping[int, str], reader: int) -> str:
        def line(rank: int, player: int, score: int) -> str:
            row = score_row(rank, shown_name(names.get(player)), score)
            return tr("{row} ← you", row=row) if player == reader else row

        return lines(*(line(*row) for row in self.rows))

    def footer(self) -> str:
        return page_label(self.number, self.pages) if self.pages > 1 else ""

    def buttons(self, action: str, *arguments: object) -> tuple[Button, ...]:
        return page_buttons(self.number, self.pages, action, *arguments)
