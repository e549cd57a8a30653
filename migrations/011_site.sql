-- What hulldown-web must know even while the shard is down. It has a row once the shard has run.
CREATE TABLE shard_facts (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    is_private INTEGER NOT NULL, -- its `access` is `invite`
    has_war INTEGER NOT NULL,
    season_days INTEGER NOT NULL,
    port INTEGER NOT NULL,
    name TEXT NOT NULL,
    motd TEXT NOT NULL,
    public_address TEXT NOT NULL,
    operator_contact TEXT NOT NULL,
    assets BLOB NOT NULL -- the sum of their hashes
) STRICT;

-- Its assets, with its mods laid over them.
CREATE TABLE shard_assets (name TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
