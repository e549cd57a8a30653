-- The skeletons of each name, by Unicode's UTS 39. Names that share one look alike.
CREATE TABLE player_skeletons (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    skeleton TEXT NOT NULL,
    PRIMARY KEY (player, skeleton)
) STRICT, WITHOUT ROWID;

CREATE INDEX skeletons_by_text ON player_skeletons (skeleton);

-- How far that table has been filled. It has one row.
CREATE TABLE skeleton_progress (
    unicode TEXT NOT NULL, -- the version whose skeletons these are
    last_player INTEGER NOT NULL
) STRICT;

INSERT INTO skeleton_progress VALUES ('', 0);

-- The keys that a ban or mute covers besides its target. One on a player who has been erased has
-- the target erased:HASH.
CREATE TABLE sanction_keys (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    keys TEXT NOT NULL, -- in hex, with a blank between each two
    PRIMARY KEY (kind, target),
    FOREIGN KEY (kind, target) REFERENCES sanctions ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
