"""What the games that a whole channel races at have in common."""
