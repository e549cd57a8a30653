-- Run on the shard's own connection when it joins a cluster. From then on, each change that the other
-- shards need goes into the outbox in the same transaction. entry.c applies them.
PRAGMA temp_store = MEMORY;
BEGIN IMMEDIATE;

-- It has a row while the changes being made come from the log.
CREATE TEMP TABLE applying (yes);

CREATE TEMP TRIGGER on_player AFTER INSERT ON players WHEN new.uid IS NULL BEGIN
    UPDATE players SET uid = lower(hex(randomblob(12))) WHERE id = new.id;
END;

-- A name brings along whatever it had before its shard joined.
CREATE TEMP TRIGGER on_uid AFTER UPDATE OF uid ON players BEGIN
    INSERT INTO cluster_outbox (kind, subject, body) VALUES ('name', new.uid, json_object(
        'name', new.name, 'folded', new.folded, 'skeleton', new.skeleton, 'first_seen', new.first_seen,
        'wins', new.wins, 'frags', new.frags, 'deaths', new.deaths, 'rounds', new.rounds,
        'matches', new.matches, 'seconds', new.seconds_played,
        'mu', json(printf('%!.17g', new.mu)), 'sigma', json(printf('%!.17g', new.sigma))));
    UPDATE player_keys SET added = added WHERE player = new.id;
    UPDATE player_codes SET expires = expires WHERE player = new.id;
    UPDATE players SET admin = admin WHERE id = new.id AND admin;
    UPDATE players SET options = options WHERE id = new.id AND (options != '' OR last_seen != first_seen);
END;

CREATE TEMP VIEW change (kind, player, body) AS SELECT NULL, NULL, NULL;
CREATE TEMP TRIGGER on_change INSTEAD OF INSERT ON change WHEN NOT EXISTS (SELECT 1 FROM applying) BEGIN
    INSERT INTO cluster_outbox (kind, subject, body) SELECT new.kind, uid, new.body FROM players WHERE id = new.player;
END;

CREATE TEMP TRIGGER on_choices AFTER UPDATE OF last_seen, options, faction, last_preset ON players BEGIN
    INSERT INTO change VALUES ('choices', new.id, json_object(
        'seen', new.last_seen, 'options', new.options, 'faction', new.faction, 'preset', new.last_preset));
END;
CREATE TEMP TRIGGER on_admin AFTER UPDATE OF admin ON players BEGIN
    INSERT INTO change VALUES ('admin', new.id, json_object('admin', new.admin));
END;
CREATE TEMP TRIGGER on_erasure AFTER DELETE ON players WHEN NOT EXISTS (SELECT 1 FROM applying) BEGIN
    INSERT INTO cluster_outbox (kind, subject, body) VALUES ('erasure', old.uid, '{}');
END;

CREATE TEMP TRIGGER on_key AFTER INSERT ON player_keys BEGIN
    UPDATE player_keys SET added = added WHERE player = new.player AND kind = new.kind AND key = new.key;
END;
CREATE TEMP TRIGGER on_key_shared AFTER UPDATE ON player_keys BEGIN
    INSERT INTO change VALUES ('key', new.player, json_object('kind', new.kind, 'key', hex(new.key), 'added', new.added));
END;
CREATE TEMP TRIGGER on_key_gone AFTER DELETE ON player_keys BEGIN
    INSERT INTO change VALUES ('key gone', old.player, json_object('key', hex(old.key)));
END;

CREATE TEMP TRIGGER on_code AFTER INSERT ON player_codes BEGIN
    UPDATE player_codes SET expires = expires WHERE player = new.player;
END;
CREATE TEMP TRIGGER on_code_shared AFTER UPDATE ON player_codes BEGIN
    INSERT INTO change VALUES ('code', new.player, json_object('hash', hex(new.hash), 'expires', new.expires));
END;
CREATE TEMP TRIGGER on_code_gone AFTER DELETE ON player_codes BEGIN
    INSERT INTO change VALUES ('code gone', old.player, '{}');
END;

CREATE TEMP TRIGGER on_sanction AFTER INSERT ON sanctions WHEN NOT EXISTS (SELECT 1 FROM applying) BEGIN
    UPDATE sanctions SET made = made WHERE kind = new.kind AND target = new.target;
END;
CREATE TEMP TRIGGER on_sanction_shared AFTER UPDATE ON sanctions BEGIN
    INSERT INTO cluster_outbox (kind, subject, body) VALUES ('sanction', new.target, json_object(
        'kind', new.kind, 'reason', new.reason, 'made', new.made, 'expires', new.expires));
END;
CREATE TEMP TRIGGER on_sanction_keys AFTER INSERT ON sanction_keys WHEN NOT EXISTS (SELECT 1 FROM applying) BEGIN
    INSERT INTO cluster_outbox (kind, subject, body) VALUES ('sanction keys', new.target, json_object(
        'kind', new.kind, 'keys', new.keys));
END;
-- Clearing away one that has run out must not lift a newer one that this shard has yet to hear of.
CREATE TEMP TRIGGER on_sanction_gone AFTER DELETE ON sanctions
WHEN NOT EXISTS (SELECT 1 FROM applying) AND (old.expires IS NULL OR old.expires > unixepoch()) BEGIN
    INSERT INTO cluster_outbox (kind, subject, body) VALUES ('sanction gone', old.target, json_object('kind', old.kind));
END;

-- What the shard had before it joined.
UPDATE sanctions SET made = made
WHERE NOT EXISTS (SELECT 1 FROM cluster_log) AND NOT EXISTS (SELECT 1 FROM cluster_outbox);
INSERT OR REPLACE INTO sanction_keys SELECT * FROM sanction_keys
WHERE NOT EXISTS (SELECT 1 FROM cluster_log) AND NOT EXISTS (SELECT 1 FROM cluster_outbox WHERE kind != 'sanction');
UPDATE players SET uid = lower(hex(randomblob(12))) WHERE uid IS NULL;
COMMIT;
