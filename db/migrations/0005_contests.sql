-- A contest is one puzzle that many people play apart, with one try each. The dailies become contests.

-- A daily's id is its day and its game, and it has a row for each language. It belongs to no server, and
-- closes at each one's midnight, so its last four columns are 0.
CREATE TABLE contests (
    id         TEXT   NOT NULL,
    language   TEXT   NOT NULL,
    kind       TEXT   NOT NULL,
    game       TEXT   NOT NULL,
    puzzle     TEXT   NOT NULL,
    day        TEXT   NOT NULL,  -- empty unless it is a daily
    guild_id   BIGINT NOT NULL DEFAULT 0,  -- where its card is
    home_id    BIGINT NOT NULL DEFAULT 0,  -- the server that it counts for
    starter_id BIGINT NOT NULL DEFAULT 0,
    closes_at  BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (id, language)
);
CREATE INDEX contests_by_starter ON contests (starter_id);
CREATE INDEX contests_by_closing ON contests (closes_at);
INSERT INTO contests (id, language, kind, game, puzzle, day)
SELECT day || '/' || game, language, 'daily', game, puzzle, day FROM dailies;

CREATE TABLE tries (
    player_id  BIGINT NOT NULL,
    contest_id TEXT   NOT NULL,
    language   TEXT   NOT NULL,
    day        TEXT   NOT NULL,  -- empty unless it is at a daily
    game       TEXT   NOT NULL,
    guild_id   BIGINT NOT NULL,  -- the server that it counts for
    origin_id  BIGINT NOT NULL,  -- the channel that it was asked for in, where it is shared
    round_id   BIGINT NOT NULL UNIQUE,
    points     BIGINT CHECK (points >= 0),  -- NULL until it is over
    shared     BIGINT NOT NULL DEFAULT 0 CHECK (shared IN (0, 1)),
    is_best    BIGINT NOT NULL DEFAULT 0 CHECK (is_best IN (0, 1)),  -- it beat the player's earlier dailies
    PRIMARY KEY (player_id, contest_id, language)
) /* clustered */;
INSERT INTO tries (player_id, contest_id, language, day, game, guild_id, origin_id, round_id, points, shared)
SELECT player_id, day || '/' || game, language, day, game, guild_id, origin_id, round_id, points, shared
FROM daily_tries;
CREATE INDEX tries_by_contest ON tries (contest_id, guild_id, player_id, points);
CREATE INDEX tries_by_server ON tries (guild_id, day, player_id, game, points, is_best);

-- The days on which anyone began a daily for a server. They name nobody, so its streak outlasts an erasure.
CREATE TABLE server_days (
    guild_id BIGINT NOT NULL,
    day      TEXT   NOT NULL,
    PRIMARY KEY (guild_id, day)
) /* clustered */;
INSERT INTO server_days (guild_id, day) SELECT DISTINCT guild_id, day FROM daily_tries WHERE guild_id <> 0;

DROP TABLE dailies;
DROP TABLE daily_tries;

ALTER TABLE rounds ADD COLUMN contest_id TEXT NOT NULL DEFAULT '';
UPDATE rounds SET contest_id = daily || '/' || game WHERE daily <> '';

-- The public messages that show contests' results, for as long as they may need an edit.
CREATE TABLE contest_cards (
    home_id       BIGINT NOT NULL,
    subject       TEXT   NOT NULL,  -- a contest's id, or a day for all of its dailies
    kind          TEXT   NOT NULL,
    guild_id      BIGINT NOT NULL,
    channel_id    BIGINT NOT NULL,
    is_guest      BIGINT NOT NULL CHECK (is_guest IN (0, 1)),
    closes_at     BIGINT NOT NULL,
    message_id    BIGINT NOT NULL,  -- 0 while there is none
    tried_at      BIGINT NOT NULL,  -- when a post was tried that Discord hasn't confirmed, or else 0
    shows         TEXT   NOT NULL,  -- a hash of what the message shows
    changes       BIGINT NOT NULL,  -- counts the changes to its results
    changes_shown BIGINT NOT NULL,
    due_at        BIGINT NOT NULL,  -- when it is next drawn, even if nothing changes
    PRIMARY KEY (home_id, subject)
);

-- How well a player did, for their trend in /stats: `amount` out of `out_of`. Each game says what it counts.
ALTER TABLE results ADD COLUMN amount BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN out_of BIGINT NOT NULL DEFAULT 0;

-- What the champions are ranked by. Empty stands for all points.
ALTER TABLE schedules ADD COLUMN ranked_by TEXT NOT NULL DEFAULT '';
