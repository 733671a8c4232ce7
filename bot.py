"""Builds the bot from its parts, and lists its games."""

import random
import sys
from pathlib import Path

if __package__:
    # Installed, this file is twistbot/bot.py, and the packages beside it still go by their short names.
    sys.path.insert(0, str(Path(__file__).parent))

from cli.main import run
from cogs.contests.cog import ContestsCog
from cogs.core.client import Simulation, TwistBot
from cogs.core.clock import Clock
from cogs.core.controls import Controls
from cogs.core.interaction_gate import InteractionGate
from cogs.core.languages import Languages
from cogs.core.load import Load
from cogs.core.metrics import Metrics
from cogs.core.pace import Pace
from cogs.core.rate_limiter import RateLimiter
from cogs.core.request_watcher import RequestWatcher
from cogs.core.services import Services
from cogs.core.tasks import Tasks
from cogs.events import EventsCog
from cogs.games.race.commands import RaceCog
from cogs.guess import GuessCog
from cogs.hello import HelloCog
from cogs.help.commands import HelpCog
from cogs.moderation import ModerationCog
from cogs.more import MoreCog
from cogs.pad import PadCog
from cogs.play import PlayCog
from cogs.privacy import PrivacyCog
from cogs.review import ReviewCog
from cogs.rounds.rounds import Rounds
from cogs.rounds.spec import Games, load_games
from cogs.schedule.cog import ScheduledCog
from cogs.scores import ScoresCog
from cogs.settings.commands import SettingsCog
from cogs.settings.panel import PanelCog
from cogs.words import WordsCog
from db.database import Database
from db.shards import Shards

# Packages of cogs/games, in the order that /play offers them.
GAMES = load_games(
    "twist",
    "wheel",
    "jotto",
    "unscramble",
)
COGS = (
    PlayCog,
    RaceCog,
    MoreCog,
    PadCog,
    GuessCog,
    ContestsCog,
    ReviewCog,
    ScoresCog,
    ModerationCog,
    HelpCog,
    SettingsCog,
    PanelCog,
    WordsCog,
    PrivacyCog,
    EventsCog,
    HelloCog,
    ScheduledCog,
)


def build_bot(
    database: Database, shards: Shards | None, simulation: Simulation | None = None, games: Games = GAMES
) -> TwistBot:
    """With no `shards`, this process runs as many as Discord asks for."""
    bot = TwistBot(shards, assume_content=bool(simulation and simulation.has_message_content))
    own_shards = shards or Shards()
    tasks = Tasks()
    metrics = Metrics()
    pace = simulation.pace if simulation else Pace()
    clock = Clock(simulation.sleep, trusts_host=True) if simulation else Clock()
    languages = Languages(database, (spec.load_data for spec in games.values()))
    # The global rate limit is the whole bot's, so each process takes its shards' share.
    limiter = RateLimiter(pace.requests_per_second * own_shards.share)
    bot.services = Services(
        client=bot,
        database=database,
        shards=own_shards,
        languages=languages,
        rng=simulation.rng if simulation else random.SystemRandom(),
        clock=clock,
        pace=pace,
        limiter=limiter,
        tasks=tasks,
        metrics=metrics,
        load=Load(metrics),
        controls=Controls(),
        gate=InteractionGate(clock, tasks, languages),
        watcher=RequestWatcher(clock, limiter, metrics),
    )
    bot.rounds = rounds = Rounds(bot.services, games)
    bot.own_cogs = [cog(bot.services, rounds) for cog in (*(spec.cog for spec in games.values()), *COGS)]
    return bot


def main() -> None:
    sys.exit(run(sys.argv[1:], build_bot, GAMES))


if __name__ == "__main__":
    main()
