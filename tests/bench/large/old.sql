-- A year of a busy shard, as the first release would have left it: 400,000 matches of five players
-- and five rounds. Half of the places go to newcomers, and the rest to recent players and regulars.
INSERT INTO matches (id, uid, mode, theatre, started)
SELECT value, randomblob(16), CASE value % 4 WHEN 0 THEN 'standard' WHEN 1 THEN 'deathmatch'
                                             ELSE 'conquest' END,
       iif(value % 4 < 2, 'sea', 'land'),
       -- Evenings are busier.
       CAST(moment + 9000 * sin(moment % 86400 * pi() / 43200 + 4.2) AS INTEGER)
FROM (SELECT value, unixepoch() - 12000 - (400000 - value) * 78 AS moment
      FROM generate_series(1, 400000));

INSERT INTO rounds (match, round, ended, completed, rated, bots)
SELECT id, value, started + 60 * value, 1, 1, 0 FROM matches, generate_series(1, 5);

-- A returning player's id ends in their place, so that nobody is in a match twice.
CREATE TEMP TABLE places AS
SELECT id AS match, started, value AS place,
       CASE WHEN (id * 5 + value) % 2 = 0 THEN (id * 5 + value - 4) / 2
            WHEN id < 10 THEN 1000000 - value
            ELSE CAST((id / 2 - 3) * pow(abs(random() % 100000) / 1e5, iif(id % 3, 0.02, 3))
                      AS INTEGER) * 5 + value END AS player
FROM matches, generate_series(1, 5);

INSERT INTO results (match, round, player, side, rank, won, left_early, frags, deaths, seconds)
SELECT match, value, player, place % 2, 1 + (place % 2 != winner), place % 2 = winner, 0,
       abs(random() % (2 + player % 5)), abs(random() % 3), 30 + abs(random() % 30)
FROM (SELECT *, (match * 7919 + value * 104729) % 101 < 48 AS winner
      FROM places CROSS JOIN generate_series(1, 5));

INSERT INTO players (id, name, folded, skeleton, first_seen, last_seen, wins, frags, deaths, rounds,
                     matches, seconds_played, mu, sigma)
SELECT player, 'p' || player, 'p' || player, 'p' || player, min(started) - 30, max(started) + 330,
       sum(won), sum(frags), sum(deaths), count(*), count(*) / 5, sum(seconds),
       10 + player * 7919 % 30011 / 1000.0, 1 + 15 / sqrt(count(*))
FROM results JOIN matches ON id = match GROUP BY player;
