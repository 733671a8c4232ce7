"""Keeps each round's board up to date in Discord. Nothing here knows a game's rules, or changes a game.

Deciding is apart from doing. `plan` says when to write, `route` says by which request, and `remedies`
says what to do when that fails: all three are pure. `writer` and `message` carry the decisions out.
"""
