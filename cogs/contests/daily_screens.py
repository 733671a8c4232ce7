"""The dailies' private screens, and the result that is safe to share."""

from collections.abc import Collection, Mapping
from datetime import date

from discord import ButtonStyle

from cogs.ui.placing import rank_text, streak_line
from cogs.ui.scene import Scene
from cogs.ui.screen import DONE, Button, Rows, Screen, control_id, dotted, in_rows, lines, paragraphs
from cogs.ui.table_page import TablePage
from cogs.ui.text import points
from db.contest_tables import Day, Rank
from db.tries import Try
from engine.calendar import ONE_DAY
from engine.game import Game, ranked
from engine.messages import full_date, tr


def title_of(day: date) -> str:
    return tr("Dailies, {day}", day=full_date(day))


def play_buttons(
    day: date, titles: Mapping[str, str], done: Collection[str] = (), action: str = "daily.play"
) -> Rows:
    """A press on one of the usual buttons plays today's puzzle, whichever day it names."""
    buttons = [
        Button(f"✓ {title}", control_id(action, game, day))
        if game in done
        else Button(tr("Play {title}", title=title), control_id(action, game, day), ButtonStyle.primary)
        for game, title in titles.items()
    ]
    return in_rows(buttons)


def menu(
    day: date,
    titles: Mapping[str, str],
    tried: Mapping[str, Try],
    ranks: Mapping[str, Rank | None],
    streak: int,
    *,
    has_server: bool,
) -> Screen:
    """The reply to /daily: what the player has done today, their streak, and a button for each game."""

    def line(game: str, title: str) -> str:
        if not (own := tried.get(game)):
            return f"⬜ {title}"
        if own.points is None:
            return dotted(f"⏳ {title}", tr("in play"))
        rank = ranks.get(game)
        return dotted(f"✅ {title}", f"**{points(own.points)}**", rank_text(rank) if rank else "")

    done = [game for game, own in tried.items() if own.is_over]
    text = paragraphs(
        tr("That's all for today. There are new ones at midnight.")
        if titles.keys() <= set(done)
        else tr("The same puzzles for everyone, and one try at each."),
        lines(*(line(game, title) for game, title in titles.items())) if tried else "",
        streak_line(streak),
    )
    places = (Button(tr("Places"), control_id("daily.places", day)),) if has_server else ()
    return Screen(text, title_of(day), rows=(*play_buttons(day, titles, done), places))


def earlier_menu(day: date, titles: Mapping[str, str]) -> Screen:
    return Screen(unranked_note(), title_of(day), rows=play_buttons(day, titles, action="daily.earlier"))


def unranked_note() -> str:
    return tr("An earlier day's puzzle is practice. It gives no points, place or streak.")


def places(
    day: date, results: Day, page: TablePage, names: Mapping[int, str], reader: int, titles: Mapping[str, str]
) -> Screen:
    """Everyone's points in a day's dailies together, under the reader's own place in each."""
    own = (
        dotted(f"**{title}**", points(score), rank_text(Rank(place, len(results.by_game[game]))))
        for game, title in titles.items()
        for place, player, score in ranked(results.by_game.get(game, {}))
        if player == reader
    )
    text = paragraphs(lines(*own), page.text(names, reader) or tr("Nobody has finished a daily of that day."))
    before = Button(tr("The day before"), control_id("daily.turn", day - ONE_DAY))
    return Screen(text, title_of(day), page.footer(), rows=((*page.buttons("daily.turn", day), before),))


def result(scene: Scene[Game], title: str, summary: tuple[str, str]) -> Screen:
    """A finished daily, in a form that is safe to share: it has no letter of the puzzle."""
    game, record, placing = scene.game, scene.record, scene.placing
    score = points(sum(result.points for result in game.outcome().results))
    detail, trail = summary
    text = lines(
        dotted(f"**{scene.name(record.starter_id)}**", score, detail),
        trail,
        tr("⭐ A personal best!") if placing and placing.is_best else "",
        streak_line(placing.streak) if placing else "",
    )
    return Screen(
        text,
        tr("Daily {title}, {day}", title=title, day=full_date(date.fromisoformat(record.daily))),
        colour=DONE,
    )
