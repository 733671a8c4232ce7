"""The rules of each game. Only the game's own package in `cogs.games`, and its data, import them."""
