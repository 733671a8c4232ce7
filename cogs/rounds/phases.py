"""The life of a round: its phases, what moves it from one to the next, and what it may be waiting for.

    OPENING ──shown──▶ LIVE ──game ends──▶ CLOSING ──final board shown──▶ DONE
       └────────game ends──────────────────▲    └──────can't be shown───────▲

    From any of these, a bug leads to SET_ASIDE.

A round is in exactly one phase. Only `Round` changes it, by looking an event up in `TRANSITIONS`.

Apart from its phase, a round may be **waiting**, for any number of reasons at once. While it has a reason
to wait, it takes no guess and its timer is stopped. Guesses are kept, and are played in order once the
last reason has gone. They are judged by when they were made, so waiting changes no result.
"""

from enum import Enum, auto


class Phase(Enum):
    OPENING = auto()  # It holds its channel, but nobody has seen its board, so its clock hasn't started.
    LIVE = auto()  # It is being played.
    CLOSING = auto()  # Its game has ended. Its scores are being stored, and then its final board is shown.
    DONE = auto()  # Nothing is left to do, and the process lets go of it.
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

NOT_ENDED = (Phase.OPENING, Phase.LIVE)
FINISHED = (Phase.DONE, Phase.SET_ASIDE)


class Wait(Enum):
    # Its shard is disconnected, so guesses may be going unheard.
    OFFLINE = auto()
    # It may have missed guesses in a restart. It looks for them when someone plays it, or its time is up.
    ASLEEP = auto()
    # It is reading its channel's history for the guesses that it missed.
    CATCHING_UP = auto()
    # Its first board is being posted, and players may see that before Discord confirms it.
    POSTING = auto()
    # Another round is opening to replace it. If that fails, this one goes on.
    SWAPPING = auto()


class WrongPhase(RuntimeError):
    """An event that the round's phase doesn't allow. That is always a bug."""


def after(phase: Phase, event: Event) -> Phase:
    if event not in TRANSITIONS[phase]:
        raise WrongPhase(f"A round that is {phase.name} can't take the event {event.name}.")
    return TRANSITIONS[phase][event]
