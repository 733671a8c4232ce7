"""Unscramble: its runs of words, and the game that is played on them."""
