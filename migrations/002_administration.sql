-- The holder of one of this name's keys may moderate from chat.
ALTER TABLE players ADD COLUMN admin INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_who_administer ON players (name) WHERE admin;

-- For the leaderboards.
CREATE INDEX players_by_wins ON players (wins DESC);
CREATE INDEX players_by_frags ON players (frags DESC);
CREATE INDEX players_by_deaths ON players (deaths DESC);
CREATE INDEX players_by_rounds ON players (rounds DESC);
CREATE INDEX players_by_matches ON players (matches DESC);
CREATE INDEX players_by_seconds ON players (seconds_played DESC);

-- Each round counts here four times: for its day, week, month and year, in UTC.
CREATE TABLE player_periods (
    period TEXT NOT NULL, -- such as 2026-12-25, 2026-12-21/week (from that Monday), 2026-12 or 2026
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    frags INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    seconds_played REAL NOT NULL,
    PRIMARY KEY (period, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX periods_by_player ON player_periods (player);

INSERT INTO player_periods
SELECT CASE length.value WHEN 0 THEN date(ended, 'unixepoch', '-6 days', 'weekday 1') || '/week'
                         ELSE substr(date(ended, 'unixepoch'), 1, length.value) END AS period,
       player, sum(won), sum(frags), sum(deaths), count(*),
       sum(round = (SELECT min(round) FROM results own
                    WHERE own.match = results.match AND own.player = results.player)),
       sum(seconds)
FROM results JOIN rounds USING (match, round), json_each('[10, 0, 7, 4]') AS length
GROUP BY period, player;

-- Bans and mutes.
CREATE TABLE sanctions (
    kind TEXT NOT NULL CHECK (kind IN ('ban', 'mute')),
    target TEXT NOT NULL, -- name:FOLDED, key:HEX or address:PREFIX/BITS
    reason TEXT NOT NULL,
    made INTEGER NOT NULL,
    expires INTEGER, -- NULL for never
    PRIMARY KEY (kind, target)
) STRICT, WITHOUT ROWID;
