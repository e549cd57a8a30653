/* A client that announces only the first release. tests/compat tries the real one. */
#include "tests/support/chat.h"
#include "tests/support/peer.h"

void __real_client_take_message(struct client *client, const struct message *message, int64_t ms);
void __wrap_client_take_message(struct client *client, const struct message *message, int64_t ms);

static const struct peer *older;
static int news_for_older;
static int news_for_others;

void __wrap_client_take_message(struct client *client, const struct message *message, int64_t ms)
{
    if (message->type > MESSAGE_REPLAY && older != NULL && client == older->client) {
        news_for_older++;
    } else if (message->type > MESSAGE_REPLAY) {
        news_for_others++;
    }
    __real_client_take_message(client, message, ms);
}

static void forget_older(void *unused)
{
    older = NULL;
    news_for_older = 0;
    news_for_others = 0;
}

/* With only the released assets. */
static struct peer *log_in_as_older(struct peer *peer)
{
    struct asset_set files = asset_set_part(&test_catalog()->files, false);
    struct login login = {.protocol_version = PROTOCOL_VERSION, .assets_count = files.count};
    TEXT_COPY(login.name, peer->config.name);
    for (int i = 0; i < files.count; i++) {
        memcpy(login.assets[i].bytes, files.assets[i].hash, ASSET_HASH_SIZE);
    }

    older = peer;
    test_defer(forget_older, NULL);
    peer->mutes_login = true;
    peer_connect(peer);
    RUN_UNTIL(peer->rig, !peer->mutes_login && peer->client->connection.highest_counter >= 0)
    client_write(peer->client, MESSAGE_LOGIN, &login);
    RUN_UNTIL(peer->rig, peer->client->stage >= CLIENT_ONLINE)
    rig_run(peer->rig, REQUEST_SETTLES_MS);

    assert_int_equal(peer->client->stage, CLIENT_ONLINE);
    assert_false(peer->client->rules->expansion.is_present);
    return peer;
}

TEST(an_older_client_is_refused_from_every_room_but_a_classic_one_and_told_what_to_do)
{
    struct rig *rig = rig_new("");
    struct peer *owner;
    rig_gather(rig, &owner, 1);
    struct room_settings brawl = peer_preset(owner, PRESET_BRAWL);
    peer_change_settings(owner, brawl);
    struct peer *old = log_in_as_older(rig_add(rig, "old"));

    assert_int_equal(peer_join(old, "room"), REFUSAL_NEEDS_UPDATE);
    assert_contains(old->client->notice.text, "Update Hulldown, or come by SSH");
    assert_int_equal(peer_ask(old, MESSAGE_PLAY, &(struct play_request){PLAYLIST_TANKS}),
                     REFUSAL_NEEDS_UPDATE);
    assert_int_equal(peer_ask(old, MESSAGE_CREATE_ROOM, &(struct create_room){"own", brawl}),
                     REFUSAL_NEEDS_UPDATE);

    rig_start(rig, &owner, 1);
    assert_int_equal(peer_ask(old, MESSAGE_WATCH, &(struct watch){"room"}), REFUSAL_NEEDS_UPDATE);
    assert_int_not_equal(peer_ask(old, MESSAGE_WATCH, &(struct watch){""}), REFUSAL_NONE);
    assert_int_equal(old->client->location, AT_SHARD_SCREEN);
}

TEST(a_room_does_not_change_under_an_older_client)
{
    struct rig *rig = rig_new("");
    struct peer *owner;
    rig_gather(rig, &owner, 1);
    struct peer *old = log_in_as_older(rig_add(rig, "old"));
    assert_int_equal(peer_join(old, "room"), REFUSAL_NONE);

    struct room_settings duel = peer_preset(owner, PRESET_DUEL);
    assert_int_equal(peer_change_settings(owner, duel), REFUSAL_OLDER_CLIENT_HERE);
    peer_ask(old, MESSAGE_LEAVE_ROOM, NULL);
    assert_int_equal(peer_change_settings(owner, duel), REFUSAL_NONE);
}

TEST(a_classic_room_takes_no_new_rule_map_or_vehicle)
{
    struct rig *rig = rig_new("");
    struct peer *owner;
    rig_gather(rig, &owner, 1);
    struct room_settings land = owner->client->room.settings;
    land.theatre = THEATRE_LAND;
    land.teams = true;

    struct room_settings wrong[] = {land, land, land, land};
    wrong[0].mode = MODE_CONQUEST;
    wrong[1].latecomers = true;
    wrong[2].damage = 1;
    wrong[3].map = test_catalog()->rules.classic.maps;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(peer_change_settings(owner, wrong[i]), REFUSAL_BAD_SETTINGS);
    }

    assert_int_equal(peer_change_settings(owner, land), REFUSAL_NONE);
    peer_ask(owner, MESSAGE_CHOOSE_FACTION, &(struct choose_faction){0});
    peer_ask(owner, MESSAGE_CHOOSE_POINT, &(struct choose_point){0});
    struct choose_preset choice = {catalog_find_preset(&test_catalog()->rules, "granite-battle")};
    assert_int_equal(peer_ask(owner, MESSAGE_CHOOSE_PRESET, &choice), REFUSAL_NO_SUCH_CHOICE);
}

TEST(in_hunt_an_older_client_is_sent_no_new_message_even_after_an_upgrade)
{
    struct rig *rig = rig_new("quick_wait=1 freeze_time=0 room_size=2 rounds=1");
    struct peer *old = log_in_as_older(rig_add(rig, "old"));
    struct peer *new = rig_player(rig, "new");
    peer_ask(old, MESSAGE_QUICK_PLAY, NULL);
    peer_play(new, PLAYLIST_HUNT);
    rig_upgrade(rig, 50);
    assert_ptr_equal(peer_player(old)->room, peer_player(new)->room);

    peer_stir(old);
    peer_stir(new);
    rig_sink(old, new);
    RUN_UNTIL(rig, old->client->progress.rounds_saved == 1)
    rig_run(rig, REQUEST_SETTLES_MS);
    assert_int_equal(news_for_others,
                     4); /* the war at login and after the upgrade, the hit, and the ratings */
    assert_int_equal(news_for_older, 0);
}

TEST(one_who_returns_to_a_held_seat_with_an_older_client_is_sent_out_of_a_newer_room)
{
    struct rig *rig = rig_new("");
    struct peer *peer = rig_player(rig, "alice");
    peer_play(peer, PLAYLIST_TANKS);
    log_in_as_older(peer);
    assert_int_equal(peer->client->location, AT_SHARD_SCREEN);
    assert_int_equal(peer->client->notice.refusal, REFUSAL_NEEDS_UPDATE);
}

TEST(an_older_client_has_every_command_through_plain_lines_of_chat)
{
    struct rig *rig = rig_new("");
    struct peer *old = log_in_as_older(rig_add(rig, "old"));
    struct peer *bob = rig_player(rig, "bob");
    peers_befriend(bob, old);
    peer_type(bob, "/msg old hello");
    assert_contains(peer_chat(old), "bob: [private] hello");
    assert_contains(peer_type(old, "/r hi"), "old: [to bob] hi");

    peers_form_party((struct peer *[]){bob, old}, 2);
    assert_int_equal(peer_create(bob, "den"), REFUSAL_NONE);
    assert_int_equal(old->client->location, AT_LOBBY);

    peer_ask(bob, MESSAGE_LEAVE_ROOM, NULL);
    peer_play(bob, PLAYLIST_BRAWL);
    assert_contains(peer_chat(bob), "old can't follow you here");
    assert_contains(peer_chat(old), "come by SSH");
    assert_int_equal(old->client->location, AT_SHARD_SCREEN);
    assert_int_equal(news_for_older, 0);
}

TEST(an_older_client_reads_the_label_in_a_programs_name)
{
    struct rig *rig = rig_new("");
    struct peer *old = log_in_as_older(rig_add(rig, "old"));
    struct peer *hal = rig_add(rig, "hal");
    hal->config.kind = CLIENT_KIND_PROGRAM;
    assert_int_equal(peer_log_in(hal), REFUSAL_NONE);

    peer_say(hal, "ahoy");
    RUN_UNTIL(rig, strstr(peer_chat(old), "prog:hal: ahoy") != NULL)
    assert_int_equal(peer_create(old, "room"), REFUSAL_NONE);
    assert_int_equal(peer_join(hal, "room"), REFUSAL_NONE);
    assert_string_equal(old->client->room.members[1].name, "prog:hal");
}
