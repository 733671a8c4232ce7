"""/words: the words that a server allows, denies, and draws puzzles from."""

from cogs.words.commands import WordsCog

__all__ = ["WordsCog"]
