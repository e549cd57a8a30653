-- What one player thinks of another. Two are friends once each has a 'friend' row for the other.
CREATE TABLE relations (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    other INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('friend', 'ignore')),
    made INTEGER NOT NULL,
    PRIMARY KEY (player, other, kind)
) STRICT, WITHOUT ROWID;

CREATE INDEX relations_by_other ON relations (other, kind, made);

-- 'hidden' for one who hides where they are, 'junior' for a junior moderator, and 'program'.
CREATE TABLE player_marks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mark TEXT NOT NULL,
    PRIMARY KEY (player, mark)
) STRICT, WITHOUT ROWID;

-- Where players have logged in from lately. The hash's key is not in the database.
CREATE TABLE player_addresses (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    hash TEXT NOT NULL,
    seen INTEGER NOT NULL,
    PRIMARY KEY (player, hash)
) STRICT, WITHOUT ROWID;

CREATE INDEX addresses_by_hash ON player_addresses (hash);
CREATE INDEX addresses_by_age ON player_addresses (seen);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(12)))), -- the same on every shard
    made INTEGER NOT NULL,
    reporter INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    target INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    reason TEXT NOT NULL,
    match TEXT, -- its uid in hex, or NULL
    shard TEXT  -- in a cluster, the one on which it was made
) STRICT;

CREATE INDEX reports_by_reporter ON reports (reporter);
CREATE INDEX reports_by_target ON reports (target);
CREATE INDEX reports_by_match ON reports (match);

-- The only chat that is stored.
CREATE TABLE report_lines (
    report TEXT NOT NULL REFERENCES reports (uid) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    time INTEGER NOT NULL,
    sender INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    channel TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (report, place)
) STRICT, WITHOUT ROWID;

CREATE INDEX report_lines_by_sender ON report_lines (sender);

-- A report with a row here is resolved.
CREATE TABLE report_outcomes (
    report TEXT PRIMARY KEY REFERENCES reports (uid) ON DELETE CASCADE,
    reporter INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    resolved INTEGER NOT NULL,
    note TEXT NOT NULL,
    told INTEGER NOT NULL DEFAULT 0 -- the reporter has heard
) STRICT, WITHOUT ROWID;

CREATE INDEX outcomes_by_reporter ON report_outcomes (reporter);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(12)))),
    time INTEGER NOT NULL,
    actor TEXT NOT NULL,
    command TEXT NOT NULL,
    arguments TEXT NOT NULL,
    moderator INTEGER REFERENCES players ON DELETE SET NULL, -- who typed it in chat
    about INTEGER REFERENCES players ON DELETE SET NULL
) STRICT;

CREATE INDEX audit_by_time ON audit (time);
CREATE INDEX audit_by_moderator ON audit (moderator) WHERE moderator IS NOT NULL;
CREATE INDEX audit_by_about ON audit (about) WHERE about IS NOT NULL;

-- Each name has a row for each of its skeletons.
CREATE TABLE reserved_names (
    folded TEXT NOT NULL,
    skeleton TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (folded, skeleton)
) STRICT, WITHOUT ROWID;

CREATE INDEX reserved_by_skeleton ON reserved_names (skeleton);

-- Both are SHA-256 hashes in hex: of the folded name, and of the code that registers it.
CREATE TABLE invitations (
    name TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A player's rating after each round that rated them.
CREATE TABLE rating_changes (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    time INTEGER NOT NULL,
    match INTEGER NOT NULL,
    round INTEGER NOT NULL,
    rating REAL NOT NULL,
    PRIMARY KEY (player, time, match, round)
) STRICT, WITHOUT ROWID;

-- More about a row of `results`, where it is known.
CREATE TABLE result_details (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    match INTEGER NOT NULL,
    round INTEGER NOT NULL,
    vehicle TEXT NOT NULL,
    PRIMARY KEY (player, match, round)
) STRICT, WITHOUT ROWID;

-- The last place in `cluster_log` whose rows have been applied. The first release logs them unread.
CREATE TABLE cluster_row_progress (place INTEGER NOT NULL) STRICT;

INSERT INTO cluster_row_progress VALUES (0);
