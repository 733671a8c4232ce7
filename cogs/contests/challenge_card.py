"""A challenge's card. It ranks those who have tried, and shows no letter until the last try is over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from discord import ButtonStyle

from cogs.rounds.driver import ChannelDriver
from cogs.rounds.spec import GameSpec
from cogs.ui.names import shown_name
from cogs.ui.roll_calls import MAX_NAMED, scores_in_line
from cogs.ui.screen import DONE, Button, Screen, control_id, lines, paragraphs, score_row
from cogs.ui.text import clock, timestamp
from db import contest_tables, players
from db.connection import Connection
from db.contest_tables import Scores
from db.contests import Contest
from engine.game import Game, ranked
from engine.lexicon import Lexicon
from engine.messages import tr, trn
from engine.race.modes import Mode

ROWS = 10  # the rest of the players share a line


@dataclass(frozen=True, slots=True)
class Results:
    scores: Scores
    names: Mapping[int, str]
    playing: int


async def read_results(connection: Connection, contest: Contest) -> Results:
    # In this order, so that a try which ends in between can't be missing from both.
    playing = await contest_tables.count_playing(connection, contest.home_id, contest.id)
    scores = await contest_tables.scores(connection, contest.home_id, contest.id)
    named = {contest.starter_id, *(player for _, player, _ in ranked(scores)[: ROWS + MAX_NAMED])}
    return Results(scores, await players.names_of(connection, contest.guild_id, named), playing)


def title_of(spec: GameSpec[Any]) -> str:
    return tr("{title} challenge", title=spec.title)


def unplayed(contest: Contest, spec: GameSpec[Game], lexicon: Lexicon) -> Game:
    return spec.game.restore(contest.puzzle, lexicon, 0)


def rules(game: Game) -> str:
    return tr(
        "The same puzzle for everyone: one private try, with {time} on the clock.", time=clock(game.deadline)
    )


def draw(contest: Contest, spec: GameSpec[Game], lexicon: Lexicon, results: Results, now: int) -> Screen:
    game, table = unplayed(contest, spec, lexicon), _table(results)
    places = Button(tr("Places"), control_id("challenge.places", contest.id))
    if now < contest.closes_at:
        text = paragraphs(
            lines(
                tr("**{name}** challenges you all.", name=shown_name(results.names.get(contest.starter_id))),
                rules(game),
            ),
            table or tr("Nobody has finished yet."),
            tr("It closes {when}, and then the words are shown.", when=timestamp(contest.closes_at, "R")),
        )
        play = Button(tr("Play"), control_id("challenge.play", contest.id), ButtonStyle.primary)
        return Screen(text, title_of(spec), rows=((play, places),))
    if results.playing:
        waiting = trn(
            "It has closed. The words are shown once {count} more player has finished.",
            "It has closed. The words are shown once {count} more players have finished.",
            results.playing,
        )
        return Screen(paragraphs(table, waiting), title_of(spec), rows=((places,),))
    solution = spec.driver.solution(game) if isinstance(spec.driver, ChannelDriver) else ""
    again = Button(
        tr("New challenge"), control_id(spec.start_action, spec.name, Mode.CHALLENGE), ButtonStyle.success
    )
    review = Button(tr("Review"), control_id("challenge.review", contest.id))
    text = lines(tr("**This challenge has closed.**"), solution, table or tr("Nobody played."))
    return Screen(text, title_of(spec), colour=DONE, rows=((again, review, places),))


def _table(results: Results) -> str:
    table = ranked(results.scores)
    rows = (
        score_row(rank, shown_name(results.names.get(player)), score) for rank, player, score in table[:ROWS]
    )
    rest = {player: score for _, player, score in table[ROWS:]}
    return lines(*rows, scores_in_line(rest, results.names))
