"""The screens of the daily puzzles: the invitations to play, and a result that is safe to share."""

from collections.abc import Mapping
from datetime import date

from discord import ButtonStyle

from cogs.ui.leaderboard import standing_row
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Rows, Screen, control_id, dotted, in_rows, lines
from cogs.ui.text import points
from db.leaderboards import Page
from engine.game import Game
from engine.messages import full_date, tr, trn

PODIUM = 3  # how many of yesterday's best players are listed


def play_id(game: str, day: date) -> str:
    """The id of a Play button. A press plays today's puzzle, whichever day it names."""
    return control_id("daily.play", game, day)


def _play_buttons(day: date, titles: Mapping[str, str]) -> Rows:
    buttons = [
        Button(tr("Play {title}", title=title), play_id(game, day), ButtonStyle.primary)
        for game, title in titles.items()
    ]
    return in_rows(buttons)


def _streak_line(streak: int) -> str:
    return trn("🔥 Streak: {count} day", "🔥 Streak: {count} days", streak) if streak else ""


def menu(day: date, streak: int, titles: Mapping[str, str]) -> Screen:
    """The reply to /daily: the player's streak, and a Play button for each game."""
    text = lines(tr("The same puzzles for everyone, and one try at each."), _streak_line(streak))
    return Screen(text, tr("Dailies, {day}", day=full_date(day)), rows=_play_buttons(day, titles))


def post(day: date, yesterday: Mapping[str, Page], titles: Mapping[str, str]) -> Screen:
    """A server's scheduled post: yesterday's best players at each game, and the Play buttons."""
    podiums = [
        lines(
            tr("**Yesterday's best at {title}**", title=titles[game]),
            *(standing_row(page, row) for row in page.standings[:PODIUM] if row.value),
        )
        for game, page in yesterday.items()
        if any(row.value for row in page.standings)
    ]
    text = "\n\n".join(
        [tr("Today's puzzles are ready. You play in private, with one try at each."), *podiums]
    )
    return Screen(text, tr("Dailies, {day}", day=full_date(day)), rows=_play_buttons(day, titles))


def invitation(game: str, title: str, rules: str, day: date, guild_id: int, origin_id: int) -> Screen:
    """The DM with a daily's rules and Start button. `origin_id` is the channel where it was asked for."""
    start = Button(
        tr("Start"), control_id("daily.start", game, day, guild_id, origin_id), ButtonStyle.success
    )
    text = lines(rules, tr("You have one try. Press **Start**, then type your words here."))
    return Screen(text, tr("Daily {title}", title=title), rows=((start,),))


def result(scene: Scene[Game], title: str, summary: tuple[str, str], streak: int) -> Screen:
    """A finished daily, in a form that is safe to share: it has no letter of the puzzle."""
    game, record = scene.game, scene.record
    score = points(sum(result.points for result in game.outcome().results))
    detail, trail = summary
    text = lines(dotted(f"**{scene.name(record.starter_id)}**", score, detail), trail, _streak_line(streak))
    return Screen(
        text,
        tr("Daily {title}, {day}", title=title, day=full_date(date.fromisoformat(record.daily))),
        colour=DONE,
    )
