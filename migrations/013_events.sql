-- What has happened, for `shardctl events` and the webhook. Ids only rise.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    type TEXT NOT NULL,
    key TEXT UNIQUE,   -- of one that may be reported twice
    player INTEGER REFERENCES players ON DELETE SET NULL,
    room TEXT,         -- its name, until an erasure finds the player's in it
    details TEXT NOT NULL, -- JSON, which names nobody
    post_by INTEGER    -- when it is too late for the webhook; NULL once posted, or if not for it
) STRICT;

CREATE INDEX events_by_player ON events (player) WHERE player IS NOT NULL;
CREATE INDEX events_to_post ON events (post_by) WHERE post_by IS NOT NULL;

CREATE TRIGGER events_keep_the_latest AFTER INSERT ON events BEGIN
    DELETE FROM events WHERE id <= new.id - 100000;
END;

-- Here, since a report may also come from another shard.
CREATE TRIGGER reports_are_events AFTER INSERT ON reports BEGIN
    INSERT INTO events (time, type, details) VALUES (new.made, 'report', json_object('report', new.id));
END;
