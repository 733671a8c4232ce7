"""The bot with no limit on challenges, for tests in which Ann challenges Bob in dozens of servers at once."""

import bot
from cogs.games.jotto import limits

if __name__ == "__main__":
    limits.MAX_SENT = limits.MAX_RECEIVED = 10_000
    bot.main()
