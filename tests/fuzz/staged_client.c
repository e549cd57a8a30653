#include "tests/fuzz/staged_client.h"

#include "client/session/messages.h"
#include "room/settings/game_options.h"
#include "tests/support/battle.h"

enum {
    VEHICLES = 3
};

static void begin_match(struct client *client, unsigned start, struct room_settings settings)
{
    struct message message = {
        MESSAGE_MATCH_BEGIN,
        .match_begin = {.vehicle_count = VEHICLES,
                        .settings = settings,
                        .sim_version = SIM_VERSION + ((start & INTERPOLATES) != 0)}};
    client_take_message(client, &message, 0);

    const char *preset = start & ON_LAND ? "granite-3-heavy" : "submarine";
    if (start & IN_CONQUEST) {
        preset = start & ON_LAND ? "granite-battle" : "attack-submarine";
    }

    struct battle *battle =
        battle_of_crews(game_options_from(&settings, VEHICLES), 1,
                        (const char *[]){preset, preset, preset}, (int[]){2, 1, 1});
    if ((start & ON_LAND) == 0) {
        battle_fire(battle, 0, FORE, HOMING_TORPEDO);
        battle_fire(battle, 0, AFT, HOMING_MINE);
    }

    uint8_t bytes[MAX_PAYLOAD];
    struct snapshot_stream stream;
    snapshot_stream_init(&stream);
    size_t size = snapshot_write(&stream, 1, battle->world, &(struct receipt){.has_clock = true},
                                 NULL, bytes);
    snapshot_stream_destroy(&stream);
    assert_true(
        prediction_take_snapshot(&client->play->prediction, &(struct payload){bytes, size, 1}, 0));
}

struct client *staged_client_new(struct library *library, unsigned start)
{
    struct client *client =
        client_new(&(struct client_config){.library = library, .fetching = FETCH_TO_MEMORY}, 0);
    static struct message message;
    message = (struct message){MESSAGE_WELCOME, .welcome = {.assets_count = library->files.count,
                                                            .revision = REVISION_NEWEST}};
    for (int i = 0; i < library->files.count; i++) {
        memcpy(message.welcome.assets[i].bytes, library->files.assets[i].hash, ASSET_HASH_SIZE);
    }

    client->stage = CLIENT_LOGGING_IN;
    client_set_fetch(client, (start & FETCHES) != 0 ? ASSET_FETCH_RUNNING : ASSET_FETCH_IDLE);
    message.welcome.assets[0].bytes[0] ^= client->fetch.state == ASSET_FETCH_RUNNING;
    client_take_message(client, &message, 0);

    struct room_settings settings = {
        .size = VEHICLES, .time_per_round = 60, .theatre = (start & ON_LAND) != 0};
    if (start & IN_CONQUEST) {
        settings.preset = PRESET_CONQUEST;
        settings.mode = MODE_CONQUEST;
        settings.teams = true;
    }
    if (start & IN_ROOM) {
        message = (struct message){
            MESSAGE_ROOM, .room_view = {.id = 1, .settings = settings, .members_count = 1}};
        client_take_message(client, &message, 0);
    }
    if ((start & IN_MATCH) && client->fetch.state != ASSET_FETCH_RUNNING) {
        begin_match(client, start, settings);
    }
    return client;
}
