"""Jotto: the duel, what its answers prove, and how the computer plays."""
