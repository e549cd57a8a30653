-- Times are seconds since 1970.

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,   -- equal for names that differ only in case, width or form
    skeleton TEXT NOT NULL UNIQUE, -- equal for names that merely look alike
    first_seen INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    frags INTEGER NOT NULL DEFAULT 0,
    deaths INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,
    matches INTEGER NOT NULL DEFAULT 0,
    seconds_played REAL NOT NULL DEFAULT 0,
    options TEXT NOT NULL DEFAULT '', -- the client settings of one who plays over SSH
    faction TEXT NOT NULL DEFAULT '',
    last_preset TEXT NOT NULL DEFAULT '',
    mu REAL NOT NULL DEFAULT 25,
    sigma REAL NOT NULL DEFAULT (25.0 / 3),
    rating REAL GENERATED ALWAYS AS (mu - 3 * sigma) STORED
) STRICT;

CREATE INDEX players_by_standing ON players (rating DESC, wins DESC, frags DESC);

-- A name with a row here is claimed, and only these keys open it.
CREATE TABLE player_keys (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('native', 'ssh')),
    key BLOB NOT NULL, -- an X25519 public key, or the SHA-256 fingerprint of an SSH one
    added INTEGER NOT NULL,
    PRIMARY KEY (player, kind, key)
) STRICT, WITHOUT ROWID;

-- The one code that adds a key to a name.
CREATE TABLE player_codes (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hash BLOB NOT NULL,
    expires INTEGER -- NULL for the code of a guest's name, which lasts until it is used
) STRICT;

CREATE TABLE player_weapons (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    weapon TEXT NOT NULL,
    shots INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    PRIMARY KEY (player, weapon)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    uid BLOB NOT NULL UNIQUE, -- random, and so unique across shards
    mode TEXT NOT NULL,
    theatre TEXT NOT NULL,
    started INTEGER NOT NULL
) STRICT;

CREATE TABLE rounds (
    match INTEGER NOT NULL REFERENCES matches,
    round INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    completed INTEGER NOT NULL, -- 0 if the match was ended during it
    rated INTEGER NOT NULL,
    bots INTEGER NOT NULL,
    PRIMARY KEY (match, round)
) STRICT, WITHOUT ROWID;

CREATE TABLE results (
    match INTEGER NOT NULL,
    round INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    side INTEGER NOT NULL,
    rank INTEGER NOT NULL, -- among the people in the round; 1 is best
    won INTEGER NOT NULL,
    left_early INTEGER NOT NULL,
    frags INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (match, round, player),
    FOREIGN KEY (match, round) REFERENCES rounds
) STRICT, WITHOUT ROWID;

CREATE INDEX results_by_player ON results (player, match);

CREATE VIEW player_stats (name, wins, frags, deaths, rounds, rating) AS
SELECT name, wins, frags, deaths, rounds, rating FROM players;
