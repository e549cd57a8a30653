-- Where each person's name stands in each replay, so that forgetting them can blank it.
-- The key's columns come first: otherwise SQLite 3.40's integrity check reports damage that isn't there.
CREATE TABLE replay_names (
    replay BLOB NOT NULL, -- its match's uid
    place INTEGER NOT NULL, -- in bytes from the start of the file
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (replay, place)
) STRICT, WITHOUT ROWID;

CREATE INDEX replay_names_by_player ON replay_names (player);
