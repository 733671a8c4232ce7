"""TextTwist: its racks, and the game that is played on them."""
