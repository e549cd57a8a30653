-- What each open room needs to go on after a crash, sealed with a key that is not in the database.
CREATE TABLE checkpoints (
    room INTEGER PRIMARY KEY,
    sealed BLOB NOT NULL,
    restorations INTEGER NOT NULL, -- in quick succession
    faults INTEGER NOT NULL        -- recent crashes that the room may have caused
) STRICT;

-- A seat is restored only while its row is here, so one who is erased has none.
CREATE TABLE checkpoint_seats (
    room INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (room, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_player ON checkpoint_seats (player);

-- When the shard last vouched for all of them.
CREATE TABLE checkpoint_clock (time INTEGER NOT NULL) STRICT;
INSERT INTO checkpoint_clock VALUES (0);
