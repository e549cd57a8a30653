-- A player's stay on a shard. It is written when it begins, in each later hour, and when it ends.
CREATE TABLE visits (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    started INTEGER NOT NULL,
    tag INTEGER NOT NULL,     -- tells apart two that start in one second
    way TEXT NOT NULL,        -- ssh, web, terminal, window, program, native or unknown
    seen INTEGER NOT NULL,    -- when it was last known to go on
    is_over INTEGER NOT NULL, -- and ended then. After a crash this stays 0
    online_at_start INTEGER NOT NULL, -- players in the whole cluster
    online_when_seen INTEGER NOT NULL,
    PRIMARY KEY (player, started, tag)
) STRICT, WITHOUT ROWID;

-- NULL where it is unknown. A vehicle that anyone may have is of the faction 'none'.
ALTER TABLE result_details ADD COLUMN seat TEXT;
ALTER TABLE result_details ADD COLUMN faction TEXT;

-- More about a row of `rounds`, where it is known.
CREATE TABLE round_details (
    match INTEGER NOT NULL,
    round INTEGER NOT NULL,
    map TEXT NOT NULL,      -- 'sea' for any round at sea
    playlist TEXT NOT NULL, -- hunt, brawl, tanks, war or none
    PRIMARY KEY (match, round)
) STRICT, WITHOUT ROWID;

CREATE VIEW program_ids (player) AS SELECT player FROM player_marks WHERE mark = 'program';

CREATE VIEW player_visits (name, started, seconds, way, program) AS
SELECT name, started, iif(is_over, seen - started, NULL), way,
       EXISTS (SELECT 1 FROM program_ids WHERE player = id)
FROM visits JOIN players ON id = player;

CREATE VIEW rating_history (name, time, rating, match, round, program) AS
SELECT name, time, rating_changes.rating, match, round,
       EXISTS (SELECT 1 FROM program_ids WHERE player = id)
FROM rating_changes JOIN players ON id = player;

CREATE VIEW round_results (match, round, ended, mode, theatre, map, playlist, completed, bots, name,
                           side, vehicle, seat, faction, rank, won, left_early, frags, deaths,
                           seconds, program) AS
SELECT match, round, ended, mode, theatre, coalesce(map, 'unknown'), coalesce(playlist, 'unknown'),
       completed, bots, name, side, coalesce(vehicle, 'unknown'), coalesce(seat, 'unknown'),
       coalesce(result_details.faction, 'unknown'), rank, won, left_early, results.frags,
       results.deaths, seconds, EXISTS (SELECT 1 FROM program_ids WHERE player = players.id)
FROM results JOIN rounds USING (match, round)
JOIN matches ON matches.id = match
JOIN players ON players.id = player
LEFT JOIN round_details USING (match, round)
LEFT JOIN result_details USING (player, match, round);

-- The rest are rollups, which make the commands quick. Triggers keep most of them, so that they also
-- follow what another shard of a cluster has done.

-- The older rows that the rollups have yet to take in. It has one row.
CREATE TABLE rollup_progress (
    players_left INTEGER NOT NULL, -- those up to this id
    matches_left INTEGER NOT NULL,
    board TEXT,                    -- player_periods after this key; NULL when there are none
    board_player INTEGER NOT NULL,
    visits_since INTEGER NOT NULL  -- earlier visits weren't stored
) STRICT;

INSERT INTO rollup_progress
SELECT coalesce((SELECT max(id) FROM players), 0), coalesce((SELECT max(id) FROM matches), 0),
       (SELECT '' FROM player_periods LIMIT 1), 0,
       iif(EXISTS (SELECT 1 FROM players), unixepoch(), 0);

-- What the completed rounds of a day say of each vehicle, map and faction.
CREATE TABLE balance (
    day INTEGER NOT NULL, -- its start
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    sample INTEGER NOT NULL, -- of those, the ones that count towards the share of wins
    wins INTEGER NOT NULL,
    PRIMARY KEY (day, kind, name)
) STRICT, WITHOUT ROWID;

-- Each hour and day in which something happened.
CREATE TABLE activity (
    length INTEGER NOT NULL, -- in seconds
    start INTEGER NOT NULL,
    players INTEGER NOT NULL DEFAULT 0,
    peak INTEGER NOT NULL DEFAULT 0,
    newcomers INTEGER NOT NULL DEFAULT 0,
    back_after_day INTEGER NOT NULL DEFAULT 0, -- of those newcomers
    back_after_week INTEGER NOT NULL DEFAULT 0,
    matches INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (length, start)
) STRICT, WITHOUT ROWID;

CREATE VIEW activity_lengths (length) AS VALUES (3600), (86400);

-- A view named add_* has no rows. It is a procedure, which an insert calls.
CREATE VIEW add_activity (time, peak, newcomers, back_after_day, back_after_week, matches) AS
SELECT 0, 0, 0, 0, 0, 0 WHERE false;

CREATE TRIGGER add_activity_body INSTEAD OF INSERT ON add_activity BEGIN
    INSERT INTO activity
    SELECT length, new.time / length * length, 0, new.peak, new.newcomers, new.back_after_day,
           new.back_after_week, new.matches
    FROM activity_lengths WHERE true
    ON CONFLICT DO UPDATE SET peak = max(peak, new.peak), newcomers = newcomers + new.newcomers,
        back_after_day = back_after_day + new.back_after_day,
        back_after_week = back_after_week + new.back_after_week, matches = matches + new.matches;
END;

CREATE VIEW newcomers (player, time, back_after_day, back_after_week) AS
SELECT id, first_seen, last_seen - first_seen >= 86400, last_seen - first_seen >= 7 * 86400
FROM players WHERE NOT EXISTS (SELECT 1 FROM program_ids WHERE player = id);

-- A name is registered before it is marked.
CREATE TRIGGER activity_omits_program AFTER INSERT ON player_marks
WHEN new.mark = 'program' AND new.player > (SELECT players_left FROM rollup_progress) BEGIN
    INSERT INTO add_activity
    SELECT first_seen, 0, -1, -(last_seen - first_seen >= 86400),
           -(last_seen - first_seen >= 7 * 86400), 0
    FROM players WHERE id = new.player;
END;

CREATE TRIGGER activity_follows_newcomer AFTER INSERT ON players
WHEN new.id > (SELECT players_left FROM rollup_progress) BEGIN
    INSERT INTO add_activity
    SELECT time, 0, 1, back_after_day, back_after_week, 0 FROM newcomers WHERE player = new.id;
END;

CREATE TRIGGER activity_follows_return AFTER UPDATE OF first_seen, last_seen ON players
WHEN (new.first_seen != old.first_seen
      OR min((new.last_seen - new.first_seen) / 86400, 7)
      != min((old.last_seen - old.first_seen) / 86400, 7))
    AND NOT EXISTS (SELECT 1 FROM program_ids WHERE player = new.id)
    AND new.id > (SELECT players_left FROM rollup_progress) BEGIN
    INSERT INTO add_activity
    VALUES (old.first_seen, 0, -1, -(old.last_seen - old.first_seen >= 86400),
            -(old.last_seen - old.first_seen >= 7 * 86400), 0);
    INSERT INTO add_activity
    SELECT time, 0, 1, back_after_day, back_after_week, 0 FROM newcomers WHERE player = new.id;
END;

CREATE TRIGGER activity_follows_match AFTER INSERT ON matches
WHEN new.id > (SELECT matches_left FROM rollup_progress) BEGIN
    INSERT INTO add_activity VALUES (new.started, 0, 0, 0, 0, 1);
END;

-- Counts a visit's player in each hour and day that it has newly reached, unless one of their other
-- visits was there too. Those hardly overlap, so the last few before it are enough to look at. The
-- limit is for a clock that has jumped.
CREATE VIEW add_presence (player, started, tag, seen_before, seen) AS
SELECT 0, 0, 0, 0, 0 WHERE false;

CREATE TRIGGER add_presence_body INSTEAD OF INSERT ON add_presence BEGIN
    INSERT INTO activity (length, start, players, peak)
    SELECT length, start, 1, 1
    FROM (WITH RECURSIVE reached (length, start) AS (
              SELECT length, new.seen / length * length FROM activity_lengths
              UNION ALL SELECT length, start - length FROM reached WHERE start > new.started
                  AND start > coalesce(new.seen_before, 0) LIMIT 10000)
          SELECT * FROM reached) AS slot
    WHERE start > coalesce(new.seen_before, -1) AND NOT EXISTS (
        SELECT 1 FROM (SELECT seen FROM visits
                       WHERE player = new.player AND started < slot.start + slot.length
                           AND (started, tag) != (new.started, new.tag)
                       ORDER BY started DESC LIMIT 4)
        WHERE seen >= slot.start)
    ON CONFLICT DO UPDATE SET players = players + 1, peak = max(peak, 1);
END;

CREATE TRIGGER activity_follows_visit AFTER INSERT ON visits
WHEN NOT EXISTS (SELECT 1 FROM program_ids WHERE player = new.player) BEGIN
    INSERT INTO add_presence VALUES (new.player, new.started, new.tag, NULL, new.seen);
    INSERT INTO add_activity VALUES (new.started, new.online_at_start, 0, 0, 0, 0),
                                    (new.seen, new.online_when_seen, 0, 0, 0, 0);
END;

CREATE TRIGGER activity_follows_stay AFTER UPDATE OF seen ON visits
WHEN NOT EXISTS (SELECT 1 FROM program_ids WHERE player = new.player) BEGIN
    INSERT INTO add_presence SELECT new.player, new.started, new.tag, old.seen, new.seen
    WHERE new.seen / 3600 > old.seen / 3600;
    INSERT INTO add_activity VALUES (new.seen, new.online_when_seen, 0, 0, 0, 0);
END;

-- A board is the rows of player_periods with one key. Besides a period, that may now be
-- playlist:hunt:2026-12, playlist:hunt: (for all time) or season:CAMPAIGN/3. Programs' rows have
-- programs: before any of these.
--
-- Its leaders are the few players who might be at its top. Nobody else exceeds any of its floors.
CREATE TABLE boards (
    period TEXT PRIMARY KEY,
    leaders INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0, -- this and the rest are the floors
    frags INTEGER NOT NULL DEFAULT 0,
    deaths INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,
    matches INTEGER NOT NULL DEFAULT 0,
    seconds_played REAL NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE TABLE board_leaders (
    period TEXT NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (period, player)
) STRICT, WITHOUT ROWID;

CREATE VIEW leader_totals AS
SELECT period, player, wins, frags, deaths, rounds, matches, seconds_played
FROM board_leaders CROSS JOIN player_periods USING (period, player);

CREATE VIEW add_contender AS SELECT * FROM player_periods WHERE false;

CREATE TRIGGER add_contender_body INSTEAD OF INSERT ON add_contender
WHEN NOT EXISTS (SELECT 1 FROM boards WHERE period = new.period AND new.wins <= wins
                     AND new.frags <= frags AND new.deaths <= deaths AND new.rounds <= rounds
                     AND new.matches <= matches AND new.seconds_played <= seconds_played)
    AND NOT EXISTS (SELECT 1 FROM board_leaders WHERE period = new.period AND player = new.player)
BEGIN
    INSERT INTO board_leaders VALUES (new.period, new.player);
    INSERT INTO boards (period, leaders) VALUES (new.period, 1)
    ON CONFLICT DO UPDATE SET leaders = leaders + 1;
END;

CREATE TRIGGER leaders_follow_entry AFTER INSERT ON player_periods BEGIN
    INSERT INTO add_contender VALUES (new.period, new.player, new.wins, new.frags, new.deaths,
                                      new.rounds, new.matches, new.seconds_played);
END;

CREATE TRIGGER leaders_follow_gain AFTER UPDATE ON player_periods BEGIN
    INSERT INTO add_contender VALUES (new.period, new.player, new.wins, new.frags, new.deaths,
                                      new.rounds, new.matches, new.seconds_played);
END;

CREATE TRIGGER leaders_follow_erasure AFTER DELETE ON player_periods BEGIN
    DELETE FROM board_leaders WHERE period = old.period AND player = old.player;
END;

-- Keeps the best 150 by each column, which leaves a top 100 room for those who hide.
CREATE TRIGGER leaders_are_pruned AFTER UPDATE OF leaders ON boards WHEN new.leaders = 1500 BEGIN
    UPDATE boards SET (wins, frags, deaths, rounds, matches, seconds_played) = (
        WITH own AS MATERIALIZED (SELECT * FROM leader_totals WHERE period = new.period)
        SELECT
            max(new.wins, (SELECT min(wins) FROM (SELECT wins FROM own ORDER BY 1 DESC LIMIT 150))),
            max(new.frags, (SELECT min(frags) FROM (SELECT frags FROM own ORDER BY 1 DESC LIMIT 150))),
            max(new.deaths, (SELECT min(deaths) FROM (SELECT deaths FROM own ORDER BY 1 DESC LIMIT 150))),
            max(new.rounds, (SELECT min(rounds) FROM (SELECT rounds FROM own ORDER BY 1 DESC LIMIT 150))),
            max(new.matches, (SELECT min(matches) FROM (SELECT matches FROM own ORDER BY 1 DESC LIMIT 150))),
            max(new.seconds_played,
                (SELECT min(seconds_played) FROM (SELECT seconds_played FROM own ORDER BY 1 DESC LIMIT 150))))
    WHERE period = new.period;

    DELETE FROM board_leaders WHERE period = new.period AND player NOT IN (
        WITH own AS MATERIALIZED (SELECT * FROM leader_totals WHERE period = new.period)
        SELECT * FROM (SELECT player FROM own ORDER BY wins DESC, player LIMIT 150)
        UNION ALL SELECT * FROM (SELECT player FROM own ORDER BY frags DESC, player LIMIT 150)
        UNION ALL SELECT * FROM (SELECT player FROM own ORDER BY deaths DESC, player LIMIT 150)
        UNION ALL SELECT * FROM (SELECT player FROM own ORDER BY rounds DESC, player LIMIT 150)
        UNION ALL SELECT * FROM (SELECT player FROM own ORDER BY matches DESC, player LIMIT 150)
        UNION ALL SELECT * FROM (SELECT player FROM own ORDER BY seconds_played DESC, player LIMIT 150));

    UPDATE boards SET leaders = (SELECT count(*) FROM board_leaders WHERE period = new.period)
    WHERE period = new.period;
END;
