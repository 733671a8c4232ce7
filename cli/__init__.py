"""The command line: its subcommands (called verbs), the settings, and running the bot's process."""
