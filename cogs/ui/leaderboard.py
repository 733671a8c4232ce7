"""A page of a leaderboard, and one player's record."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from cogs.ui.chart import describe_progress, draw_progress
from cogs.ui.names import shown_name
from cogs.ui.screen import Picture, Screen, dotted, lines, page_buttons, score_row
from cogs.ui.text import counted
from db.leaderboards import Page, Ranking, Record, Standing
from db.settlement import ALL_GAMES

_PERIODS = {"day": "Today", "week": "This week", "month": "This month", "all": "All time"}
_MEASURES = {
    "points": ("Points", "Nobody has scored yet. Try `/{game} start`."),
    "wins": ("Wins", "Nobody has won yet. A win needs two people who score."),
    "best": ("Best round", "No round yet. Only rounds of the standard size and time count."),
    "rating": ("Rating", "Nobody is rated yet. Races and duels between people move ratings."),
    "marathon": ("Best marathon", "No run yet. Only runs of the standard size and time count."),
    "daily": ("Daily points", "Nobody has finished today's. Try `/daily`."),
}


def standing_row(page: Page, standing: Standing) -> str:
    return score_row(standing.rank, shown_name(page.names.get(standing.player)), standing.value)


def leaderboard(ranking: Ranking, page: Page, asker: int, titles: Mapping[str, str]) -> Screen:
    measure, when_empty = _MEASURES[ranking.by]
    period = {"rating": "", "daily": str(ranking.day)}.get(ranking.by, _PERIODS[ranking.period])
    rows = [standing_row(page, row) + " ← you" * (row.player == asker) for row in page.standings]
    if page.own and page.own not in page.standings:
        rows += ["…", f"{standing_row(page, page.own)} ← you"]
    footer = dotted(
        f"Page {page.number + 1} of {page.pages}" * (page.pages > 1),
        "You aren't on this board yet" * (bool(rows) and not page.own),
    )
    turn = page_buttons(
        page.number, page.pages, "leaderboard.turn", ranking.game, ranking.period, ranking.by, asker
    )
    return Screen(
        lines(*rows) or when_empty.format(game=next(iter(titles))),
        dotted(measure, titles.get(ranking.game, "All games"), period),
        footer,
        rows=(turn,),
    )


def stats(
    name: str,
    records: Mapping[str, Record],
    streak: int,
    days: Sequence[tuple[date, int]] | None,
    titles: Mapping[str, str],
) -> Screen:
    """With no `days` there is no chart."""
    sections = [
        _record(records[game], title)
        for game, title in {ALL_GAMES: "All games", **titles}.items()
        if game in records
    ]
    if len(sections) == 2:
        del sections[0]  # with one game played, "All games" would only repeat it
    text = "\n\n".join(
        [
            dotted(f"**{shown_name(name)}**", f"🔥 Daily streak: {counted(streak, 'day')}"),
            *(sections or [f"No points here yet. Try `/{next(iter(titles))} start`."]),
        ]
    )
    chart = days and sections and Picture(partial(draw_progress, days), describe_progress(days))
    return Screen(text, "Stats", picture=chart or None)


def _record(record: Record, title: str) -> str:
    return lines(
        dotted(
            f"**{title}**",
            f"rating {record.rating:,}" if record.rating is not None else "unrated",
        ),
        dotted(counted(record.games, "game"), counted(record.wins, "win"), counted(record.points, "point")),
        dotted(
            counted(record.words, "word") * bool(record.words),
            f"best round {record.best}" * bool(record.best),
            f"longest {record.longest.upper()}" * bool(record.longest),
        ),
    )
