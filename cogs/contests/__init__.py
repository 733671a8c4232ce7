"""Puzzles that many people play apart, with one try each: the dailies."""
