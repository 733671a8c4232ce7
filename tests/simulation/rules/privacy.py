"""What was erased stays erased, and no secret is shown."""

import json
import math
import re

from tests.simulation import users
from tests.simulation.rules import at_rest, on_board, on_sight
from tests.simulation.scoring import MAX_LAG
from tests.simulation.sights import tiles

# A grid's own labels may happen to be words of the puzzle, but never so many of them.
MAX_COINCIDENCES = 3


@on_sight
def erased_names_are_not_shown(world, sight):
    # /stats repeats the name of whoever it was asked about, which Discord supplies.
    for person in world.people if sight.round_id or sight.standings else ():
        is_prompt = world.timeline.is_healthy(person.erased_at - MAX_LAG, person.erased_at)
        if sight.at > person.erased_at + (1 if is_prompt else MAX_LAG) and str(person) in sight.text:
            yield f"{person} is named in {world.where(sight.channel_id)} after erasing their data"


@at_rest
async def erased_data_stays_erased(world):
    for person in world.people:
        if person.erased_at < math.inf:
            file = await users.download(world, person.home.members[person], "privacy export")
            if stored := [table for table, rows in json.loads(file).items() if rows and table != "player_id"]:
                yield f"{person} has done nothing since erasing their data, yet is in {', '.join(stored)}"


@on_board
def live_boards_keep_their_secrets(world, round, board):
    if not board.is_live or round.cheat_asked_at < math.inf:
        return
    guessed = {
        guess.word for guess in world.tally.guesses[round.channel_id] if guess.at >= round.dealt_at - 1
    }
    if round.is_duel:
        # The computer's own guesses are in the grid, and one of them may happen to be its secret.
        text = " ".join(board.text.split("```")[::2]) if round.puzzle.mode == "computer" else board.text
        shown = _in_capitals(text) & set(round.secrets.values()) - guessed
    elif round.game == "unscramble":
        # The grid has the earlier words, of which one may differ from this only in its accents.
        shown = {word.lower() for word in board.grid_words[round.place_on(board) :]} & {
            round.jumble_on(board)
        }
    elif round.puzzle.mode == "everyone":
        shown = _in_capitals(board.text) & set(round.board_words)
    else:
        unfound = set(round.board_words) - guessed
        revealed = unfound & set(board.grid_words)
        shown = {word.lower() for word in board.grid_words if word.isupper()} & unfound
        shown |= revealed if len(revealed) > MAX_COINCIDENCES else set()
    if shown:
        yield f"the live board of {round} gives away {', '.join(sorted(shown))}"


def _in_capitals(text):
    return {tiles(word).lower() for word in re.findall(r"[^\W\d_]{3,}", text) if word.isupper()}
