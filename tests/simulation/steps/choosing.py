"""Who and what a step is about. Mostly that is the channel and the person that the last steps were about."""

import math

from tests.simulation.scoring import DAY
from tests.simulation.steps import need
from tests.simulation.timeline import Condition

ERASED_PLAYERS_REST = 1800  # seconds, so that there is time to see whether their data comes back


def someone(world):
    """A person who is about to do something that the bot may store."""
    free = [
        person
        for person in world.people
        if not world.timeline.holds(Condition.ERASING, person.id)
        and not world.now - ERASED_PLAYERS_REST < person.erased_at <= world.now
    ]
    need(free)
    person = world.person if world.person in free and world.rng.random() < 0.5 else world.rng.choice(free)
    if world.timeline.holds(Condition.EXCLUDED, (world.server.id, world.person.id)) and world.person in free:
        person = world.rng.choice([person, world.person, world.person])
    person.erased_at = math.inf
    return person


def may_play(world, person):
    return person.erased_at == math.inf and not world.timeline.holds(Condition.ERASING, person.id)


def can_command(world):
    return world.is_reachable and not world.timeline.holds(Condition.KICKED, world.server.id)


def member_here(world, person):
    return world.server.members[person].at(world.channel)


def live_race(world):
    race = world.tally.latest_race(world.channel.id)
    return race if race and not race.is_over else None


def race_with_aids(world):
    """The live race here, if it has hints and a command can reach it."""
    race = need(live_race(world))
    need(race.game != "unscramble" and can_command(world))
    return race


def cards_in_view(world):
    """Each card of the last day or so that is still in its channel, with its message."""
    return [
        (card, sight)
        for card in world.tally.cards.values()
        if world.now < card.posted_at + 1.2 * DAY
        and (sight := card.versions[-1]).id in world.backend.messages.get(sight.channel_id, {})
    ]


def unguessed_words(world, race):
    """Good words that a player could think of from the board, and that nobody has tried."""
    if race.game == "unscramble":
        return [race.jumble_on(race.live_boards[-1])]
    tried = {guess.word for guess in world.tally.guesses[race.channel_id] if guess.round_id == race.id}
    return [word for word in race.board_words if word not in tried]


def turn_to(world, person, server):
    """Make the next steps about a player, and about a channel of a server that has a card, if any has."""
    with_cards = {sight.channel_id for _, sight in cards_in_view(world)}
    channels = [channel for channel in server.channels if channel.id in with_cards]
    if channels or server is not world.server:
        look_at(world, server, world.rng.choice(channels or server.channels))
    world.person = person


def look_at(world, server, channel):
    world.server, world.channel = server, channel
