"""A page of a leaderboard, and one player's record."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import partial

from cogs.ui.chart import describe_progress, draw_progress
from cogs.ui.names import shown_name
from cogs.ui.screen import (
    Menu,
    Picture,
    Rows,
    Screen,
    control_id,
    dotted,
    lines,
    page_buttons,
    page_label,
    paragraphs,
    score_row,
)
from cogs.ui.text import points
from db.leaderboards import Page, Ranking, Record, Standing
from db.settlement import ALL_GAMES
from engine.messages import full_date, number, tr, translatable, trn

_PERIODS = {
    "day": translatable("Today"),
    "week": translatable("This week"),
    "month": translatable("This month"),
    "all": translatable("All time"),
    "last_week": translatable("Last week"),
    "last_month": translatable("Last month"),
}
_MEASURES = {
    "points": translatable("Points"),
    "wins": translatable("Wins"),
    "best": translatable("Best round"),
    "rating": translatable("Rating"),
    "marathon": translatable("Best marathon"),
    "daily": translatable("Daily points"),
}
_MEANINGS = {
    "points": translatable("All points, except those from practice"),
    "wins": translatable("Rounds and duels won against other people"),
    "best": translatable("The most points in one round"),
    "rating": translatable("Skill against other people. Everyone starts at 1,000"),
    "marathon": translatable("The highest score of a marathon"),
    "daily": translatable("Points from the dailies"),
}
_WHEN_EMPTY = {
    "points": translatable("Nobody has scored yet. Try `/play`."),
    "wins": translatable("Nobody has won yet. A win needs two people who score."),
    "best": translatable("No round yet. Only rounds of the usual size and time count."),
    "rating": translatable("Nobody is rated yet. Races and duels between people move ratings."),
    "marathon": translatable("No marathon yet. Only those of the usual size and time count."),
    "daily": translatable("Nobody has finished a daily yet. Try `/daily`."),
}


def standing_row(page: Page, standing: Standing) -> str:
    return score_row(standing.rank, shown_name(page.names.get(standing.player)), standing.value)


def waiting_line(channel_id: int, total: int, own: int) -> str:
    """Says that an open round has points which aren't on the leaderboard yet. `own` are the asker's."""
    waiting = trn(
        "⏳ {count} point from the round in {channel} will be added when it ends.",
        "⏳ {count} points from the round in {channel} will be added when it ends.",
        total,
        channel=f"<#{channel_id}>",
    )
    yours = tr("Yours: {points}.", points=number(own)) if own else ""
    return f"{waiting} {yours}".strip()


def leaderboard(ranking: Ranking, page: Page, asker: int, titles: Mapping[str, str], note: str) -> Screen:
    """One page of a leaderboard. The asker's row is marked, or added at the end if it is on another page."""
    title = dotted(tr(_MEASURES[ranking.by]), titles.get(ranking.game, tr("All games")), _period(ranking))
    turn = page_buttons(
        page.number, page.pages, "leaderboard.turn", ranking.game, ranking.period, ranking.by, asker
    )
    text = paragraphs(lines(*_rows(page)) or tr(_WHEN_EMPTY[ranking.by]), note)
    return Screen(text, title, _footer(page), rows=(*_menus(ranking, asker, titles), turn))


def _menus(ranking: Ranking, asker: int, titles: Mapping[str, str]) -> Rows:
    """A menu for each choice that matters. Its id holds all three choices, and says which one it changes."""

    def menu(field: str, prompt: str, labels: Mapping[str, str], lines: Iterable[str] = ()) -> tuple[Menu]:
        menu_id = control_id("leaderboard.choose", ranking.game, ranking.period, ranking.by, asker, field)
        chosen = getattr(ranking, field)
        return (Menu(prompt, menu_id, tuple(labels.values()), tuple(labels), tuple(lines), chosen),)

    measures = {measure: tr(name) for measure, name in _MEASURES.items()}
    periods = {period: tr(name) for period, name in _PERIODS.items()}
    return (
        menu("by", tr("What to rank by"), measures, (tr(_MEANINGS[measure]) for measure in measures)),
        menu("game", tr("Which game"), {ALL_GAMES: tr("All games"), **titles}),
        () if ranking.by == "rating" else menu("period", tr("Which period"), periods),
    )


def _period(ranking: Ranking) -> str:
    if ranking.by == "rating":
        return ""
    is_one_daily = (ranking.by, ranking.period) == ("daily", "day")
    return full_date(ranking.day) if is_one_daily else tr(_PERIODS[ranking.period])


def _rows(page: Page) -> list[str]:
    own = tr("{row} ← you", row=standing_row(page, page.own)) if page.own else ""
    rows = [own if row == page.own else standing_row(page, row) for row in page.standings]
    return [*rows, "…", own] if page.own and page.own not in page.standings else rows


def _footer(page: Page) -> str:
    return dotted(
        page_label(page.number, page.pages) if page.pages > 1 else "",
        tr("You aren't on this board") if page.standings and not page.own else "",
    )


def stats(
    name: str,
    records: Mapping[str, Record],
    trends: Mapping[str, str],
    streaks: tuple[int, int],
    days: Sequence[tuple[date, int]] | None,
    titles: Mapping[str, str],
) -> Screen:
    """A player's record in each game, with a chart of their points on `days` if those are given.

    `trends` has a line for each game, and `streaks` is their current streak and their longest.
    """
    streak, longest = streaks
    sections = [
        lines(_record(records[game], title), trends.get(game, ""))
        for game, title in {ALL_GAMES: tr("All games"), **titles}.items()
        if game in records
    ]
    if len(sections) == 2:
        del sections[0]  # with one game played, "All games" would only repeat it
    heading = dotted(
        f"**{shown_name(name)}**",
        trn("🔥 Daily streak: {count} day", "🔥 Daily streak: {count} days", streak),
        trn("record {count} day", "record {count} days", longest) if longest else "",
    )
    body = sections or [tr("No points here yet. Try `/play`.")]
    chart = Picture(partial(draw_progress, days), describe_progress(days)) if days and sections else None
    has_steps = any("→" in trend for trend in trends.values())
    key = tr("Arrows lead from earlier rounds to later ones.") if has_steps else ""
    return Screen(paragraphs(heading, *body), tr("Stats"), key, picture=chart)


def _record(record: Record, title: str) -> str:
    rating = tr("unrated") if record.rating is None else tr("rating {rating}", rating=number(record.rating))
    return lines(
        dotted(f"**{title}**", rating),
        dotted(
            trn("{count} game", "{count} games", record.games),
            trn("{count} win", "{count} wins", record.wins),
            points(record.points),
        ),
        dotted(
            trn("{count} word", "{count} words", record.words) if record.words else "",
            tr("best round {points}", points=number(record.best)) if record.best else "",
            tr("longest {word}", word=record.longest.upper()) if record.longest else "",
        ),
    )
