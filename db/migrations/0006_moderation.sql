-- The players whom a server's managers have taken off its leaderboards and out of its shared rounds.
CREATE TABLE exclusions (
    guild_id  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, player_id)
) /* clustered */;

ALTER TABLE servers ADD COLUMN allows_cheat BIGINT NOT NULL DEFAULT 1 CHECK (allows_cheat IN (0, 1));
