-- For a shard in a cluster. One without `redis` leaves all of this empty.

-- Random, and the same on every shard, which `id` is not.
ALTER TABLE players ADD COLUMN uid TEXT;
CREATE UNIQUE INDEX players_by_uid ON players (uid) WHERE uid IS NOT NULL;

-- What has happened here, until it comes back from Redis with its place.
CREATE TABLE cluster_outbox (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(12)))),
    kind TEXT NOT NULL,
    subject TEXT NOT NULL, -- a player's uid, a sanction's target, or ''
    body TEXT NOT NULL     -- JSON
) STRICT;
CREATE INDEX outbox_by_subject ON cluster_outbox (subject) WHERE subject != '';

-- What has happened anywhere, in the order that all shards agree on.
CREATE TABLE cluster_log (
    place INTEGER PRIMARY KEY,
    chain TEXT NOT NULL, -- a hash of the ids up to here
    id TEXT NOT NULL,
    kind TEXT NOT NULL,  -- '' for an entry that had a place already, or has been erased
    subject TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_id ON cluster_log (id);
CREATE INDEX log_by_subject ON cluster_log (subject) WHERE subject != '';

-- Ratings as the log alone makes them, and as they were before each of its last entries.
CREATE TABLE cluster_ratings (uid TEXT PRIMARY KEY, mu REAL NOT NULL, sigma REAL NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE cluster_undo (
    place INTEGER NOT NULL,
    uid TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (place, uid)
) STRICT, WITHOUT ROWID;

-- The shards that an emptied Redis should wait for, and whose gateways are trusted.
CREATE TABLE cluster_shards (
    id TEXT PRIMARY KEY,
    seen INTEGER NOT NULL,
    gateway TEXT NOT NULL -- a public key
) STRICT, WITHOUT ROWID;
