-- A guest round is played where the bot has no member, so it is reached by interactions alone.
ALTER TABLE rounds ADD COLUMN is_guest BIGINT NOT NULL DEFAULT 0 CHECK (is_guest IN (0, 1));
-- A round that a fault keeps from being replayed or settled. It is kept, and never resumed.
ALTER TABLE rounds ADD COLUMN is_set_aside BIGINT NOT NULL DEFAULT 0 CHECK (is_set_aside IN (0, 1));
