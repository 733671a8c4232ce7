"""Live rounds. Start with `phases.py`, then `round.py` for one round, and `rounds.py` for all of them."""
