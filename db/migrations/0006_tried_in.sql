-- The channel of a scheduled post that was tried but that Discord hasn't confirmed, or else 0.
ALTER TABLE schedules ADD COLUMN tried_in BIGINT NOT NULL DEFAULT 0;
