"""What goes on a worksheet, as plain values. All of their text is in the worksheet's language."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LetterRow:
    """A puzzle that is drawn as a row of tiles, with a line for its answer."""

    label: str
    letters: str
    article: str = ""  # written before the line
    clue: str = ""


@dataclass(frozen=True, slots=True)
class LetterRing:
    """A puzzle that is drawn as a ring of letters round a centre."""

    label: str
    centre: str
    rim: str  # clockwise from the top
    targets: str
    blanks: int = 0  # how many lines to write on it should have, as far as there is room


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    text: str
    aside: str = ""  # in smaller type, after the text
    details: tuple[str, ...] = ()  # in smaller type, each on a line of its own


@dataclass(frozen=True, slots=True)
class Omission:
    """Something that a worksheet lacks, and that whoever prints it must be told of."""

    message: str  # translatable, with a place for the {words}; it is shown in the reader's own language
    words: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Section:
    """One game's part of a worksheet."""

    heading: str
    instructions: str
    rows: tuple[LetterRow, ...] = ()
    rings: tuple[LetterRing, ...] = ()
    answers: tuple[Answer, ...]
    about_answers: str = ""
    omissions: tuple[Omission, ...] = ()


@dataclass(frozen=True, slots=True)
class Worksheet:
    title: str
    language: str
    sections: tuple[Section, ...]
    asks_name: bool = True  # whether its pages have lines for a name and a date
