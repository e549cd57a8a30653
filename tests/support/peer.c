#include "tests/support/peer.h"

#include "base/memory.h"
#include "room/settings/room_preset.h"
#include "room/sim/arena/random.h"

struct peer *rig_add(struct rig *rig, const char *name)
{
    struct peer *peer = memory_new(1, sizeof *peer);
    assert_true(rig->peer_count < RIG_MAX_PEERS);
    rig->peers[rig->peer_count++] = peer;
    peer->rig = rig;
    peer->address = (struct address){.ip = {[10] = 0xFF, 0xFF, 192, 0, 2, (uint8_t)rig->peer_count},
                                     .port = (uint16_t)(1000 + rig->peer_count)};
    peer->config = (struct client_config){
        .key = key_generate(), .addresses = {{rig_shard_address}, 1}, .library = &rig->library};
    snprintf(peer->config.name, sizeof peer->config.name, "%s", name);
    link_simulator_init(&peer->up, &(struct link_faults){0}, &rig->now_ms,
                        random_next(&rig->random));
    link_simulator_init(&peer->down, &(struct link_faults){0}, &rig->now_ms,
                        random_next(&rig->random));
    return peer;
}

void peer_connect(struct peer *peer)
{
    client_free(peer->client);
    peer->address.port += RIG_MAX_PEERS;
    peer->config.resolve = address_resolve;
    peer->client = client_new(&peer->config, peer->rig->now_ms);
}

enum refusal peer_log_in(struct peer *peer)
{
    peer_connect(peer);
    RUN_UNTIL(peer->rig, peer->client->stage >= CLIENT_ONLINE)
    rig_run(peer->rig, 2);
    return peer->client->farewell;
}

void peer_quit(struct peer *peer)
{
    client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
    rig_run(peer->rig, REQUEST_SETTLES_MS);
}

void peer_set_faults(struct peer *peer, const char *faults)
{
    struct error error;
    assert_true(link_faults_parse(&peer->up.faults, faults, &error));
    peer->down.faults = peer->up.faults;
}

struct peer *rig_player(struct rig *rig, const char *name)
{
    struct peer *peer = rig_add(rig, name);
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    return peer;
}

static enum refusal outcome(struct peer *peer)
{
    int notices = peer->client->notice.count;
    rig_run(peer->rig, REQUEST_SETTLES_MS);
    return peer->client->notice.count > notices ? peer->client->notice.refusal : REFUSAL_NONE;
}

enum refusal peer_ask(struct peer *peer, enum message_type type, const void *body)
{
    assert_true(client_request(peer->client, type, body));
    return outcome(peer);
}

enum refusal peer_create(struct peer *peer, const char *room)
{
    assert_true(client_open_room(peer->client, room, false));
    return outcome(peer);
}

enum refusal peer_join(struct peer *peer, const char *room)
{
    assert_true(client_join_room(peer->client, room, ""));
    return outcome(peer);
}

enum refusal peer_say(struct peer *peer, const char *text)
{
    assert_true(client_say(peer->client, CHAT_ROOM, text));
    return outcome(peer);
}

void peer_order(struct peer *peer, enum order_kind kind, int value)
{
    assert_true(prediction_order(&peer->client->play->prediction, kind, value, peer->rig->now_ms));
}

void peer_stir(struct peer *peer)
{
    const struct prediction *prediction = &peer->client->play->prediction;
    RUN_UNTIL(peer->rig, prediction->confirmed->phase != PHASE_FREEZE)
    peer_order(peer, ORDER_SELECT, -1);
    rig_run(peer->rig, 1);
}

static bool has_begun(const struct client *client)
{
    return client->location == AT_MATCH && prediction_has_begun(&client->play->prediction);
}

void peer_play(struct peer *peer, enum playlist playlist)
{
    client_play(peer->client, playlist, peer->rig->now_ms);
    RUN_UNTIL(peer->rig, has_begun(peer->client))
}

struct room_settings peer_preset(const struct peer *peer, enum room_preset preset)
{
    return room_preset_settings(preset, peer->client->rules,
                                &peer->client->welcome.shard.room_defaults);
}

enum refusal peer_change_settings(struct peer *owner, struct room_settings settings)
{
    return peer_ask(owner, MESSAGE_CHANGE_SETTINGS, &(struct change_settings){settings});
}

void peer_take_point(struct peer *peer, int point)
{
    assert_int_equal(peer_ask(peer, MESSAGE_CHOOSE_POINT, &(struct choose_point){point}),
                     REFUSAL_NONE);

    const struct point_entry *entry = &peer->client->room.points[point];
    if (entry->state == POINT_LOCKED) {
        peer_ask(peer, MESSAGE_CHOOSE_PRESET, &(struct choose_preset){entry->preset});
    }
}

void rig_gather(struct rig *rig, struct peer **peers, int count)
{
    for (int i = 0; i < count; i++) {
        char name[16];
        TEXT_FORMAT(name, "p%d", i);
        peers[i] = rig_player(rig, name);
        assert_int_equal(i == 0 ? peer_create(peers[i], "room") : peer_join(peers[i], "room"),
                         REFUSAL_NONE);
    }
}

void rig_start(struct rig *rig, struct peer **peers, int count)
{
    for (int i = 1; i < count; i++) {
        client_request(peers[i]->client, MESSAGE_SET_READY, &(struct set_ready){true});
    }
    rig_run(rig, REQUEST_SETTLES_MS);
    client_request(peers[0]->client, MESSAGE_START_MATCH, &(struct start_match){true});

    for (int i = 0; i < count; i++) {
        RUN_UNTIL(rig, has_begun(peers[i]->client))
        peer_stir(peers[i]);
    }
}

struct player *peer_player(const struct peer *peer)
{
    struct name name;
    assert_true(name_parse(&name, peer->config.name));
    return players_find(&peer->rig->shard->players, name.folded);
}

struct world *peer_true_world(const struct peer *peer)
{
    return match_world(peer_player(peer)->room->match);
}

struct vehicle *peer_true_vehicle(const struct peer *peer)
{
    struct world *world = peer_true_world(peer);
    int vehicle = 0;
    int seat;
    assert_true(world_find_seat(world, peer->client->play->prediction.player, &vehicle, &seat));
    return &world->vehicles[vehicle];
}

void rig_mine(struct peer *killer, struct peer *victim)
{
    struct world *world = peer_true_world(killer);
    world_shots(world)[world->shot_count++] = (struct shot){
        .at = peer_true_vehicle(victim)->motion.at,
        .serial = ++world->next_serial,
        .weapon = catalog_find_weapon(&test_catalog()->rules, "mine"),
        .owner = (vehicle_index)(peer_true_vehicle(killer) - world->vehicles),
        .quarry = NOBODY,
        .armed = true,
    };
}

void rig_sink(struct peer *killer, struct peer *victim)
{
    int losses = killer->client->play->loss_count;
    rig_mine(killer, victim);
    RUN_UNTIL(killer->rig, killer->client->play->loss_count > losses)
}
