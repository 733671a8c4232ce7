-- A player whose erasure has taken effect, and whose old rounds are still being gone through.
CREATE TABLE erasures (
    player_id BIGINT PRIMARY KEY,
    asked_at  BIGINT NOT NULL
);

-- The ratings of an erased player under their alias, kept only until their open rounds are over, so that
-- the others in those rounds are rated against the opponent that they really had.
CREATE TABLE alias_ratings (
    guild_id  BIGINT NOT NULL,
    game      TEXT   NOT NULL,
    player_id BIGINT NOT NULL CHECK (player_id < 0),
    mu        DOUBLE PRECISION NOT NULL,
    sigma     DOUBLE PRECISION NOT NULL,
    rating    BIGINT NOT NULL,
    PRIMARY KEY (guild_id, game, player_id)
) /* clustered */;
