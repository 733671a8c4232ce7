-- The score of the best run that a player had a part in on a day.
CREATE TABLE runs (
    guild_id  BIGINT NOT NULL,
    game      TEXT   NOT NULL,
    player_id BIGINT NOT NULL,
    day       TEXT   NOT NULL,
    score     BIGINT NOT NULL CHECK (score >= 0),
    PRIMARY KEY (guild_id, game, player_id, day)
) /* clustered */;
CREATE INDEX runs_by_player ON runs (player_id);

-- The game that is always open in one of a server's channels, if any.
ALTER TABLE servers ADD COLUMN nonstop_game TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN nonstop_channel_id BIGINT NOT NULL DEFAULT 0;
