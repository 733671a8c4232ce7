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
