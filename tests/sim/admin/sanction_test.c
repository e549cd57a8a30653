/* Whom a ban or mute reaches, what outlives it, and how moderators write one. */
#include "tests/support/admin.h"
#include "tests/support/peer.h"

static enum refusal return_as(struct peer *peer, const char *name)
{
    TEXT_COPY(peer->config.name, name);
    return peer_log_in(peer);
}

static int64_t sanctions_where(struct rig *rig, const char *condition)
{
    return rig_sql(rig, test_text("SELECT count(*) FROM sanctions WHERE %s", condition));
}

/* Another key that opens the same name. Its holder is then the one who is online. */
static struct peer *link_key(struct rig *rig, struct peer *holder)
{
    peer_ask(holder, MESSAGE_ASK_CODE, NULL);
    struct peer *second = rig_add(rig, holder->config.name);
    TEXT_COPY(second->config.code, holder->client->answers.link_code.code);
    assert_int_equal(peer_log_in(second), REFUSAL_NONE);
    second->config.code[0] = '\0';
    return second;
}

TEST(a_mute_outlives_erasure_and_a_restart_without_the_name_or_the_reason)
{
    struct rig *rig = rig_open("", 1, test_path("shard.db"));
    struct peer *troll = rig_player(rig, "troll");
    struct key_pair key = troll->config.key;
    assert_done(rig, "mute troll 1h rude to carol");
    peer_ask(troll, MESSAGE_FORGET_ME, NULL);
    assert_int_equal(return_as(troll, "angel"), REFUSAL_NONE);
    assert_int_equal(peer_say(troll, "back"), REFUSAL_MUTED);
    assert_int_equal(sanctions_where(rig, "target LIKE 'erased:%' AND reason = ''"), 1);
    assert_int_equal(sanctions_where(rig, "true"), 1);
    rig_close(rig);

    rig = rig_open("", 2, test_path("shard.db"));
    struct peer *same_key = rig_add(rig, "angel");
    same_key->config.key = key;
    assert_int_equal(peer_log_in(same_key), REFUSAL_NONE);
    assert_int_equal(peer_say(same_key, "back"), REFUSAL_MUTED);
    assert_int_equal(peer_say(rig_player(rig, "troll"), "back"), REFUSAL_MUTED);

    assert_done(rig, "unmute troll");
    assert_int_equal(peer_say(same_key, "sorry"), REFUSAL_NONE);
    rig_close(rig);
}

TEST(a_ban_outlives_erasure_by_an_admin_but_one_that_has_ended_does_not)
{
    struct rig *rig = rig_new("");
    struct peer *troll = rig_player(rig, "troll");
    assert_done(rig, "mute troll 1m");
    assert_done(rig, "ban troll 1h");
    rig->wall_offset_s += 120;
    assert_done(rig, "forget troll");
    assert_int_equal(return_as(troll, "angel"), REFUSAL_BANNED);
    assert_int_equal(sanctions_where(rig, "true"), 1);

    rig->wall_offset_s += 3600;
    assert_int_equal(return_as(troll, "troll"), REFUSAL_NONE);
}

TEST(a_ban_cuts_off_a_query_that_could_have_erased_its_name)
{
    struct rig *rig = rig_new("");
    struct peer *troll = rig_player(rig, "troll");
    troll->config.purpose = LOGIN_QUERY;
    assert_int_equal(peer_log_in(troll), REFUSAL_NONE);
    assert_done(rig, "ban troll");
    RUN_UNTIL(rig, troll->client->farewell == REFUSAL_BANNED)
}

TEST(a_ban_on_a_name_or_on_its_keys_stops_each_key_under_another_name_though_nobody_was_online)
{
    static const char *const targets[] = {"troll", "key:troll"};
    struct rig *rig = rig_new("");
    struct peer *first = rig_player(rig, "troll");
    struct peer *second = link_key(rig, first);
    peer_quit(second);

    for (int i = 0; i < COUNT_OF(targets); i++) {
        assert_contains(rig_command(rig, test_text("ban %s", targets[i])), "\"keys\": 2");
        assert_int_equal(return_as(first, "angel"), REFUSAL_BANNED);
        assert_int_equal(return_as(second, "saint"), REFUSAL_BANNED);
        rig_player(rig, test_text("bystander%d", i + 2));

        assert_done(rig, test_text("unban %s", targets[i]));
        assert_int_equal(return_as(second, "saint"), REFUSAL_NONE);
        peer_quit(second);
    }
}

TEST(a_mute_follows_a_key_that_is_added_afterwards)
{
    struct rig *rig = rig_new("");
    struct peer *first = rig_player(rig, "troll");
    assert_done(rig, "mute troll");
    struct peer *second = link_key(rig, first);
    assert_int_equal(return_as(second, "angel"), REFUSAL_NONE);
    assert_int_equal(peer_say(second, "back"), REFUSAL_MUTED);
}

TEST(a_name_with_blanks_needs_no_quotes_where_only_one_reading_is_a_player)
{
    struct rig *rig = rig_new("");
    struct peer *bob = rig_player(rig, "Big Bob");
    peer_quit(rig_player(rig, "Agent 47"));
    assert_done(rig, "mute Big Bob 10m spam");
    assert_int_equal(peer_say(bob, "hello"), REFUSAL_MUTED);
    assert_done(rig, "ban Agent 47 1h");
    assert_int_equal(sanctions_where(rig, "target = 'name:big bob' AND reason = 'spam'"
                                          " AND expires = made + 600"),
                     1);
    assert_int_equal(sanctions_where(rig, "target = 'name:agent 47' AND expires NOT NULL"), 1);

    assert_done(rig, "unmute Big Bob");
    assert_done(rig, "unban Agent 47");
    assert_int_equal(sanctions_where(rig, "true"), 0);
    assert_done(rig, "kick Big Bob calm down");
    assert_contains(bob->client->farewell_text, "Reason: calm down");
}

TEST(two_readings_that_are_both_players_touch_neither_and_say_how_to_choose)
{
    struct rig *rig = rig_new("");
    struct peer *big = rig_player(rig, "Big");
    struct peer *bob = rig_player(rig, "Big Bob");
    assert_contains(rig_command(rig, "ban Big Bob 10m"), "could mean 'Big' or 'Big Bob'");
    assert_contains(rig_command(rig, "kick Big Bob"), "could mean 'Big' or 'Big Bob'");
    assert_int_equal(rig->shard->players.count, 2);

    assert_done(rig, "mute 'Big Bob' 10m");
    assert_int_equal(peer_say(big, "hello"), REFUSAL_NONE);
    assert_int_equal(peer_say(bob, "hello"), REFUSAL_MUTED);
    assert_done(rig, "kick Big: Bob was here first");
    assert_contains(big->client->farewell_text, "Reason: Bob was here first");
}

TEST(a_duration_out_of_place_bans_nobody_and_is_shown_in_its_place)
{
    static const char *const cases[][2] = {
        {"ban Troll cheating 7d", "ban Troll 7d REASON"},
        {"ban Troll for 7 days", "ban Troll 7d REASON"},
        {"ban Troll 'cheating, 2weeks.'", "ban Troll 2w REASON"},
        {"mute Troll for an hour", "mute Troll 1h REASON"},
        {"mute Troll spam (1 month)", "mute Troll 30d REASON"},
        {"mute New Guy 10m", "quote a name with blanks"},
    };
    struct rig *rig = rig_new("");
    rig_player(rig, "Troll");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(rig_command(rig, cases[i][0]), cases[i][1]);
    }
    assert_int_equal(sanctions_where(rig, "true"), 0);

    assert_done(rig, "mute Troll spams all day in 3 rooms");
    assert_done(rig, "ban Troll forever cheated for 7 days");
    assert_int_equal(sanctions_where(rig, "expires IS NULL"), 2);
}

TEST(a_ban_on_a_name_that_nobody_has_warns_and_offers_the_nearest)
{
    struct rig *rig = rig_new("");
    struct peer *troll = rig_player(rig, "Troll");
    assert_contains(rig_command(rig, "ban Trol"),
                    "nobody has the name 'Trol'; did you mean 'Troll'?");
    assert_int_equal(troll->client->stage, CLIENT_ONLINE);
    assert_int_equal(peer_log_in(rig_add(rig, "Trol")), REFUSAL_BANNED);
    assert_lacks(rig_command(rig, "ban Zebedee"), "did you mean");
    assert_lacks(rig_command(rig, "ban Troll"), "warning");
}

TEST(a_moderator_may_aim_any_command_at_themselves)
{
    static const struct {
        const char *line;
        enum refusal farewell;
    } cases[] = {{"/kick p0", REFUSAL_KICKED},       {"/ban p0 1m", REFUSAL_BANNED},
                 {"/ban key:p0 1m", REFUSAL_BANNED}, {"/ban address:p0 1m", REFUSAL_BANNED},
                 {"/close_room room", REFUSAL_NONE}, {"/end_match room", REFUSAL_NONE}};
    struct rig *rig = rig_new("");
    struct peer *moderator = rig_player(rig, "p0");
    assert_done(rig, "admin p0");

    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        rig->wall_offset_s += 120;
        assert_int_equal(peer_log_in(moderator), REFUSAL_NONE);
        peer_create(moderator, "room");
        if (i >= COUNT_OF(cases)) {
            peer_ask(moderator, MESSAGE_ADD_BOT, &(struct add_bot){.point = 1});
            rig_start(rig, &moderator, 1);
        }
        peer_say(moderator, cases[i % COUNT_OF(cases)].line);
        assert_int_equal(moderator->client->farewell, cases[i % COUNT_OF(cases)].farewell);
        peer_quit(moderator);
        RUN_UNTIL(rig, rig->shard->rooms.count == 0)
    }
}
