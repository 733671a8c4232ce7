"""What a player can do to a run of Unscramble, and who may."""

from cogs.games.race.aids import ALL_WORDS, SHUFFLE, stop_aid
from cogs.rounds.aids import Aid, check_in_charge
from engine.games.unscramble.game import Unscramble
from engine.messages import translatable

SKIP = Aid[Unscramble](
    label=translatable("Skip"),
    about=translatable("Show this word's answer, and go on to the next"),
    action="unscramble.skip",
    arguments=lambda game: (len(game.turns),),
    check=check_in_charge,
)
STOP = stop_aid(translatable("Stop"), translatable("End the game now"))

AIDS = (SHUFFLE, SKIP, ALL_WORDS, STOP)
