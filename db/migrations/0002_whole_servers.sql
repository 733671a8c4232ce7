-- Modes, languages, schedules, moderation, and play where the bot is no member.

-- A guest round is played where the bot has no member, so it is reached by interactions alone.
ALTER TABLE rounds ADD COLUMN is_guest BIGINT NOT NULL DEFAULT 0 CHECK (is_guest IN (0, 1));
-- A round that a fault keeps from being replayed or settled. It is kept, and never resumed.
ALTER TABLE rounds ADD COLUMN is_set_aside BIGINT NOT NULL DEFAULT 0 CHECK (is_set_aside IN (0, 1));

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

-- What a server has the bot do each day or week, and how far its latest occurrence has got.
CREATE TABLE schedules (
    guild_id   BIGINT NOT NULL,
    kind       TEXT   NOT NULL,
    channel_id BIGINT NOT NULL,  -- 0 while it is off
    hour       BIGINT NOT NULL CHECK (hour BETWEEN 0 AND 23),
    weekday    BIGINT CHECK (weekday BETWEEN 0 AND 6),  -- from Monday; NULL is every day
    role_id    BIGINT NOT NULL DEFAULT 0,
    set_at     BIGINT NOT NULL DEFAULT 0,  -- an hour that had passed by then is left out
    day        TEXT   NOT NULL DEFAULT '',
    step       TEXT   NOT NULL DEFAULT 'done' CHECK (step IN ('tried', 'posted', 'done')),
    PRIMARY KEY (guild_id, kind)
);

-- The post_ columns of servers are unused from here on. They stay, since SQLite before 3.35 drops none.
INSERT INTO schedules (guild_id, kind, channel_id, hour, day, step)
SELECT guild_id, 'daily', post_channel_id, post_hour,
       CASE WHEN post_tried > post_done THEN post_tried ELSE post_done END,
       CASE WHEN post_tried > post_done THEN 'tried' ELSE 'done' END
FROM servers WHERE post_channel_id <> 0;

-- Who was given a champion's role, so that it can be taken back without listing a server's members.
CREATE TABLE champions (
    guild_id  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    PRIMARY KEY (guild_id, player_id, role_id)
);

-- The players whom a server's managers have taken off its leaderboards and out of its shared rounds.
CREATE TABLE exclusions (
    guild_id  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, player_id)
) /* clustered */;

ALTER TABLE servers ADD COLUMN allows_cheat BIGINT NOT NULL DEFAULT 1 CHECK (allows_cheat IN (0, 1));

-- What a recent import changed, so that it can be undone.
CREATE TABLE word_imports (
    id       BIGINT PRIMARY KEY,  -- of the interaction that began it
    guild_id BIGINT NOT NULL,
    name     TEXT   NOT NULL,
    at       BIGINT NOT NULL,
    added    TEXT   NOT NULL,  -- the words that were new to the list, between spaces
    lifted   TEXT   NOT NULL   -- those that it took off the opposite list, if it is allowed or denied
);
CREATE INDEX word_imports_by_server ON word_imports (guild_id, id);
CREATE INDEX word_imports_by_age ON word_imports (at);

ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE rounds ADD COLUMN language TEXT NOT NULL DEFAULT 'en';

-- Each language has its own dailies. A key can't be altered, so both tables are made anew.
CREATE TABLE new_dailies (
    day      TEXT NOT NULL,
    game     TEXT NOT NULL,
    puzzle   TEXT NOT NULL,
    language TEXT NOT NULL DEFAULT 'en',
    PRIMARY KEY (day, game, language)
);
INSERT INTO new_dailies (day, game, puzzle) SELECT day, game, puzzle FROM dailies;
DROP TABLE dailies;
ALTER TABLE new_dailies RENAME TO dailies;

CREATE TABLE new_daily_tries (
    player_id BIGINT NOT NULL,
    day       TEXT   NOT NULL,
    game      TEXT   NOT NULL,
    guild_id  BIGINT NOT NULL,
    origin_id BIGINT NOT NULL,  -- the channel that it was asked for in, where it is shared
    round_id  BIGINT NOT NULL UNIQUE,
    points    BIGINT CHECK (points >= 0),  -- NULL until it is over
    shared    BIGINT NOT NULL DEFAULT 0 CHECK (shared IN (0, 1)),
    language  TEXT   NOT NULL DEFAULT 'en',
    PRIMARY KEY (player_id, day, game, language)
) /* clustered */;
INSERT INTO new_daily_tries (player_id, day, game, guild_id, origin_id, round_id, points, shared)
SELECT player_id, day, game, guild_id, origin_id, round_id, points, shared FROM daily_tries;
DROP TABLE daily_tries;
ALTER TABLE new_daily_tries RENAME TO daily_tries;
CREATE INDEX daily_tries_by_server ON daily_tries (guild_id, day);
