"""What a server has the bot do daily or weekly: the jobs, their runner, and their settings."""
