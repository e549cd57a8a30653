-- The rooms that an admin has opened. They are this shard's own, so a cluster doesn't share them.
CREATE TABLE standing_rooms (
    id INTEGER PRIMARY KEY,
    folded TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON, with each value as it would be typed
    bots INTEGER NOT NULL,
    region TEXT NOT NULL,   -- its id, or empty
    has_roster INTEGER NOT NULL DEFAULT 0, -- so that erasing its last player doesn't open it to all
    starts INTEGER NOT NULL DEFAULT 0,       -- its next scheduled match, or 0
    weekly_since INTEGER NOT NULL DEFAULT 0, -- the first of a weekly one, or 0
    zone TEXT NOT NULL DEFAULT ''            -- in which that keeps its hour
) STRICT;

-- By name, since a player may be listed before their first visit.
CREATE TABLE rosters (
    room TEXT NOT NULL REFERENCES standing_rooms (folded) ON DELETE CASCADE,
    folded TEXT NOT NULL,
    name TEXT NOT NULL,
    side INTEGER, -- from 1, or NULL for either
    UNIQUE (folded, room)
) STRICT;

-- Triggers, so that they also follow what another shard of a cluster has done.
CREATE TRIGGER rosters_follow_erasure AFTER DELETE ON players BEGIN
    DELETE FROM rosters WHERE folded = old.folded;
END;

CREATE TRIGGER rosters_follow_name AFTER UPDATE OF name, folded ON players
WHEN new.name != old.name OR new.folded != old.folded BEGIN
    DELETE FROM rosters WHERE folded = new.folded AND folded != old.folded
        AND room IN (SELECT room FROM rosters WHERE folded = old.folded);
    UPDATE rosters SET folded = new.folded, name = new.name WHERE folded = old.folded;
END;
