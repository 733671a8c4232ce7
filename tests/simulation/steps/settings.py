"""A manager changing a server's settings and word lists."""

import asyncio

from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.races import LANGUAGES
from tests.simulation.timeline import Condition

LISTS = (
    "garden, planet, silver, orange, winter, lantern, monster, picture, triangle, adventure, chocolate",
    "la forêt = forest, l'école = school, le garçon = boy, château = castle, éléphant = elephant, "
    "la fenêtre = window, le théâtre = theatre, téléphone = phone, le cœur = heart, la rivière = river",
)
# These are imported whole, so that a run of Unscramble has two words with the same letters.
PAIRS = ("quiet, quite, garden", "la côte = coast, le côté = side, château = castle")


def changing(world, subject, work, condition=None):
    """Run `work(server)` in the background, unless the manager is still busy with the same subject."""
    server = world.server
    need(subject not in server.changing)
    server.changing.add(subject)
    period = world.timeline.begin(condition, server.id) if condition else None

    async def run():
        await work(server)
        server.changing.remove(subject)
        if period:
            await asyncio.sleep(1)
            while not world.timeline.is_healthy(world.now - 15, world.now) and period.start > world.now - 600:
                await asyncio.sleep(5)  # the bot may still be acting on it
            period.end = world.now

    world.in_background(run())


@step(2, then=["guess", "clear_the_board", "change_nonstop", "exclude"])
async def change_nonstop(world):
    channel, options = world.channel, {}
    if world.rng.random() < (0.25 if world.server.nonstop_channel else 0.9):
        options = {
            "game": world.rng.choice(["twist", "twist", "twist", "wheel", "unscramble"]),
            "channel": channel,
        }

    async def work(server):
        await users.manage(world, server, "settings nonstop", **options)
        server.nonstop_channel = options.get("channel")

    changing(world, "nonstop", work, Condition.CHANGING_NONSTOP)


@step(0.8)
async def change_language(world):
    language = world.rng.choice(LANGUAGES)

    async def work(server):
        await users.manage(world, server, "settings language", language=language)
        server.language = language

    changing(world, "language", work, Condition.CHANGING_LANGUAGE)


@step(1)
async def change_a_default(world):
    name, options = world.rng.choice(
        [
            ("reactions", {"on": world.rng.random() < 0.5}),
            ("cheat", {"on": world.rng.random() < 0.5}),
            ("twist", {"seconds": world.rng.choice([20, 45, 60])}),
            ("twist", {"mode": world.rng.choice(["race", "everyone", "marathon", "challenge"])}),
            ("wheel", {"minutes": 1, "language": world.rng.choice(LANGUAGES)}),
            ("unscramble", {"seconds": world.rng.choice([12, 30])}),
        ]
    )

    async def work(server):
        await users.manage(world, server, f"settings {name}", **options)
        if "language" in options:
            server.game_languages[name] = options["language"]

    changing(world, "defaults", work, Condition.CHANGING_DEFAULTS)


@step(0.3)
async def keep_games_to_the_lobby_for_a_while(world):
    async def work(server):
        await users.manage(world, server, "settings channels", add=server.manager.channel)
        await asyncio.sleep(20)
        await users.manage(world, server, "settings channels", everywhere=True)

    changing(world, "channels", work, Condition.CHANGING_CHANNELS)


@step(0.3, then=["restart"])
async def keep_games_to_a_channel_that_is_then_deleted(world):
    async def work(server):
        doomed = server.guild.create_text_channel("doomed")
        await asyncio.sleep(1)
        await users.manage(world, server, "settings channels", add=doomed)
        await asyncio.sleep(world.rng.uniform(2, 10))
        world.tell(f"The only channel where {server} allows games is deleted")
        world.backend.delete_channel(doomed.id)

    changing(world, "channels", work, Condition.CHANGING_CHANNELS)


@step(1.3, then=["start_a_race", "unscramble_a_list"])
async def import_words(world):
    name = world.rng.choice(["topics", "topics", "week", "denied", "pairs", "pairs"])
    entries = world.rng.sample(world.rng.choice(LISTS).split(", "), 2 if name == "denied" else 9)
    if name == "pairs":
        entries = world.rng.choice(PAIRS).split(", ")
    file = ("words.txt", "\n".join(entries).encode())

    async def work(server):
        await users.manage(world, server, "words import", success=name, file=file, list=name)
        if name != "denied":
            server.word_lists.append(name)

    changing(world, "words", work)
