"""No board shows a misspelling."""

from data.lists import load_lexicon
from tests.simulation.rules import on_board


@on_board
def words_are_spelt_rightly(world, round, board):
    lexicon = load_lexicon(round.language)
    own = {} if round.is_duel else round.puzzle.words.entries
    words = {*round.board_words, *round.secrets.values()} - own.keys()
    for shown in board.spelt_grid_words:
        word = lexicon.alphabet.fold(shown)
        if word in words and shown.lower() not in lexicon.spellings.of(word):
            yield f"the board of {round} shows {shown}, not {lexicon.spellings.commonest(word)}"
