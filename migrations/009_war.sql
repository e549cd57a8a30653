-- Each move that has changed a war, in order. The last of a campaign has its present map.
CREATE TABLE war_moves (
    id INTEGER PRIMARY KEY,
    place INTEGER,          -- in `cluster_log`; NULL on a lone shard, and until the log has it
    campaign TEXT NOT NULL, -- its key
    time INTEGER NOT NULL,
    is_last INTEGER NOT NULL, -- it ended its season
    move TEXT NOT NULL,       -- JSON
    map TEXT NOT NULL         -- JSON, as the move left it
) STRICT;

CREATE INDEX moves_by_campaign ON war_moves (campaign, id);
CREATE INDEX moves_by_time ON war_moves (campaign, time);
CREATE INDEX moves_by_place ON war_moves (place);
CREATE INDEX moves_that_end ON war_moves (campaign, id) WHERE is_last;

-- What one battle brought one player. Here and below, a season is a campaign's key, '/' and a number.
CREATE TABLE war_deeds (
    move INTEGER NOT NULL REFERENCES war_moves ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    season TEXT NOT NULL,
    side INTEGER NOT NULL,
    merit INTEGER NOT NULL,
    PRIMARY KEY (move, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX deeds_by_player ON war_deeds (player);

-- Their sums.
CREATE TABLE war_merits (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    season TEXT NOT NULL,
    side INTEGER NOT NULL,
    battles INTEGER NOT NULL,
    merit INTEGER NOT NULL,
    PRIMARY KEY (player, season)
) STRICT, WITHOUT ROWID;

CREATE INDEX merits_by_season ON war_merits (season, merit);

-- The side that a player took in the last season that they fought in.
CREATE TABLE war_allegiances (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    season TEXT NOT NULL,
    side INTEGER NOT NULL,
    fought INTEGER NOT NULL -- when they last did, to within a day
) STRICT;

CREATE INDEX allegiances_by_season ON war_allegiances (season, side, fought);
