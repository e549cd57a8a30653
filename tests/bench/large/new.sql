-- Adds what today's shard would have stored of the same year. Its triggers do the rest.
CREATE TEMP TABLE kinds (kind INTEGER PRIMARY KEY, playlist TEXT);
INSERT INTO kinds VALUES (0, 'hunt'), (1, 'brawl'), (2, 'tanks'), (3, 'war');

CREATE TEMP TABLE maps AS
SELECT key AS number, value AS name, 5 AS total
FROM json_each('["crossroads", "river-town", "steppe", "old-mill", "three-bridges"]');

CREATE TEMP TABLE vehicles (is_at_sea, number, total, name, seat, faction);
INSERT INTO vehicles VALUES
    (1, 0, 2, 'submarine', 'helm', 'none'), (1, 1, 2, 'attack-submarine', 'helm', 'none'),
    (0, 0, 4, 'granite-light', 'driver', 'granite'), (0, 1, 4, 'granite-battle', 'driver', 'granite'),
    (0, 2, 4, 'zephyr-light', 'driver', 'zephyr'), (0, 3, 4, 'zephyr-battle', 'gunner', 'zephyr');

INSERT INTO round_details
SELECT match, round, iif(match % 4 < 2, 'sea', (SELECT name FROM maps WHERE number = match / 4 % total)),
       playlist
FROM rounds CROSS JOIN kinds ON kind = match % 4;

INSERT INTO result_details
SELECT player, match, round, name, seat, faction
FROM results INDEXED BY results_by_player CROSS JOIN vehicles
WHERE is_at_sea = (match % 4 < 2) AND number = (player + match / 4) % total;

INSERT INTO rating_changes
SELECT player, ended, match, round,
       rating - (last_seen - ended) / 4e6 + (match * 31 + round * 17) % 13 / 20.0
FROM results INDEXED BY results_by_player CROSS JOIN rounds USING (match, round)
CROSS JOIN players ON id = player;

CREATE TEMP TABLE plays AS
SELECT player, match, started, playlist, sum(won) AS wins, sum(frags) AS frags,
       sum(deaths) AS deaths, sum(seconds) AS seconds
FROM results CROSS JOIN matches ON id = match CROSS JOIN kinds ON kind = match % 4
GROUP BY match, player ORDER BY player, started;

INSERT INTO player_weapons SELECT id, 'torpedo', 4 * frags + 1, frags FROM players;

INSERT INTO visits
SELECT player, started - 30, match % 32768,
       '["ssh", "ssh", "web", "terminal", "window"]' ->> (player % 5), started + 330, 1, online, online
FROM (SELECT *, CAST(30 - 15 * cos(started % 86400 * pi() / 43200 + 4.2) AS INTEGER) + match % 7
                AS online FROM plays);
UPDATE rollup_progress SET visits_since = 0;

INSERT INTO player_periods
SELECT CASE length.value
           WHEN -2 THEN 'season:large/' || (1 + match / 31000)
           WHEN -1 THEN 'playlist:' || playlist || ':'
               || date(started, 'unixepoch', '-6 days', 'weekday 1') || '/week'
           ELSE 'playlist:' || playlist || ':' || substr(date(started, 'unixepoch'), 1, length.value)
       END AS period, player, sum(wins), sum(frags), sum(deaths), 5 * count(*), count(*), sum(seconds)
FROM plays, json_each('[-2, -1, 0, 4, 7, 10]') AS length
WHERE length.value != -2 OR playlist = 'war' GROUP BY period, player;

CREATE TEMP TABLE posts AS
SELECT DISTINCT match, round, ended / 86400 * 86400 AS day, side, won, name, faction
FROM results CROSS JOIN rounds USING (match, round) CROSS JOIN vehicles
WHERE is_at_sea = (match % 4 < 2) AND number = (player + match / 4) % total;

INSERT INTO balance
SELECT day, 'vehicle', name, count(*), count(*), sum(won) FROM posts GROUP BY day, name;
INSERT INTO balance
SELECT day, 'faction', faction, count(*), count(*), sum(won)
FROM (SELECT DISTINCT match, round, day, side, won, faction FROM posts WHERE faction != 'none')
GROUP BY day, faction;
INSERT INTO balance
SELECT ended / 86400 * 86400, 'map', map, count(*), count(*), sum((match * 7919 + round * 104729) % 101 >= 48)
FROM rounds JOIN round_details USING (match, round) GROUP BY 1, map;
