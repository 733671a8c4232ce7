"""/help and /define."""
