"""How TextTwist's racks are chosen and scrambled."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engine.deal import PUZZLES_REMEMBERED, Deal
from engine.errors import InputError, UnusableWordList
from engine.letters import signature
from engine.lexicon import NO_SERVER_WORDS, Lexicon, Words
from engine.messages import tr
from engine.scrambles import scrambled_word
from engine.server_words import ServerWords

SIZES = range(6, 9)
FAIR_WORD_COUNTS = range(12, 41)  # a rack is fair if it has this many board words
MAX_DRAWS, MARATHON_DRAWS = 300, 60  # the most words to try in search of a fair rack
ROUNDS_PER_SIZE = 5  # in a marathon


@dataclass(frozen=True, slots=True)
class Rack:
    letters: str
    words: Words

    def packed(self) -> list[object]:
        return [self.letters, self.words]


def chosen_rack(text: str, lexicon: Lexicon, server_words: ServerWords = NO_SERVER_WORDS) -> Rack:
    """A rack of the letters that a player typed. Raises InputError if they can't be used."""
    letters = lexicon.alphabet.read_letters(text, SIZES, tr("A round"))
    words = lexicon.words_from(letters, server_words)
    if not words.board:
        raise InputError(tr("Those letters make no word for the board. Try others, with a vowel or two."))
    return Rack(letters, words)


def random_rack(
    size: int,
    lexicon: Lexicon,
    rng: random.Random,
    server_words: ServerWords = NO_SERVER_WORDS,
    recent: Collection[str] = (),
) -> Rack:
    """A fair rack made from a random everyday word. `recent` holds the sorted letters of racks to avoid."""
    everyday = lexicon.everyday(size)
    # At least a third of everyday words make a fair rack, so the draws run out only if the server denies
    # nearly all of them.
    for word in rng.sample(everyday, min(len(everyday), MAX_DRAWS)):
        if word not in server_words.denied and signature(word) not in recent:
            words = lexicon.words_from(word, server_words)
            if len(words.board) in FAIR_WORD_COUNTS:
                return Rack(word, words)
    raise _no_fair_rack()


def listed_rack(
    size: int | None,
    lexicon: Lexicon,
    rng: random.Random,
    server_words: ServerWords,
    recent: Sequence[str] = (),
) -> Rack:
    """A rack made from a word in a server's list, of any rack size if `size` is None.

    It is one that is not in `recent` (sorted letters, newest first) if possible, and otherwise the one that
    was used longest ago.
    """
    sizes = SIZES if size is None else (size,)
    candidates = _sample_usable(server_words.listed_of(sizes), lexicon, rng, server_words)
    if not candidates and size:
        raise UnusableWordList(tr("That list has no word of {size} letters that isn't denied.", size=size))
    if not candidates:
        raise UnusableWordList(tr("That list has no word of 6 to 8 letters that isn't denied."))
    age = {key: recent.index(key) for key in recent}
    word = max(candidates, key=lambda candidate: age.get(signature(candidate), len(recent)))
    return Rack(word, lexicon.words_from(word, server_words))


def _sample_usable(
    words: list[str], lexicon: Lexicon, rng: random.Random, server_words: ServerWords
) -> list[str]:
    """A random sample of the words that are neither denied nor blocked.

    It holds all such words of a short list. Of a long list it holds more than PUZZLES_REMEMBERED, so that
    some are not recent.
    """
    for sample_size in (MAX_DRAWS, len(server_words.denied) + len(lexicon.blocked) + MAX_DRAWS):
        drawn = rng.sample(words, min(len(words), sample_size))
        candidates = [
            word for word in drawn if word not in server_words.denied and word not in lexicon.blocked
        ]
        if len(candidates) > PUZZLES_REMEMBERED:
            break
    return candidates[:MAX_DRAWS]


def scrambled(rack: Rack, lexicon: Lexicon, rng: random.Random, unlike: str = "") -> str:
    """The rack's letters in a random order.

    If possible, the order is not a word, hides no blocked or denied word, and differs from `unlike`.
    """
    avoid = {*rack.words.board, *rack.words.bonus, unlike}
    order = scrambled_word(rack.letters, lexicon, rng, avoid, rack.words.denied)
    return order or "".join(rng.sample(rack.letters, len(rack.letters)))


def next_rack(size: int, deal: Deal) -> Rack:
    """A rack from the deal's list if it has one, and else a random one."""
    if deal.server_words.listed:
        # A size given in the command is required. A saved one is used only if the list has such words.
        is_preferred = "size" in deal.saved and size in deal.server_words.listed_by_length
        wanted = size if is_preferred or "size" in deal.chosen else None
        rack = listed_rack(wanted, deal.lexicon, deal.rng, deal.server_words, deal.recent)
    else:
        rack = random_rack(size, deal.lexicon, deal.rng, deal.server_words, set(deal.recent))
    deal.remember(rack.letters)
    return rack


def marathon_rack(first_size: int, number: int, deal: Deal) -> Rack:
    """The rack for round `number` of a marathon, counting from 1.

    Five racks are drawn and sorted by ease, and each round takes a harder one than the last. After every five
    rounds the racks gain a letter and start easy again. Once the largest size is used up, every round takes
    the hardest. A server's list is dealt with no such progression.
    """
    if deal.server_words.listed:
        return next_rack(first_size, deal)
    more_letters, place = divmod(number - 1, ROUNDS_PER_SIZE)
    size = first_size + more_letters
    if size not in SIZES:
        size, place = SIZES[-1], ROUNDS_PER_SIZE - 1
    if not (racks := _marathon_choices(size, deal) or _marathon_choices(first_size, deal)):
        raise _no_fair_rack()
    rack = sorted(racks, key=_ease, reverse=True)[min(place, len(racks) - 1)]
    deal.remember(rack.letters)
    return rack


def _marathon_choices(size: int, deal: Deal) -> list[Rack]:
    """Up to five fair racks, or the easiest unfair one if a short search finds none.

    A marathon in progress can't wait for a long search, and shouldn't end for lack of a fair rack.
    """
    usable = [word for word in deal.lexicon.everyday(size) if word not in deal.server_words.denied]
    drawn, recent = deal.rng.sample(usable, min(len(usable), MAX_DRAWS)), set(deal.recent)
    fair: list[Rack] = []
    unfair: list[Rack] = []
    for word in ([word for word in drawn if signature(word) not in recent] or drawn)[:MARATHON_DRAWS]:
        rack = Rack(word, deal.lexicon.words_from(word, deal.server_words))
        (fair if len(rack.words.board) in FAIR_WORD_COUNTS else unfair).append(rack)
        if len(fair) == ROUNDS_PER_SIZE:
            break
    return fair or sorted(unfair, key=_ease)[-1:]


def _no_fair_rack() -> InputError:
    return InputError(tr("This server denies so many words that no fair puzzle is left. See `/words list`."))


def _ease(rack: Rack) -> tuple[int, int]:
    """A sort key that is higher for easier racks.

    It counts the full-length words, any of which earns the next round, and then all board words, since short
    words lead players to long ones.
    """
    return sum(len(word) == len(rack.letters) for word in rack.words.board), len(rack.words.board)
