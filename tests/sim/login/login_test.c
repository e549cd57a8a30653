/* Who gets in, under which name, and what each refusal says. */
#include "base/clock.h"
#include "tests/support/peer.h"

static void assert_refused(struct peer *peer, enum refusal refusal, const char *words)
{
    assert_int_equal(peer_log_in(peer), refusal);
    assert_contains(peer->client->farewell_text, words);
}

static int64_t registered(struct rig *rig)
{
    return rig_sql(rig, "SELECT count(*) FROM players");
}

/* A client must go before its library, and the rig closes later. */
static void close_library(void *owner)
{
    struct peer *peer = owner;
    client_free(peer->client);
    peer->client = NULL;
    library_close(peer->config.library);
}

static struct peer *with_assets(struct rig *rig, const char *name, const char *folder)
{
    struct error error;
    struct peer *peer = rig_add(rig, name);
    peer->config.library = test_alloc(sizeof(struct library));
    assert_true(library_open(peer->config.library, folder, &error));
    test_defer(close_library, peer);
    return peer;
}

TEST(an_unknown_name_is_registered_and_a_known_one_gets_its_stats_back)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "Alice");
    assert_true(alice->client->welcome.registered_now && alice->client->welcome.claimed);
    peer_quit(alice);

    rig_sql(rig, "UPDATE players SET wins = 7");
    TEXT_COPY(alice->config.name, "ａLICE");
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
    assert_false(alice->client->welcome.registered_now);
    assert_string_equal(alice->client->welcome.record.name, "Alice");
    assert_int_equal(alice->client->welcome.record.wins, 7);
    assert_int_equal(registered(rig), 1);
}

TEST(only_its_keys_open_a_claimed_name)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    assert_refused(rig_add(rig, "alice"), REFUSAL_NAME_IN_USE_CLAIMED, "in use");
    assert_int_equal(alice->client->stage, CLIENT_ONLINE);
    peer_quit(alice);
    assert_refused(rig_add(rig, "ALICE"), REFUSAL_NAME_CLAIMED, "claimed");
}

TEST(the_keys_holder_replaces_its_old_connection_at_once_even_on_a_full_shard)
{
    struct rig *rig = rig_new("max_players=1 max_per_address=1");
    struct peer *old = rig_player(rig, "alice");
    struct peer *fresh = rig_add(rig, "alice");
    fresh->config.key = old->config.key;
    memcpy(fresh->address.ip, old->address.ip, IP_SIZE);

    assert_int_equal(peer_log_in(fresh), REFUSAL_NONE);
    assert_int_equal(old->client->farewell, REFUSAL_REPLACED);
    assert_int_equal(rig->shard->players.count, 1);
}

TEST(a_check_displaces_nobody)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *check = rig_add(rig, "alice");
    check->config.key = alice->config.key;
    check->config.purpose = LOGIN_CHECK;
    assert_refused(check, REFUSAL_NAME_IN_USE, "in use");
    assert_int_equal(alice->client->stage, CLIENT_ONLINE);
}

TEST(without_claims_any_key_opens_a_name_that_is_not_online)
{
    struct rig *rig = rig_new("claim_names=false");
    struct peer *first = rig_player(rig, "alice");
    struct peer *second = rig_add(rig, "alice");
    assert_refused(second, REFUSAL_NAME_IN_USE, "in use");
    peer_quit(first);
    assert_int_equal(peer_log_in(second), REFUSAL_NONE);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_keys"), 0);

    rig_set(rig, "claim_names=true");
    assert_refused(first, REFUSAL_NAME_IN_USE, "in use");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_keys"), 0);
}

TEST(of_two_who_take_one_name_in_the_same_instant_one_gets_it)
{
    struct rig *rig = rig_new("");
    struct peer *peers[] = {rig_add(rig, "alice"), rig_add(rig, "Alice")};
    peer_connect(peers[0]);
    peer_connect(peers[1]);
    rig_run(rig, 100);
    assert_int_equal(
        (peers[0]->client->stage == CLIENT_ONLINE) + (peers[1]->client->stage == CLIENT_ONLINE), 1);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_keys"), 1);
}

TEST(a_code_adds_a_second_key_once_and_not_for_long)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *laptop = rig_add(rig, "alice");
    struct peer *thief = rig_add(rig, "alice");
    peer_ask(alice, MESSAGE_ASK_CODE, NULL);
    TEXT_COPY(laptop->config.code, alice->client->answers.link_code.code);
    rig->wall_offset_s += LINK_CODE_LIFETIME_S + 1;
    assert_refused(laptop, REFUSAL_CODE_WRONG, "expired");

    peer_ask(alice, MESSAGE_ASK_CODE, NULL);
    TEXT_FORMAT(laptop->config.code, " %s ", alice->client->answers.link_code.code);
    TEXT_COPY(thief->config.code, laptop->config.code);
    assert_int_equal(peer_log_in(laptop), REFUSAL_NONE);
    assert_refused(thief, REFUSAL_CODE_WRONG, "wrong");

    laptop->config.code[0] = '\0';
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
    assert_int_equal(peer_log_in(laptop), REFUSAL_NONE);
}

TEST(an_invalid_name_or_a_lookalike_is_refused_and_registers_nothing)
{
    struct rig *rig = rig_new("");
    peer_quit(rig_player(rig, "alice"));
    assert_refused(rig_add(rig, "аlicе"), REFUSAL_NAME_LOOKALIKE, "looks too much like");
    assert_refused(rig_add(rig, "a\x1b[2J"), REFUSAL_NAME_INVALID, "1 to 20");
    assert_refused(rig_add(rig, ""), REFUSAL_NAME_INVALID, "1 to 20");
    assert_refused(rig_add(rig, "'; DROP TABLE x"), REFUSAL_NAME_INVALID, "1 to 20");
    assert_int_equal(registered(rig), 1);
}

TEST(a_refusal_over_assets_names_the_files_and_registers_nothing)
{
    struct rig *rig = rig_new("");
    const char *folder = test_copy_assets("assets");
    test_write("assets/weapons/torpedo.ini", "# mine are faster\n");
    remove(test_path("assets/weapons/mine.ini"));
    assert_refused(with_assets(rig, "alice", folder), REFUSAL_ASSETS_DIFFER,
                   "weapons/mine.ini is missing, weapons/torpedo.ini is different.");
    assert_int_equal(registered(rig), 0);
}

TEST(extra_assets_are_fine_and_change_no_rule)
{
    struct rig *rig = rig_new("");
    const char *folder = test_copy_assets("assets");
    test_write("assets/weapons/aaa.ini", "not even valid");
    struct peer *alice = with_assets(rig, "alice", folder);
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
    assert_memory_equal(alice->client->rules, &test_catalog()->rules, sizeof(struct ruleset));
}

TEST(a_full_shard_or_address_says_so_and_registers_nothing)
{
    struct rig *rig = rig_new("max_players=2 max_per_address=1");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *flatmate = rig_add(rig, "flatmate");
    memcpy(flatmate->address.ip, alice->address.ip, IP_SIZE);
    assert_refused(flatmate, REFUSAL_ADDRESS_FULL, "your address");
    rig_player(rig, "bob");
    assert_refused(rig_add(rig, "carol"), REFUSAL_SHARD_FULL, "full");
    assert_int_equal(registered(rig), 2);

    peer_quit(alice);
    assert_int_equal(peer_log_in(flatmate), REFUSAL_NONE);
}

TEST(one_address_can_register_only_so_many_names_at_a_time)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "");
    for (int i = 0; i < rate_origin_registrations.burst; i++) {
        TEXT_FORMAT(peer->config.name, "name%d", i);
        assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
        peer_quit(peer);
    }
    TEXT_COPY(peer->config.name, "one more");
    assert_refused(peer, REFUSAL_TOO_MANY_NAMES, "Too many new names");
    TEXT_COPY(peer->config.name, "name0");
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
}

TEST(silence_a_changed_key_and_a_shutdown_each_have_their_message)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "alice");
    peer->cut_off = true;
    assert_refused(peer, REFUSAL_NOT_ANSWERING, "not answering");

    peer->cut_off = false;
    peer->config.knows_shard_key = true;
    assert_refused(peer, REFUSAL_SHARD_KEY_CHANGED, "key has changed");
    assert_true(TAILQ_EMPTY(&rig->shard->sessions.all));

    struct peer *online = rig_player(rig, "bob");
    lifecycle_stop(rig->shard);
    assert_refused(rig_add(rig, "carol"), REFUSAL_SHUTTING_DOWN, "shutting down");
    assert_int_equal(online->client->dial.redial.cause, REDIAL_SHUTDOWN);
    assert_int_equal(registered(rig), 1);
}

TEST(a_version_that_is_too_old_is_told_so)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "alice");
    peer->up.faults.lag = 5;
    peer_connect(peer);
    RUN_UNTIL(rig, peer->client->stage == CLIENT_LOGGING_IN)

    /* The finish and the login have left together. Lose them, and send the login as version 0. */
    link_simulator_destroy(&peer->up);
    peer->client->connection.channel.outgoing.bytes[3] = 0;
    RUN_UNTIL(rig, peer->client->stage == CLIENT_CLOSED)
    assert_int_equal(peer->client->farewell, REFUSAL_VERSION_TOO_OLD);
    assert_contains(peer->client->farewell_text, "too old");
}

TEST(a_name_with_a_dead_address_before_a_live_one_connects)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_add(rig, "alice");
    peer->config.addresses.addresses[1] = peer->config.addresses.addresses[0];
    peer->config.addresses.addresses[0].port = 9;
    peer->config.addresses.count = 2;
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
}

TEST(a_locked_database_lets_known_players_in_and_holds_new_names_until_it_frees)
{
    struct rig *rig = rig_new("");
    struct peer *known = rig_player(rig, "alice");
    struct peer *fresh = rig_add(rig, "bob");
    rig_sql(rig, "BEGIN IMMEDIATE");
    assert_int_equal(peer_log_in(known), REFUSAL_NONE);
    assert_refused(fresh, REFUSAL_STORE_BUSY, "records");

    peer_connect(fresh);
    rig_run(rig, 1000);
    rig_sql(rig, "COMMIT");
    RUN_UNTIL(rig, fresh->client->stage == CLIENT_ONLINE)
}

TEST(a_client_that_talks_nonsense_or_too_much_is_told_and_removed)
{
    struct rig *rig = rig_new("");
    struct peer *garbled = rig_player(rig, "garbled");
    struct peer *chatty = rig_player(rig, "chatty");
    struct peer *newer = rig_player(rig, "newer");
    connection_write(&garbled->client->connection, (const uint8_t[]){MESSAGE_SAY, 99}, 2);
    connection_write(&newer->client->connection, (const uint8_t[]){63, 1, 2, 3}, 4);
    for (int i = 0; i < 1000; i++) {
        client_request(chatty->client, MESSAGE_BROWSE, &(struct browse){i});
    }

    rig_run(rig, 1000);
    assert_int_equal(garbled->client->farewell, REFUSAL_MALFORMED);
    assert_int_equal(chatty->client->farewell, REFUSAL_TOO_MANY_REQUESTS);
    assert_int_equal(newer->client->stage, CLIENT_ONLINE);
    assert_int_equal(rig->shard->players.count, 1);
}

TEST(an_empty_shard_wakes_only_once_an_hour_to_let_reports_expire)
{
    struct rig *rig = rig_new("");
    rig_player(rig, "alice")->cut_off = true;
    rig_run(rig, SHARD_SILENCE_LIMIT_MS + 1000);
    assert_int_equal(rig->shard->players.count, 0);
    assert_true(runtime_advance(rig->shard, rig->now_ms) - rig->now_ms > 3000 * MS_PER_S);
}

static struct peer *guest_from(struct rig *rig, const char *name, uint8_t address)
{
    struct peer *peer = rig_add(rig, name);
    peer->config.key = key_from_secret((const uint8_t[KEY_SIZE]){9, 9});
    peer->config.voucher = (struct voucher){.given = true, .ip = {address}};
    memcpy(rig->shard->logins.gateway_key, peer->config.key.public, KEY_SIZE);
    return peer;
}

TEST(only_the_gateways_key_can_vouch_for_anyone)
{
    struct rig *rig = rig_new("");
    struct peer *pretender = guest_from(rig, "alice", 1);
    pretender->config.key = key_generate();
    assert_refused(pretender, REFUSAL_NOT_A_GATEWAY, "doesn't trust");
    assert_int_equal(registered(rig), 0);
}

TEST(a_dropped_guest_gets_their_seat_back_from_the_same_address_or_with_the_code)
{
    struct rig *rig = rig_new("quick_wait=0");
    struct peer *guest = guest_from(rig, "alice", 1);
    struct peer *neighbour = guest_from(rig, "alice", 1);
    struct peer *elsewhere = guest_from(rig, "alice", 2);
    peer_log_in(guest);
    peer_ask(guest, MESSAGE_QUICK_PLAY, NULL);
    assert_refused(neighbour, REFUSAL_NAME_IN_USE, "in use");

    client_close(guest->client, FAREWELL_DETACHING, &guest->up.sink);
    rig_run(rig, 200);
    assert_refused(elsewhere, REFUSAL_NAME_IN_USE, "in use");
    assert_int_equal(peer_log_in(neighbour), REFUSAL_NONE);
    assert_true(neighbour->client->welcome.resumes);

    TEXT_COPY(elsewhere->config.code, guest->client->welcome.guest_code);
    assert_int_equal(peer_log_in(elsewhere), REFUSAL_NONE);
    assert_true(elsewhere->client->welcome.resumes && !elsewhere->client->welcome.claimed);
    assert_int_equal(peer_ask(elsewhere, MESSAGE_ASK_CODE, NULL), REFUSAL_NOT_CLAIMED);
}

TEST(the_whole_shard_registers_only_so_many_names_at_a_time)
{
    struct rig *rig = rig_new("");
    peer_quit(rig_player(rig, "alice"));
    while (allowance_spend(&rig->shard->logins.registrations, &rate_shard_registrations,
                           rig->now_ms)) {
    }

    assert_int_equal(peer_log_in(rig_add(rig, "bob")), REFUSAL_TOO_MANY_NAMES);
    assert_int_equal(peer_log_in(rig->peers[0]), REFUSAL_NONE);
    rig_run(rig, 200);
    rig_player(rig, "bob");
}

TEST(an_address_that_opens_connections_without_end_is_told_and_holds_up_no_other)
{
    struct rig *rig = rig_new("");
    struct peer *hog = rig_add(rig, "hog");
    struct peer *neighbour = rig_add(rig, "neighbour");
    memcpy(neighbour->address.ip, hog->address.ip, IP_SIZE);

    for (int i = 0; i < 100; i++) {
        hog->mutes_login = true;
        peer_connect(hog);
        rig_run(rig, 5);
    }
    assert_in_range(rig->shard->sessions.anonymous_count, 60, 64);
    rig_player(rig, "alice");

    origins_get(&rig->shard->sessions.origins, &hog->address)->handshakes.full_at_us =
        (rig->now_ms + 60000) * 1000;
    assert_int_equal(peer_log_in(neighbour), REFUSAL_TOO_MANY_HANDSHAKES);
}

TEST(the_late_login_of_a_crashed_client_does_not_displace_its_successor)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_add(rig, "alice");
    peer_set_faults(alice, "lag=400");
    peer_connect(alice);
    RUN_UNTIL(rig, alice->client->stage == CLIENT_LOGGING_IN)

    peer_set_faults(alice, "lag=0");
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
    rig_run(rig, 1000);
    assert_int_equal(alice->client->stage, CLIENT_ONLINE);
}
