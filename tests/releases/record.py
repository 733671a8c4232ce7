"""Records what this version stores and offers: `python -m tests.releases.record VERSION`.

Run it once for each release that changes the schema, a puzzle's fields, a command or a button.
The two files that it writes are never edited, and every later version must pass with them.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import GAMES
from cogs.contests.assignments.driver import QUIZ
from data.lists import load_lexicon
from db import leaderboards, rounds
from db.leaderboards import Ranking
from db.shards import Shards
from engine.games.jotto.duel import Duel
from engine.quiz.game import Quiz
from tests.club import open_club, posts, private_reply
from tests.cogs import classes

FOLDER = Path(__file__).parent


async def readings(database, guild_id, day):
    """What players would see of a database, in plain values."""
    seen = {}
    for stored in await database.read(rounds.unfinished, Shards()):
        record = stored.record
        game = (GAMES.get(record.game) or QUIZ).restore(record, load_lexicon(record.language), stored.moves)
        if isinstance(game, Duel):
            state = [[s.player, s.secret, [[c.guess, c.count] for c in s.guesses]] for s in game.sides]
        elif isinstance(game, Quiz):
            state = [[*m.question.entry, m.is_right, [list(a) for a in m.answers]] for m in game.marks]
        else:
            state = [game.letters, game.missing, [[f.player, f.word, f.points] for f in game.all_finds]]
        seen[f"{record.game} {record.id}"] = [game.deadline, sorted(stored.names.values()), state]
    for by in ("points", "wins", "best", "rating", "daily"):
        period = "day" if by == "daily" else "all"
        page = await database.read(leaderboards.page, Ranking(guild_id, "all", period, by, day))
        seen[f"leaderboard by {by}"] = [[s.rank, page.names[s.player], s.value] for s in page.standings]
    return seen


def options_offered(tree):
    """Each command, option and choice, as a path."""

    def paths(part, prefix):
        path = f"{prefix} {part.get('value', part['name'])}".strip()
        yield path
        for child in (*part.get("options", ()), *part.get("choices", ())):
            yield from paths(child, path)

    return sorted(path for command in tree.get_commands() for path in paths(command.to_dict(tree), ""))


def ids_sent(requests):
    """One control id for each action."""

    def ids(part):
        if isinstance(part, dict):
            yield from [part["custom_id"]] if "." in part.get("custom_id", "") else ids(list(part.values()))
        elif isinstance(part, list):
            for child in part:
                yield from ids(child)

    return sorted({sent.split(":")[0]: sent for sent in ids([r.json for r in requests])}.values())


async def use_everything(club):
    ann, bob = club.join("ann", manage_guild=True), club.join("bob", nick="Zoë _b_")
    await ann.slash("settings timezone", zone="Europe/London")
    await ann.slash("settings daily", hour=1)
    await ann.slash("settings wheel", minutes=30)
    await ann.slash("words import", file=("lesson.txt", b"planet\neducation\n"))
    await ann.slash("words allow", words="lod")
    await ann.slash("privacy delete")
    await club.wait(3600)
    await ann.slash("daily", game="twist")
    await ann.dm.press("Start", ann.dm.messages[-1])
    await ann.dm.say(*club.game(ann.dm).missing)
    await ann.slash("wheel start")
    await ann.use("Solution")
    await bob.fill(await bob.slash("jotto start", opponent=ann.member), "fish")
    await ann.press("Decline")
    for options in ({}, {"rounds": 3, "save": True}):
        await club.wait(62)
        await ann.slash("twist start", **options)
        first, *_, last = club.game(ann).missing
        await ann.say(last)
        await bob.fill(await bob.press("Guess"), f"{first} zzz")
    side = ann.at(club.guild.create_text_channel("side"))
    await side.slash("wheel start", shading=True)
    await side.press("Hint")
    await side.say(club.game(side).missing[0])
    await side.press("Spell")
    refusal = await side.fill(await side.slash("jotto start"), "book")
    await side.fill(await side.press("Try again", refusal.response), "lynx")
    await side.fill(await side.press("Guess"), "wing")
    await bob.dm.slash("daily", game="jotto")
    await bob.dm.say("wing")


async def use_the_modes(club):
    """A server of its own, whose rounds are left in play."""
    guild = club.env.create_guild("School")
    cat, dan = (
        club.join("cat", guild=guild, manage_guild=True, manage_roles=True),
        club.join("dan", guild=guild),
    )

    def elsewhere(name):
        return cat.at(guild.create_text_channel(name))

    await cat.slash("twist start", mode="marathon")
    await cat.say(club.game(cat).missing[-1])
    await cat.use("Next")
    await cat.slash("settings night", weekday="friday", hour=20)
    await cat.slash("scores exclude", player=dan.member)
    await cat.slash("scores reset", player=cat.member)
    await cat.slash("words import", file=("pairs.csv", b"lamp,lampe\nriver,fleuve\n"))
    await cat.slash("help")
    await elsewhere("nonstop").slash("settings nonstop", game="wheel")
    crowd = elsewhere("crowd")
    for _ in range(2):
        await crowd.slash("twist stop")
        await crowd.slash("twist start", mode="everyone", language="es")
        await crowd.slash("guess", word=club.game(crowd).missing[0])
    lesson = elsewhere("lesson")
    for _ in range(2):
        await lesson.slash("unscramble stop")
        await lesson.slash("unscramble start", list="pairs")
        await lesson.say(club.game(lesson).missing[0])
    await lesson.fill(await lesson.slash("jotto start", size=5, language="nl"), "")


async def use_the_contests(club):
    """A class with an assignment under way, a challenge, and the buttons of the panel and of Review.

    Returns a row for a champion of that server.
    """
    guild = club.env.create_guild("Class")
    eve, fay = club.join("eve", guild=guild, manage_guild=True), club.join("fay", guild=guild)
    pasted = "l'élève = pupil\nla côte = coast\nle côté = side\nle téléphone = phone"
    report = private_reply(await eve.fill(await eve.slash("words paste", list="week 3"), pasted))
    await eve.press("Print", report)
    await eve.press("Assign", report)
    await eve.slash("words assign", list="week 3", accents=True)
    await classes.start(eve)
    await classes.finish(eve, côte=["côté", "cote", "cotte"])
    await classes.start(fay)
    await classes.answer(fay, classes.asked(fay), "wrong")
    await classes.marks(eve)
    await eve.slash("words marks")
    await eve.slash("unscramble start", list="week 3")
    await eve.say(club.game(eve).missing[0])
    friends = fay.at(guild.create_text_channel("friends"))
    await friends.slash("play")
    await friends.slash("twist start", mode="challenge")
    await friends.press("Play", posts(friends, "challenge")[-1])
    await fay.dm.press("Start", fay.dm.messages[-1])
    await fay.dm.say(club.game(fay.dm).missing[0])
    await fay.dm.give_up()
    await fay.dm.press("Review")
    await friends.slash("leaderboard")
    panel = private_reply(await eve.slash("settings show"))
    await eve.choose("night", panel)
    await eve.press("Set up", panel)
    await eve.slash("scores export")
    await eve.slash("daily", date="yesterday")
    await eve.slash(
        "settings timezone", zone="UTC+5:45"
    )  # where it is nearly seven, so the night is announced
    await eve.slash("settings night", weekday="thursday", hour=7)
    await club.wait(2)
    return guild.id, fay.id, guild.create_role("Champion").id, "2025-12-22"


async def record(version):
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "twist.db")) as club:
            await club.wait(200)
            await use_everything(club)
            await use_the_modes(club)
            champion = await use_the_contests(club)
            services, day = club.env.bot.services, club.env.now().date()
            facts = {
                "guild_id": club.guild.id,
                "day": str(day),
                "readings": await readings(services.database, club.guild.id, day),
                "options": options_offered(club.env.bot.tree),
                "controls": ids_sent(club.env.http_requests),
            }
            # Last, or the bot would take the role back, since that server has no champions' post.
            club.rows(
                "INSERT INTO champions (guild_id, player_id, role_id, given_for) VALUES (?, ?, ?, ?)",
                *champion,
            )
            club.rows("DELETE FROM board_tokens")  # as every copy leaves them out
            club.rows("VACUUM INTO ?", str(FOLDER / f"{version}.db"))
    (FOLDER / f"{version}.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
