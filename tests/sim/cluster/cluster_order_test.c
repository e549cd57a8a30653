/* Reports, roles, names and erasures that hold on every shard. */
#include "tests/sim/cluster/three_shards.h"

TEST(a_report_is_announced_and_resolved_on_another_shard_and_its_reporter_is_told_once)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *pest = arrive("pest", 1);
    struct peer *warden = arrive("warden", 2);
    command(0, "admin warden");
    settle();
    type(pest, "/msg alice you stink");
    AWAIT(has_heard(alice, "you stink"))

    type(alice, "/report pest insults");
    AWAIT(has_heard(warden, "alice reports pest (/report 1 shows it): insults"))
    assert_contains(type(warden, "/report 1"), "you stink");
    type(warden, "/resolve 1 muted");
    AWAIT(has_heard(alice, "resolved your report about pest"))
    assert_string_equal(query(0, "SELECT note FROM report_outcomes"), "muted");

    quit(alice);
    log_in(alice, 1);
    settle();
    assert_lacks(chat_of(alice), "resolved");
}

TEST(alts_finds_an_address_that_was_used_on_different_shards_even_just_after_an_upgrade)
{
    open_cluster();
    struct peer *first = arrive("first", 0);
    arrive("stranger", 1);
    for (int shard = 0; shard < SHARDS; shard++) {
        struct peer *alt = new_person(test_text("alt%d", shard));
        memcpy(alt->address.ip, first->address.ip, IP_SIZE);
        node_upgrade(&community->nodes[shard], 0);
        assert_int_equal(log_in(alt, shard), REFUSAL_NONE);
        settle();
    }

    command(2, "admin first");
    settle();
    const char *alts = type(first, "/alts first");
    for (int shard = 0; shard < SHARDS; shard++) {
        assert_contains(alts, test_text("alt%d", shard));
    }
    assert_lacks(alts, "stranger");
}

TEST(a_junior_has_that_role_on_every_shard_and_every_audit_has_what_they_did)
{
    open_cluster();
    struct peer *junior = arrive("junior", 1);
    struct peer *pest = arrive("pest", 2);
    command(0, "admin junior junior");
    AWAIT(player_on(junior, 1)->rights.role == ROLE_JUNIOR)

    type(junior, "/ban pest 1h");
    type(junior, "/mute pest 1h");
    settle();
    assert_string_equal(query(2, "SELECT kind FROM sanctions"), "mute");
    type(pest, "/msg junior unfair");
    assert_false(has_heard(junior, "unfair"));
    for (int shard = 0; shard < SHARDS; shard++) {
        assert_string_equal(query(shard, "SELECT command, arguments, moderator IS NOT NULL"
                                         " FROM audit ORDER BY time"),
                            "admin|junior junior|0\nmute|pest 1h|1");
    }

    command(2, "admin junior off");
    AWAIT(player_on(junior, 1)->rights.role == ROLE_PLAYER)
}

TEST(a_rename_reaches_a_player_on_another_shard_and_keeps_their_key_friends_and_mute)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *rude = arrive("rude", 1);
    befriend(alice, rude);
    command(0, "mute rude 1h");
    settle();

    command(2, "rename rude polite");
    AWAIT(rude->client->stage == CLIENT_CLOSED)
    assert_contains(rude->client->farewell_text, "Log in as polite");
    assert_int_equal(log_in(new_person("polite"), 0), REFUSAL_NAME_CLAIMED);
    TEXT_COPY(rude->config.name, "polite");
    assert_int_equal(log_in(rude, 1), REFUSAL_NONE);
    AWAIT(answers(alice, "/friends", "Friends online: polite"))
    type(rude, "/msg alice hello");
    assert_false(has_heard(alice, "hello"));

    struct peer *namesake = arrive("rude", 2);
    type(namesake, "/msg alice ahoy");
    AWAIT(has_heard(alice, "rude: ahoy"))
}

TEST(of_a_rename_and_a_registration_that_cross_the_earlier_in_the_log_keeps_the_name)
{
    open_cluster();
    quit(arrive("alice", 0));
    cut_off_redis(0, 4000);
    command(0, "rename alice carol");
    struct peer *carol = new_person("carol");
    assert_int_equal(log_in(carol, 1), REFUSAL_NONE);
    settle();

    for (int shard = 0; shard < SHARDS; shard++) {
        assert_string_equal(query(shard, "SELECT substr(name, 1, 6) FROM players ORDER BY id"),
                            "carol-\ncarol");
    }
    assert_non_null(player_on(carol, 1));
}

TEST(a_name_is_reserved_and_released_on_every_shard)
{
    open_cluster();
    struct peer *peer = new_person("captain");
    command(0, "reserve captain");
    settle();
    assert_int_equal(log_in(peer, 1), REFUSAL_NAME_RESERVED);

    command(2, "unreserve captain");
    settle();
    assert_int_equal(log_in(peer, 1), REFUSAL_NONE);
}

TEST(a_code_opens_a_private_cluster_at_any_shard_once_and_its_holder_can_move_at_once)
{
    open_cluster();
    struct peer *host = arrive("host", 2);
    open_room(host, "harbour", "");
    await_room_known(1, "harbour");
    for (int shard = 0; shard < SHARDS; shard++) {
        rig_set(community->nodes[shard].rig, "access=invite");
    }
    struct peer *pupil = new_person("pupil");
    assert_int_equal(log_in(pupil, 1), REFUSAL_INVITE_ONLY);

    take_code(pupil, 0);
    community->nodes[2].link.delay_ms = 300;
    assert_int_equal(log_in(pupil, 1), REFUSAL_NONE);
    client_join_room(pupil->client, "harbour", "");
    AWAIT(is_in(pupil, 2, LOCATION_ROOM, "harbour"))

    settle();
    for (int shard = 0; shard < SHARDS; shard++) {
        assert_string_equal(query(shard, "SELECT * FROM invitations"), "");
    }
}

TEST(forget_removes_every_row_about_a_player_from_every_shard)
{
    static const char *const tables[] = {"relations", "player_marks", "reports", "report_lines",
                                         "report_outcomes"};
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *rumpel = arrive("rumpel", 1);
    const char *uid = query(0, "SELECT uid FROM players WHERE name = 'rumpel'");
    befriend(alice, rumpel);
    type(rumpel, "/hide");
    type(rumpel, "/ignore alice");
    type(rumpel, "/unignore alice");
    type(rumpel, "/msg alice straw into gold");
    type(alice, "/report rumpel riddles");
    type(rumpel, "/report alice guessing");
    command(0, "resolve 1 rumpel was warned");
    command(1, "kick rumpel");
    settle();

    command(2, "forget rumpel");
    settle();
    for (int shard = 0; shard < SHARDS; shard++) {
        for (int i = 0; i < COUNT_OF(tables); i++) {
            assert_string_equal(query(shard, test_text("SELECT * FROM %s", tables[i])), "");
        }
        assert_string_equal(query(shard, "SELECT count(*) FROM player_addresses"), "1");
        assert_lacks(query(shard, "SELECT * FROM audit"), "rumpel");
        assert_lacks(query(shard, "SELECT * FROM cluster_log"), "rumpel");
        assert_lacks(query(shard, "SELECT * FROM cluster_log"), "straw");
        assert_lacks(query(shard, "SELECT * FROM cluster_log WHERE kind LIKE 'row%'"), uid);
    }
    AWAIT(strstr(fake_redis_contents(&community->redis), "rumpel") == NULL)
    assert_contains(type(alice, "/friends"), "is empty");
}
