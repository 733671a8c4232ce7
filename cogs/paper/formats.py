"""The sizes of paper and of type that a worksheet comes in."""

from dataclasses import dataclass
from enum import StrEnum


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def label(self) -> str:
        return self.value.capitalize()


@dataclass(frozen=True, slots=True)
class PageFormat:
    paper: Paper = Paper.A4
    is_large: bool = False  # for a projector: the page is on its side, and the type is twice the size
