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
