"""Turns WordNet's glosses into plain definitions, and says which senses are not fit to show."""

import re
from collections.abc import Set

from data.scripts.wordnet import Meaning

MAX_GLOSS_LENGTH = 200

_OFFENSIVE_USAGES = frozenset({"ethnic_slur", "obscenity", "disparagement"})
_OFFENSIVE = re.compile(
    r"""\b(
        offensive(ly)?\ (term|name|word|slang|way|to\ (some|many))
        | (considered|sometimes|often|usually|now)\ offensive
        | \(?offensive\) | derogatory | disparaging(ly)?\ (term|name|word) | pejorative(ly)? | ethnic\ slur
        | (vulgar|obscene|insulting|contemptuous|abusive|uncomplimentary)\ (slang|terms?|words?|names?)
        | term\ of\ (abuse|disparagement|contempt) | used\ (disparagingly|contemptuously|derisively)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_SEXUAL = re.compile(
    r"""\b(
        sexual(ly)?(?!\ (reproduc|spore|generation|phase|stage|maturity|orientation|characteristic))
        | (have|has|having|for|oral|anal|in)\ sex | sex\ (act|appeal|object|organ)s?
        | intercourse | copulat\w+ | penis | vagina | unchaste
        | prostitut\w+ | promiscu\w+ | homosexual\w* | effemina\w+ | genital\w* | erotic\w* | orgasm\w*
        | masturbat\w+ | pornograph\w+ | brothel | lewd\w* | lascivious | lecher\w*
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_DEMEANING = re.compile(
    r"""\b(
        (ugly|unpleasant|unattractive|attractive|spiteful|malicious|dirty|untidy|slovenly|fat|loose|immoral
         |seductive|scolding|nagging|tempered|disreputable|impudent|shameless|brazen)
        \ (\w+\ ){0,3}(woman|women|girl)
        | terms?\ (of\ address\ )?for\ (an?\ )?(\(?\w+\)?\ )?(woman|women|girl|breasts)
        | mental(ly)?\ (retard|deficien|subnormal)\w+ | subnormal\ intelligence | (black|white|yellow)\ race
        | negro\w* | uncivili[sz]ed\ (people|person)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)


def plain_gloss(raw: str) -> str:
    """The definition alone: no examples, straight quotes, and no longer than MAX_GLOSS_LENGTH."""
    text = re.sub(r'\s*\([^()]*"[^()]*\)', "", raw)
    text = re.sub(r"[;:,]?\s*(\(?e\.g\.,?|as in|for example:?)?\s*\".*", "", text)
    text = " ".join(text.replace("`", "'").replace("--", " - ").replace("_", " ").split()).strip(" ;:,-")
    while len(text) > MAX_GLOSS_LENGTH and ";" in text:
        text = text.rpartition(";")[0]
    if len(text) > MAX_GLOSS_LENGTH:
        text = re.sub(r"\s*\([^()]*\)", "", text).strip()
    if len(text) > MAX_GLOSS_LENGTH:
        text = text[:MAX_GLOSS_LENGTH].rpartition(" ")[0].rstrip(",:") + "…"
    return text.rpartition("(")[0].strip(" ;:,") if text.count("(") > text.count(")") else text


def mentions(text: str, words: Set[str]) -> bool:
    return not words.isdisjoint(re.findall(r"[a-z]+", text.lower()))


def is_offensive(meaning: Meaning, blocked: Set[str]) -> bool:
    gloss = plain_gloss(meaning.gloss)
    return bool(
        meaning.usages & _OFFENSIVE_USAGES
        or _OFFENSIVE.search(meaning.gloss.partition('"')[0])
        or _DEMEANING.search(gloss)
        or mentions(gloss, blocked)
    )


def is_sexual(meaning: Meaning) -> bool:
    return bool(_SEXUAL.search(plain_gloss(meaning.gloss)))
