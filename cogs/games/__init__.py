"""A package for each game. Each exports one `SPEC`, and `bot.py` lists them."""
