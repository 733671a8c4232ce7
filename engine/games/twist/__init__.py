"""TextTwist: its racks and puzzles, and the game that is played on them."""
