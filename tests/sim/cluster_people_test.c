/* People, parties and order across three shards around a fake Redis. */
#include "base/clock.h"
#include "client/session/war.h"
#include "shardd/admin/command_run.h"
#include "tests/sim/cluster_storm/invariants.h"
#include "tests/support/war.h"

enum {
    SHARDS = 3,
    LOOK_EVERY_MS = 10,
    PATIENCE_MS = 30000,
};

/* The present test's. */
static struct community *community;
static int people_made;

#define AWAIT(condition)                                                                \
    for (int64_t deadline_ms = community_now_ms(community) + PATIENCE_MS; !(condition); \
         community_run(community, LOOK_EVERY_MS)) {                                     \
        invariants_check_players(community);                                            \
        if (community_now_ms(community) >= deadline_ms) {                               \
            fail_msg("never happened: %s", #condition);                                 \
        }                                                                               \
    }

static struct shard *shard_at(int number)
{
    return community->nodes[number].rig->shard;
}

static const char *query(int shard, const char *text)
{
    return node_query(&community->nodes[shard], text);
}

/* Every shard has every change, and knows of everyone who is online. */
static bool is_settled(void)
{
    static const char position[] = "SELECT max(place) FROM cluster_log";
    int online = 0;
    for (int i = 0; i < SHARDS; i++) {
        online += shard_at(i)->players.count;
    }
    for (int i = 0; i < SHARDS; i++) {
        struct rig *rig = community->nodes[i].rig;
        const struct shard *shard = rig->shard;
        if (strcmp(cluster_status(shard->cluster).words, "ok") != 0 || !store_is_idle(rig->store) ||
            shard->players.count + shard->people.directory.remote_count != online ||
            rig_sql(rig, "SELECT count(*) FROM cluster_outbox") > 0 ||
            rig_sql(rig, position) != rig_sql(community->nodes[0].rig, position)) {
            return false;
        }
    }
    return true;
}

static void settle(void)
{
    AWAIT(is_settled())
}

static void open_cluster(void)
{
    community = community_open_sized(1, SHARDS);
    people_made = 0;
    settle();
}

static enum refusal log_in(struct peer *peer, int shard)
{
    peer->config.addresses.addresses[0] = community->nodes[shard].rig->address;
    peer_connect(peer);
    AWAIT(peer->client->stage >= CLIENT_ONLINE)
    return peer->client->farewell;
}

static struct peer *new_person(const char *name)
{
    assert_true(people_made < PEOPLE);
    struct peer *peer = community->people[people_made++].peer;
    TEXT_COPY(peer->config.name, name);
    return peer;
}

static struct peer *arrive(const char *name, int shard)
{
    struct peer *peer = new_person(name);
    assert_int_equal(log_in(peer, shard), REFUSAL_NONE);
    settle();
    return peer;
}

/* NULL unless they are connected to that shard. */
static struct player *player_on(const struct peer *peer, int shard)
{
    struct player *player = players_find(&shard_at(shard)->players, peer->config.name);
    return player != NULL && player->session != NULL ? player : NULL;
}

static void quit(struct peer *peer)
{
    client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
    AWAIT(!player_on(peer, 0) && !player_on(peer, 1) && !player_on(peer, 2))
    settle();
}

static bool is_in(const struct peer *peer, int shard, enum location location, const char *room)
{
    const struct player *player = player_on(peer, shard);
    return player != NULL && player->location == location && strcmp(player->room->name, room) == 0;
}

static bool share_party(const struct peer *leader, const struct peer *mate, int shard)
{
    const struct player *first = player_on(leader, shard);
    const struct player *second = player_on(mate, shard);
    return first != NULL && second != NULL && first->company.followers > 0 &&
           first->company.party == second->company.party;
}

static const char *chat_of(const struct peer *peer)
{
    const struct chat *chat = &peer->client->chat;
    const char *text = "";
    for (int i = 0; i < chat->count; i++) {
        text = test_text("%s%s: %s\n", text, chat->lines[i]->sender, chat->lines[i]->text);
    }
    return text;
}

static bool has_heard(const struct peer *peer, const char *part)
{
    return strstr(chat_of(peer), part) != NULL;
}

/* Takes the second that the limit on chat allows a line, and returns what they heard in it. */
static const char *type(struct peer *peer, const char *line)
{
    chat_clear(&peer->client->chat);
    assert_true(client_say(peer->client, CHAT_ROOM, line));
    community_run(community, MS_PER_S);
    return chat_of(peer);
}

static bool answers(struct peer *peer, const char *line, const char *part)
{
    return strstr(type(peer, line), part) != NULL;
}

static void keep_reply(const struct invocation *invocation, json_t *value)
{
    json_t *reply = command_reply(invocation, value);
    *(char **)invocation->asker.context = json_dumps(reply, 0);
    json_decref(reply);
}

/* Returns the reply as JSON text, and fails the test if it is a refusal. */
static const char *command(int shard, const char *typed)
{
    const char *words[MAX_COMMAND_WORDS];
    int count = text_split_words(test_text("%s", typed), words, MAX_COMMAND_WORDS);
    char **reply = test_alloc(sizeof *reply);
    command_submit(shard_at(shard), &(struct asker){keep_reply, reply}, words, count);
    AWAIT(*reply != NULL)
    test_defer(free, *reply);
    assert_lacks(*reply, "\"error\"");
    return *reply;
}

static void open_room(struct peer *peer, const char *name, const char *password)
{
    struct create_room request = {.settings = peer->client->welcome.shard.room_defaults};
    TEXT_COPY(request.name, name);
    TEXT_COPY(request.password, password);
    assert_true(client_request(peer->client, MESSAGE_CREATE_ROOM, &request));
    AWAIT(peer->client->location == AT_LOBBY)
}

static void await_room_known(int shard, const char *name)
{
    AWAIT(cluster_find_room(shard_at(shard)->cluster, name) != NULL)
}

static void befriend(struct peer *one, struct peer *other)
{
    type(one, test_text("/friend %s", other->config.name));
    AWAIT(has_heard(other, test_text("%s asks to be your friend", one->config.name)))
    type(other, test_text("/friend %s", one->config.name));
    AWAIT(has_heard(one, "friends now") && has_heard(other, "friends now"))
}

static void recruit(struct peer *leader, struct peer *mate, int shard)
{
    type(leader, test_text("/party %s", mate->config.name));
    AWAIT(has_heard(mate, "invites you to a party"))
    type(mate, "/yes");
    AWAIT(share_party(leader, mate, shard))
}

static void take_code(struct peer *peer, int shard)
{
    json_t *reply = test_json(command(shard, test_text("invite %s", peer->config.name)));
    TEXT_COPY(peer->config.code, json_text_at(json_object_get(reply, "value"), "code"));
    settle();
}

static void cut_off_redis(int shard, int outage_ms)
{
    redis_link_break(&community->nodes[shard].link, outage_ms, false);
}

TEST(who_shows_people_on_other_shards_and_where_they_are_until_they_leave)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    assert_contains(type(alice, "/who"), "On the shard screen: bob");

    open_room(bob, "harbour", "");
    AWAIT(answers(alice, "/who", "Waiting in harbour: bob"))
    quit(bob);
    assert_contains(type(alice, "/who"), "Nobody else is online");
}

TEST(a_hidden_place_is_shown_only_to_friends_on_other_shards)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    befriend(alice, bob);
    type(bob, "/hide");
    open_room(bob, "harbour", "");

    AWAIT(answers(alice, "/who", "Waiting in harbour: bob"))
    assert_contains(type(carol, "/who"), "Somewhere: bob");
    assert_contains(type(carol, "/join bob"), "only their friends");
}

TEST(a_private_line_reaches_another_shard_sealed_and_is_answered)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 1);

    client_say(alice->client, CHAT_ROOM, "/msg bob meet at the reef");
    AWAIT(strstr(fake_redis_contents(&community->redis), "the reef") != NULL ||
          has_heard(bob, "alice: meet at the reef"))
    assert_true(has_heard(bob, "the reef"));
    type(bob, "/r on my way");
    AWAIT(has_heard(alice, "bob: on my way"))
    assert_false(has_heard(carol, "reef"));
}

TEST(ignoring_stops_lines_and_invitations_from_another_shard_and_holds_on_a_third)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *pest = arrive("pest", 1);
    type(alice, "/ignore pest");
    quit(alice);
    log_in(alice, 2);
    settle();

    assert_contains(type(pest, "/msg alice boo"), "pest: boo");
    type(pest, "/party alice");
    type(pest, "/friend alice");
    settle();
    assert_lacks(chat_of(alice), "pest");

    type(alice, "/unignore pest");
    type(pest, "/msg alice sorry");
    AWAIT(has_heard(alice, "pest: sorry"))
}

TEST(a_friend_on_another_shard_is_told_of_an_arrival_but_not_of_a_move)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 1);
    befriend(alice, bob);
    quit(bob);
    log_in(bob, 2);
    AWAIT(has_heard(alice, "Your friend bob has arrived") && has_heard(bob, "online: alice"))

    open_room(carol, "harbour", "");
    AWAIT(answers(bob, "/who", "harbour"))
    chat_clear(&alice->client->chat);
    type(bob, "/join carol");
    AWAIT(is_in(bob, 1, LOCATION_ROOM, "harbour"))
    settle();
    assert_lacks(chat_of(alice), "arrived");

    type(bob, "/unfriend alice");
    AWAIT(answers(alice, "/friends", "is empty"))
}

TEST(join_and_watch_lead_to_a_match_on_another_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    client_play(alice->client, PLAYLIST_BRAWL, community_now_ms(community));
    AWAIT(answers(bob, "/who", "Playing in"))
    const char *room = player_on(alice, 0)->room->name;

    type(bob, "/join alice");
    type(carol, "/watch alice");
    AWAIT(is_in(bob, 0, LOCATION_ROOM, room) && is_in(carol, 0, LOCATION_WATCHING, room))
    AWAIT(bob->client->location == AT_MATCH && carol->client->location == AT_WATCHING)
}

TEST(an_invitation_opens_a_room_with_a_password_on_another_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    open_room(alice, "harbour", "sesame");
    AWAIT(answers(bob, "/join alice", "password"))
    assert_non_null(player_on(bob, 1));

    type(alice, "/invite bob");
    AWAIT(has_heard(bob, "alice invites you to harbour"))
    type(bob, "/yes");
    AWAIT(is_in(bob, 0, LOCATION_ROOM, "harbour"))
}

TEST(a_party_gathers_from_other_shards_and_follows_its_leader_to_another)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    struct peer *host = arrive("host", 1);
    recruit(alice, bob, 0);
    recruit(alice, carol, 0);
    type(alice, "/crew");

    open_room(host, "harbour", "");
    await_room_known(0, "harbour");
    client_join_room(alice->client, "harbour", "");
    AWAIT(is_in(alice, 1, LOCATION_ROOM, "harbour") && is_in(bob, 1, LOCATION_ROOM, "harbour") &&
          is_in(carol, 1, LOCATION_ROOM, "harbour"))
    assert_contains(type(bob, "/party"), "alice (leader), bob, carol. It shares a vehicle");
    assert_true(TAILQ_EMPTY(&shard_at(0)->people.parties.all));
}

TEST(a_party_follows_its_leader_into_a_playlist_on_another_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    struct peer *stranger = arrive("stranger", 1);
    recruit(alice, bob, 0);
    client_play(stranger->client, PLAYLIST_TANKS, community_now_ms(community));
    AWAIT(stranger->client->location == AT_MATCH)
    const char *room = player_on(stranger, 1)->room->name;
    await_room_known(0, room);

    client_play(alice->client, PLAYLIST_TANKS, community_now_ms(community));
    AWAIT(is_in(alice, 1, LOCATION_ROOM, room) && is_in(bob, 1, LOCATION_ROOM, room))
    assert_true(share_party(alice, bob, 1));
}

TEST(an_invitation_to_a_party_holds_when_the_party_moves)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 2);
    struct peer *host = arrive("host", 1);
    open_room(host, "harbour", "");
    type(alice, "/party bob");
    type(alice, "/join host");
    AWAIT(answers(bob, "/who", "Waiting in harbour: alice"))

    type(bob, "/yes");
    AWAIT(share_party(alice, bob, 1) && is_in(bob, 1, LOCATION_ROOM, "harbour"))
}

TEST(a_party_stays_together_through_a_drain)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    struct peer *carol = arrive("carol", 0);
    recruit(alice, bob, 0);
    recruit(alice, carol, 0);
    open_room(alice, "harbour", "");
    AWAIT(is_in(carol, 0, LOCATION_ROOM, "harbour"))

    command(0, "drain");
    AWAIT(player_on(alice, 1) != NULL || player_on(alice, 2) != NULL)
    int shard = player_on(alice, 1) != NULL ? 1 : 2;
    AWAIT(share_party(alice, bob, shard) && share_party(alice, carol, shard))
}

TEST(a_member_who_comes_back_to_another_shard_can_be_invited_to_their_own_party)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    recruit(alice, bob, 0);
    quit(bob);
    log_in(bob, 1);
    settle();

    recruit(alice, bob, 0);
    assert_lacks(chat_of(bob), "lapsed");
}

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

TEST(people_find_each_other_again_after_redis_comes_back_empty)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    for (int shard = 0; shard < SHARDS; shard++) {
        cut_off_redis(shard, 5000);
    }
    fake_redis_flush(&community->redis);
    AWAIT(answers(alice, "/msg bob hello", "bob is not online"))
    type(alice, "/friend bob");
    open_room(bob, "harbour", "");

    AWAIT(has_heard(bob, "alice asks to be your friend"))
    AWAIT(answers(alice, "/who", "Waiting in harbour: bob"))
    type(alice, "/msg bob at last");
    AWAIT(has_heard(bob, "alice: at last"))
}

TEST(a_shard_that_missed_letters_is_told_afresh_who_is_where)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 1);
    cut_off_redis(0, 2000);
    open_room(bob, "harbour", "");
    quit(carol);

    assert_contains(type(alice, "/who"), "Waiting in harbour: bob");
    assert_contains(type(bob, "/who"), "On the shard screen: alice");
}

TEST(letters_and_parties_go_on_after_one_shard_upgrades)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 1);
    struct peer *carol = arrive("carol", 2);
    type(alice, "/party bob");
    type(carol, "/msg alice before");
    AWAIT(has_heard(alice, "carol: before"))

    node_upgrade(&community->nodes[0], 100);
    client_say(carol->client, CHAT_ROOM, "/msg alice during");
    AWAIT(has_heard(alice, "carol: during"))
    settle();
    type(alice, "/r after");
    AWAIT(has_heard(carol, "alice: after"))
    type(bob, "/yes");
    AWAIT(share_party(alice, bob, 0))
}

TEST(a_standing_room_lists_first_calls_and_follows_a_new_name_on_every_shard)
{
    open_cluster();
    struct peer *ann = arrive("ann", 1);
    open_room(arrive("bob", 1), "den", "");
    char time[CLOCK_TEXT_SIZE];
    clock_format(context_wall_s(&shard_at(0)->context) + 300, time);
    command(0, "open_room Friday Cup");
    command(0, "roster Friday Cup ann");
    command(0, test_text("schedule Friday Cup %s", time));

    const struct room_listing *first = &ann->client->shard_screen.rooms[0];
    AWAIT(first->is_standing && first->starts_in_s > 0 && has_heard(ann, "/room Friday Cup"))
    assert_in_range(first->starts_in_s, 280, 300);
    type(ann, "/room Friday Cup");
    AWAIT(is_in(ann, 0, LOCATION_ROOM, "Friday Cup"))

    command(2, "rename ann anna");
    AWAIT(charter_admits(&shard_at(0)->rooms.charters.all[0], "anna"))
    command(1, "forget anna");
    AWAIT(shard_at(0)->rooms.charters.all[0].roster.count == 0)
}

static const char *go_to_war(struct peer *peer, int shard, const char *region)
{
    war_join(peer->client, test_region(region), GRANITE, community_now_ms(community));
    AWAIT(peer->client->location == AT_MATCH)
    assert_non_null(player_on(peer, shard));
    return player_on(peer, shard)->room->name;
}

TEST(war_takes_a_party_to_the_battle_on_another_shard_and_to_one_side)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *bob = arrive("bob", 0);
    struct peer *stranger = arrive("stranger", 1);
    recruit(alice, bob, 0);
    const char *room = go_to_war(stranger, 1, "long-acre");
    await_room_known(0, room);

    war_join(alice->client, NO_REGION, ZEPHYR, community_now_ms(community));
    AWAIT(is_in(alice, 1, LOCATION_ROOM, room) && is_in(bob, 1, LOCATION_ROOM, room))
    assert_true(share_party(alice, bob, 1));
    settle();
    assert_string_equal(query(2, "SELECT name, side FROM war_allegiances"
                                 " JOIN players ON id = player ORDER BY name"),
                        "alice|1\nbob|1\nstranger|0");
}

TEST(war_finds_its_region_among_battles_that_have_the_same_name)
{
    open_cluster();
    struct peer *seekers[] = {arrive("alice", 0), arrive("bob", 0)};
    struct peer *hosts[] = {arrive("carol", 1), arrive("dave", 2)};
    const char *regions[] = {"long-acre", "millwater"};
    cut_off_redis(1, 3000);
    cut_off_redis(2, 3000);
    const char *room = go_to_war(hosts[0], 1, regions[0]);
    assert_string_equal(go_to_war(hosts[1], 2, regions[1]), room);
    community_run(community, 3000);
    settle();

    for (int i = 0; i < COUNT_OF(seekers); i++) {
        assert_string_equal(go_to_war(seekers[i], 1 + i, regions[i]), room);
    }
}

TEST(a_program_is_one_on_every_shard)
{
    open_cluster();
    struct peer *alice = arrive("alice", 0);
    struct peer *hal = new_person("hal");
    hal->config.kind = CLIENT_KIND_PROGRAM;
    assert_int_equal(log_in(hal, 1), REFUSAL_NONE);
    settle();
    assert_contains(type(alice, "/who"), "prog:hal");
    assert_contains(type(alice, "/stats hal"), "prog:hal");

    quit(hal);
    hal->config.kind = CLIENT_KIND_TERMINAL;
    assert_int_equal(log_in(hal, 2), REFUSAL_NONE);
    assert_true(hal->client->welcome.record.program);
    settle();
    for (int i = 0; i < SHARDS; i++) {
        assert_int_equal(rig_sql(community->nodes[i].rig,
                                 "SELECT sum(newcomers) FROM activity WHERE length = 3600"),
                         1);
    }
}

TEST(a_round_of_people_and_programs_rates_each_kind_alike_on_every_shard)
{
    open_cluster();
    struct peer *peers[4];
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i] = new_person(test_text("p%d", i));
        peers[i]->config.kind = i < 2 ? CLIENT_KIND_PROGRAM : CLIENT_KIND_TERMINAL;
        assert_int_equal(log_in(peers[i], 0), REFUSAL_NONE);
    }
    open_room(peers[0], "room", "");
    for (int i = 1; i < COUNT_OF(peers); i++) {
        assert_int_equal(peer_join(peers[i], "room"), REFUSAL_NONE);
    }
    rig_start(community->nodes[0].rig, peers, COUNT_OF(peers));
    AWAIT(peers[0]->client->progress.rounds_saved > 0)
    settle();

    static const char ratings[] =
        "SELECT group_concat(name || mu || sigma) FROM (SELECT * FROM players ORDER BY name)";
    for (int i = 0; i < SHARDS; i++) {
        assert_string_equal(query(i, "SELECT count(DISTINCT name) FROM rating_history"), "4");
        assert_string_equal(
            query(
                i,
                "SELECT count(DISTINCT player) FROM player_periods WHERE period LIKE 'programs:%'"),
            "2");
        assert_string_equal(query(i, ratings), query(0, ratings));
    }
}
