"""The life of a round: its phases, what moves it from one to the next, and what it may be waiting for.

    OPENING ──shown──▶ LIVE ──game ends──▶ CLOSING ──final board shown──▶ DONE
       └────────game ends──────────────────▲    └──────can't be shown───────▲

    From any of these, a bug leads to SET_ASIDE.

A round is in exactly one phase. Only `Round` changes it, by looking an event up in `TRANSITIONS`.

Apart from its phase, a round may be **waiting**, for any number of reasons at once. While it has a reason
to wait, it takes no guess and its time is not called. Guesses are kept, and are played in order once the
last reason has gone. They are judged by when they were made, so waiting changes no result.
"""

from enum import Enum, auto


class Phase(Enum):
    OPENING = auto()  # It holds its place, but nobody has seen its board, so its clock hasn't started.
    LIVE = auto()  # It is being played.
    CLOSING = auto()  # Its game has ended. Its scores are being stored, and then its final board is shown.
    DONE = auto()  # It is no longer a live round.
    SET_ASIDE = auto()  # A bug stopped it. It stays in the database, unsettled, for an operator to look at.


class Event(Enum):
    SHOWN = auto()  # It was stored, and then its first board was posted.
    GAME_ENDED = auto()
    FINAL_BOARD_SHOWN = auto()
    CANNOT_SHOW = auto()  # There will be no final board, as when the channel is gone.
    BUG = auto()


TRANSITIONS: dict[Phase, dict[Event, Phase]] = {
    Phase.OPENING: {
        Event.SHOWN: Phase.LIVE,
        Event.GAME_ENDED: Phase.CLOSING,  # it is stopped before it begins, or its board can't be posted
        Event.BUG: Phase.SET_ASIDE,
    },
    Phase.LIVE: {
        Event.GAME_ENDED: Phase.CLOSING,
        Event.BUG: Phase.SET_ASIDE,
    },
    Phase.CLOSING: {
        Event.FINAL_BOARD_SHOWN: Phase.DONE,
        Event.CANNOT_SHOW: Phase.DONE,
        Event.BUG: Phase.SET_ASIDE,
    },
    Phase.DONE: {Event.BUG: Phase.SET_ASIDE},  # its last commit can still fail
    Phase.SET_ASIDE: {},
}

IN_PLAY = (Phase.OPENING, Phase.LIVE)
FINISHED = (Phase.DONE, Phase.SET_ASIDE)


class Wait(Enum):
    OFFLINE = auto()  # Its shard is disconnected, so guesses may be going unheard.
    ASLEEP = (
        auto()
    )  # It may have missed guesses, and will look for them once it is touched or its time is up.
    CATCHING_UP = auto()  # It is reading its channel's history for the guesses that it missed.
    POSTING = auto()  # Its first board is on its way, and players may see it before the bot hears so.
    SWAPPING = auto()  # A round is opening in its place. If that fails, this one goes on.


class WrongPhase(RuntimeError):
    """An event that the round's phase doesn't allow. That is always a bug."""


def after(phase: Phase, event: Event) -> Phase:
    if event not in TRANSITIONS[phase]:
        raise WrongPhase(f"A round that is {phase.name} can't take the event {event.name}.")
    return TRANSITIONS[phase][event]
