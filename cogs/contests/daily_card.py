"""A server's card for one day: its streak, everyone who has played, and yesterday's results.

It has names and points, and no letter of any puzzle.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from cogs.contests import regulars
from cogs.contests.daily_screens import play_buttons, title_of
from cogs.contests.regulars import Regulars
from cogs.ui.names import shown_name
from cogs.ui.roll_calls import MAX_NAMED, best_first, roll_call, scores_in_line
from cogs.ui.screen import Button, Screen, control_id, dotted, lines, paragraphs
from cogs.ui.text import points
from db import contest_tables, players, schedules, tries
from db.connection import Connection
from db.contest_tables import Day, Scores
from db.schedules import CHAMPIONS_KIND
from engine.calendar import ONE_DAY, streak
from engine.messages import tr, trn

# The room for the names of one game's tied winners, and for those who set a personal best, in characters.
WINNERS_LENGTH, IMPROVERS_LENGTH = 80, 350


@dataclass(frozen=True, slots=True)
class News:
    day: date
    today: Day
    yesterday: Day
    streak: int
    is_streak_safe: bool  # someone has played today
    regulars: Regulars | None  # on a Monday, unless the champions' post names them
    names: Mapping[int, str]


async def read_news(connection: Connection, guild_id: int, day: date) -> News:
    today, yesterday = [await contest_tables.of_day(connection, guild_id, d) for d in (day, day - ONE_DAY)]
    days = await tries.server_days(connection, guild_id, day)
    all_week = None
    if day.weekday() == 0 and not (await schedules.load(connection, guild_id, CHAMPIONS_KIND)).channel_id:
        all_week = await regulars.read(connection, guild_id, day)
    named = {*best_first(today.totals), *best_first(yesterday.totals), *list(yesterday.improvers)[:MAX_NAMED]}
    named.update(player for scores in yesterday.by_game.values() for player in _winners(scores)[:MAX_NAMED])
    names = await players.names_of(connection, guild_id, named)
    return News(day, today, yesterday, streak(days, day), day in days, all_week, names)


def draw(news: News, titles: Mapping[str, str]) -> Screen:
    """Today comes last, beside the buttons, because chat pushes the top of a message out of view first."""
    all_week = news.regulars
    text = paragraphs(all_week.line() if all_week else "", _yesterday(news, titles), _today(news))
    places = Button(tr("Places"), control_id("daily.places", news.day))
    others = (places, *(all_week.buttons() if all_week else ()))
    key = tr("Beside each name: their points from all of that day's dailies.") if news.names else ""
    return Screen(text, title_of(news.day), key, rows=(*play_buttons(news.day, titles), others))


def _today(news: News) -> str:
    totals = news.today.totals
    if not totals:
        return lines(
            tr("Today's puzzles are ready. You play in private, with one try at each."), _streak(news)
        )
    heading = trn("**Today** · {count} has played", "**Today** · {count} have played", len(totals))
    return lines(heading, scores_in_line(totals, news.names), _streak(news))


def _streak(news: News) -> str:
    if not news.streak:
        return tr("🔥 Any one of you can start the server's streak.")
    days = trn("🔥 Server streak: **{count} day**", "🔥 Server streak: **{count} days**", news.streak)
    return days if news.is_streak_safe else dotted(days, tr("any one of you can keep it going"))


def _yesterday(news: News, titles: Mapping[str, str]) -> str:
    results = news.yesterday
    if not results.totals:
        return ""

    def named(who: list[int], limit: int) -> str:
        return roll_call([shown_name(news.names.get(player)) for player in who[:MAX_NAMED]], len(who), limit)

    winners = (
        tr(
            "🥇 {title}, {points}: {names}",
            title=title,
            names=named(best, WINNERS_LENGTH),
            points=points(scores[best[0]]),
        )
        for game, title in titles.items()
        if (best := _winners(scores := results.by_game.get(game, {})))
    )
    improvers = named(list(results.improvers), IMPROVERS_LENGTH)
    return lines(
        trn("**Yesterday** · {count} played", "**Yesterday** · {count} played", len(results.totals)),
        scores_in_line(results.totals, news.names),
        *winners,
        tr("⭐ Personal bests: {names}", names=improvers) if improvers else "",
    )


def _winners(scores: Scores) -> list[int]:
    best = max(scores.values(), default=0)
    return [player for player, score in scores.items() if best and score == best]
