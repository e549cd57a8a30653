/* Moderators' limits, the audit, and the admin's commands about names. */
#include "tests/support/admin.h"
#include "tests/support/chat.h"

static struct peer *promoted(struct rig *rig, const char *name, const char *role)
{
    struct peer *peer = rig_player(rig, name);
    assert_done(rig, test_text("admin %s %s", name, role));
    return peer;
}

static const char *dump(const json_t *value)
{
    char *text = json_dumps(value, 0);
    test_defer(free, text);
    return text;
}

static enum refusal return_as(struct peer *peer, const char *name, const char *code)
{
    TEXT_COPY(peer->config.name, name);
    TEXT_COPY(peer->config.code, code);
    return peer_log_in(peer);
}

static const char *invite(struct rig *rig, const char *name)
{
    const json_t *reply = test_json(rig_command(rig, test_text("invite %s", name)));
    return json_text_at(json_object_get(reply, "value"), "code");
}

TEST(a_junior_reads_reports_kicks_and_mutes_for_up_to_a_day)
{
    static const char *const refused[] = {
        "/ban pest 1m", "/mute pest", "/mute pest 25h",        "/mute key:pest 1h", "/players",
        "/unmute pest", "/resolve 1", "/mute address:pest 1h", "/alts pest",        "/say hello"};
    struct rig *rig = rig_new("");
    struct peer *junior = promoted(rig, "junior", "junior");
    struct peer *pest = rig_player(rig, "pest");
    rig_upgrade(rig, 0);
    for (int i = 0; i < COUNT_OF(refused); i++) {
        assert_contains(peer_type(junior, refused[i]), "a junior moderator can");
    }
    assert_int_equal(rig->shard->players.sanctions.count, 0);

    peer_log_in(junior);
    assert_contains(peer_type(junior, "/reports"), "none");
    peer_type(junior, "/mute pest 1d rude");
    assert_int_equal(peer_say(pest, "hello"), REFUSAL_MUTED);
    assert_done(rig, "mute pest 7d");
    assert_contains(peer_type(junior, "/mute pest 1s"), "for longer than that");
    peer_type(junior, "/kick pest");
    assert_int_equal(pest->client->farewell, REFUSAL_KICKED);
    assert_contains(dump(rig_read(rig, "admins")), "\"role\": \"junior\"");
}

TEST(no_moderator_acts_on_another_by_any_road_or_bans_a_range)
{
    static const char *const lines[] = {
        "/kick other",         "/ban other",         "/mute other 1h",
        "/ban key:other",      "/ban address:other", "/ban 192.0.2.2",
        "/ban address:lodger", "/ban second",        "/unmute other"};
    struct rig *rig = rig_new("");
    struct peer *mod = promoted(rig, "mod", "on");
    struct peer *other = promoted(rig, "other", "junior");
    rig_neighbour(other, "lodger");
    struct peer *second = rig_add(rig, "second");
    second->config.key = other->config.key;
    peer_log_in(second);

    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(peer_type(mod, lines[i]), "concerns another moderator");
    }
    assert_contains(peer_type(mod, "/ban 198.51.100.0/24"), "range of addresses takes shardctl");
    assert_contains(peer_type(mod, "/mute 2001:db8::/32"), "range of addresses takes shardctl");
    peer_quit(other);
    assert_contains(peer_type(mod, "/ban other"), "concerns another moderator");
    assert_int_equal(rig->shard->players.sanctions.count, 0);

    peer_type(mod, "/ban 198.51.100.7 1h");
    assert_done(rig, "ban other");
    assert_int_equal(rig->shard->players.sanctions.count, 2);
}

TEST(a_moderator_can_neither_lift_nor_shorten_their_own_mute)
{
    struct rig *rig = rig_new("");
    struct peer *mod = promoted(rig, "mod", "on");
    assert_done(rig, "mute mod 1h");
    assert_contains(peer_type(mod, "/unmute mod"), "your own takes shardctl");
    assert_contains(peer_type(mod, "/mute mod 1s"), "your own takes shardctl");
    assert_int_equal(peer_say(mod, "hello"), REFUSAL_MUTED);
}

TEST(the_audit_keeps_every_action_newest_first_without_a_password)
{
    struct rig *rig = rig_new("");
    struct peer *mod = promoted(rig, "mod", "on");
    rig_player(rig, "pest");
    peer_type(mod, "/kick pest calm down");
    peer_type(mod, "/players");
    peer_type(mod, "/kick nobody");
    assert_done(rig, "motd see redis://:hunter2@example.org");
    assert_done(rig, "restart");

    const json_t *rows = rig_read(rig, "audit");
    assert_int_equal(json_array_size(rows), 4);
    assert_string_equal(json_text_at(json_array_get(rows, 0), "command"), "restart");
    assert_string_equal(json_text_at(json_array_get(rows, 2), "command"), "kick pest calm down");
    assert_string_equal(json_text_at(json_array_get(rows, 2), "by"), "mod");
    assert_lacks(dump(rows), "hunter2");
    assert_int_equal(json_array_size(rig_read(rig, "audit 1")), 1);
}

TEST(an_action_is_answered_at_once_and_audited_later_while_the_database_is_locked)
{
    struct rig *rig = rig_open("", 1, test_path("shard.db"));
    rig_player(rig, "pest");
    rig_run(rig, MS_PER_S);
    assert_true(sql_script(&rig->reader, "BEGIN IMMEDIATE"));
    int64_t asked_ms = rig->now_ms;
    assert_done(rig, "kick pest");
    assert_true(rig->now_ms - asked_ms < 2 * MS_PER_S);

    rig_run(rig, 2 * JOB_PATIENCE_MS);
    assert_true(sql_script(&rig->reader, "COMMIT"));
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(*) FROM audit WHERE command = 'kick'") == 1)
    rig_close(rig);
}

TEST(forgetting_leaves_the_name_in_no_table)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *gone = rig_add(rig, "");
    assert_int_equal(return_as(gone, "Rumpel", invite(rig, "Rumpel")), REFUSAL_NONE);
    assert_done(rig, "admin Rumpel");
    peers_befriend(ann, gone);
    peers_form_party((struct peer *[]){ann, gone}, 2);
    peer_type(gone, "I am Rumpel");
    peer_type(gone, "/report ann Rumpel says so");
    peer_type(ann, "/report Rumpel Rumpel is rude");
    peer_type(gone, "/mute ann 1m");
    assert_done(rig, "resolve 2 warned Rumpel");
    assert_done(rig, "forget Rumpel");

    json_t *all = sql_json(&rig->reader,
                           "SELECT t.name AS t, c.name AS c FROM sqlite_schema t,"
                           " pragma_table_info(t.name) c WHERE t.type = 'table'",
                           NULL);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const char *table = json_text_at(json_array_get(all, i), "t");
        const char *column = json_text_at(json_array_get(all, i), "c");
        if (rig_sql(rig, test_text("SELECT count(*) FROM %s WHERE \"%s\" LIKE '%%rumpel%%'", table,
                                   column)) != 0) {
            fail_msg("%s.%s still has it", table, column);
        }
    }
    json_decref(all);
    assert_int_equal(json_array_size(rig_read(rig, "audit")), 5);
    assert_int_equal(peer_player(ann)->company.circle.count, 0);
    assert_null(peer_player(ann)->company.party);
}

TEST(alts_tells_a_shared_key_from_a_shared_address_and_stores_no_address)
{
    struct rig *rig = rig_new("");
    struct peer *pest = rig_player(rig, "pest");
    rig_neighbour(pest, "sibling");
    rig_player(rig, "stranger");
    return_as(pest, "saint", "");
    pest->address.ip[IP_SIZE - 1] = 200;
    return_as(pest, "angel", "");
    rig_run(rig, MS_PER_S);

    const json_t *alts = rig_read(rig, "alts pest");
    assert_int_equal(json_array_size(alts), 3);
    assert_contains(dump(alts), "\"saint\", \"shares\": [\"key\", \"address\"]");
    assert_contains(dump(alts), "\"angel\", \"shares\": [\"key\"]");
    assert_contains(dump(json_array_get(alts, 2)), "\"sibling\", \"shares\": [\"address\"]");
    assert_contains(json_text_at(json_array_get(alts, 2), "note"), "only a hint");
    assert_lacks(dump(rig_read(rig, "export pest")), "192.0.2");
}

TEST(a_new_name_keeps_stats_keys_friends_and_sanctions)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    struct peer *rude = rig_player(rig, "rude");
    peers_befriend(ann, rude);
    rig_sql(rig, "UPDATE players SET wins = 7 WHERE name = 'rude'");
    assert_done(rig, "mute rude 1h");
    assert_contains(rig_command(rig, "rename rude ANN"), "another player is named");
    assert_contains(rig_command(rig, "rename rude [x]"), "can't be a name");
    assert_done(rig, "rename rude \"Polite One\"");
    assert_contains(rude->client->farewell_text, "Log in as Polite One.");
    assert_contains(peer_type(ann, "/friends"), "offline: Polite One");

    assert_int_equal(peer_log_in(rig_add(rig, "Polite One")), REFUSAL_NAME_CLAIMED);
    assert_int_equal(return_as(rude, "polite one", ""), REFUSAL_NONE);
    assert_int_equal(rude->client->welcome.record.wins, 7);
    assert_int_equal(peer_say(rude, "hello"), REFUSAL_MUTED);
    assert_int_equal(peer_say(rig_player(rig, "rude"), "a new one"), REFUSAL_NONE);
}

TEST(a_reserved_name_and_its_lookalikes_need_a_code)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "");
    assert_done(rig, "reserve Head Teacher");
    assert_int_equal(return_as(peer, "head teacher", ""), REFUSAL_NAME_RESERVED);
    assert_int_equal(return_as(peer, "Hеad Teacher", ""), REFUSAL_NAME_RESERVED);
    assert_int_equal(return_as(peer, "ADMIN", ""), REFUSAL_NAME_RESERVED);
    assert_int_equal(return_as(peer, "admin", invite(rig, "admin")), REFUSAL_NONE);
    assert_done(rig, "unreserve head teacher");
    assert_int_equal(return_as(peer, "Head Teacher", ""), REFUSAL_NONE);
}

TEST(a_private_shard_admits_known_names_and_each_code_once_for_its_own_name)
{
    struct rig *rig = rig_new("");
    struct peer *known = rig_player(rig, "known");
    rig_set(rig, "access=invite");
    assert_int_equal(peer_log_in(known), REFUSAL_NONE);
    assert_int_equal(return_as(known, "second", ""), REFUSAL_INVITE_ONLY);

    const char *code = invite(rig, "ann");
    struct peer *ann = rig_add(rig, "");
    assert_int_equal(return_as(ann, "bob", code), REFUSAL_INVITE_ONLY);
    assert_int_equal(return_as(ann, "Ann", code), REFUSAL_NONE);
    assert_int_equal(peer_log_in(ann), REFUSAL_NONE);
    assert_int_equal(return_as(rig_add(rig, ""), "ann", code), REFUSAL_INVITE_ONLY);
    assert_contains(rig_command(rig, "invite ann"), "has the name");

    code = invite(rig, "late");
    rig->wall_offset_s += 31 * S_PER_DAY;
    assert_int_equal(return_as(ann, "late", code), REFUSAL_INVITE_ONLY);
    rig_set(rig, "access=open");
    assert_int_equal(return_as(ann, "late", ""), REFUSAL_NONE);
}

TEST(a_stranger_gets_the_same_answer_whatever_they_ask_and_few_guesses)
{
    static const char *const names[] = {"known", "nobody", "admin", "[bad]", "banned"};
    static const enum login_purpose purposes[] = {LOGIN_PLAY, LOGIN_QUERY, LOGIN_PROBE};
    struct rig *rig = rig_new("");
    rig_player(rig, "known");
    assert_done(rig, "ban banned");
    rig_set(rig, "access=invite");
    rig_set(rig, "max_players=1");

    struct peer *stranger = rig_add(rig, "");
    for (int i = 0; i < COUNT_OF(names) * COUNT_OF(purposes); i++) {
        stranger->config.purpose = purposes[i % COUNT_OF(purposes)];
        assert_int_equal(return_as(stranger, names[i / COUNT_OF(purposes)], ""),
                         REFUSAL_INVITE_ONLY);
        rig_run(rig, MS_PER_S);
    }

    const char *code = invite(rig, "ann");
    for (int i = 0; i < rate_origin_guesses.burst; i++) {
        assert_int_equal(return_as(stranger, "ann", "WRONG"), REFUSAL_INVITE_ONLY);
    }
    assert_int_equal(return_as(stranger, "ann", code), REFUSAL_TOO_MANY_GUESSES);
}
