"""Wordwheel: its puzzles, and the game that is played on them."""
