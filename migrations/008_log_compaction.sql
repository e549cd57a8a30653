-- How far `cluster_log` has been compacted. It has one row, of places in that log.
CREATE TABLE cluster_compaction (
    horizon INTEGER NOT NULL, -- up to here, rounds may have been left out in favour of totals
    folded INTEGER NOT NULL,  -- the same, except while this shard catches up to its horizon
    floor INTEGER NOT NULL,   -- below this, blank entries are deleted
    swept INTEGER NOT NULL    -- how far that has got since the floor last rose
) STRICT;

INSERT INTO cluster_compaction VALUES (0, 0, 0, 0);

-- What the folded rounds come to for each player.
CREATE TABLE cluster_totals (
    uid TEXT PRIMARY KEY,
    place INTEGER NOT NULL, -- of the last of those rounds, or 0
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    counts TEXT NOT NULL    -- JSON: an array of numbers for each year and each weapon
) STRICT, WITHOUT ROWID;

CREATE INDEX totals_by_place ON cluster_totals (place);

-- How far back each shard may need the log. Every shard has every row.
CREATE TABLE cluster_marks (
    shard TEXT PRIMARY KEY,
    needs INTEGER NOT NULL,
    will_need INTEGER NOT NULL, -- from its next mark on
    is_own INTEGER NOT NULL,    -- 0 if another shard made it, for one that makes none
    made INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
