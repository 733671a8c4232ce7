"""Contests: one puzzle that many people play apart, with one private try each.

`entrance.py` gives a player their try, and `keeper.py` keeps a contest's public card up to date. `posted.py`
stores and finds the kinds that a member posts. The tables of results are read in `db/contest_tables.py`.
Each kind of contest adds only what is its own:

| Kind | Who sets the puzzle | It closes | Its card |
|---|---|---|---|
| `daily.py` | The bot, for every server | At each server's midnight | One for all of a day's dailies |
| `challenge.py` | A player's start command | After a day | One each |
| `assignments/` | A manager, from a list | When they chose | One each, which shows no result |
"""
