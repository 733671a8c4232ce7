"""What the bot runs on: its clock, process, database and links to Discord, each of which can fail."""
