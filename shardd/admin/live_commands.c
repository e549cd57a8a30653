/* Commands about the running shard. */
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "proto/room_settings.h"
#include "shardd/admin/command.h"
#include "shardd/room.h"

static json_t *status(struct invocation *invocation)
{
    const struct shard *shard = invocation->shard;
    int connected = 0;
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        connected += player->session != NULL;
    }

    return json_pack("{ss si si si si si si si ss}", "version", HULLDOWN_VERSION, "pid",
                     (int)getpid(), "port", shard->settings.port, "players", connected,
                     "seats_held", shard->player_count - connected, "rooms", shard->room_count,
                     "matches_running", shard->match_count, "unsaved_rounds", shard->unsaved_rounds,
                     "database", store_is_stalled(shard->store) ? "not taking writes" : "ok");
}

static json_t *players(struct invocation *invocation)
{
    json_t *rows = json_array();
    const struct player *player;
    TAILQ_FOREACH (player, &invocation->shard->players, link) {
        if (player->session != NULL) {
            char address[ADDRESS_TEXT_SIZE];
            address_format(&player->address, address);
            json_array_insert_new(
                rows, 0,
                json_pack("{si ss ss? si ss}", "id", player->id, "name", player->name, "room",
                          player->room != NULL ? player->room->name : NULL, "ping_ms",
                          (int)player->session->connection.published_round_trip_ms, "address",
                          address));
        }
    }
    return rows;
}

static json_t *rooms(struct invocation *invocation)
{
    json_t *rows = json_array();
    const struct room *room;
    TAILQ_FOREACH (room, &invocation->shard->rooms, link) {
        const struct lobby *lobby = &room->lobby;
        const struct match *match = room_live_match(room);
        int people = lobby_count_people(lobby);
        if (!room->closed) {
            json_array_append_new(
                rows,
                json_pack("{si ss ss ss si si si}", "id", room->id, "name", room->name, "state",
                          match != NULL ? "running" : "lobby", "mode",
                          room_mode_name(lobby->settings.mode), "players", people, "bots",
                          match != NULL ? match_bot_count(match) : lobby->member_count - people,
                          "tick", match != NULL ? match_current_tick(match) : 0));
        }
    }
    return rows;
}

static void add_setting(json_t *object, const struct setting *setting,
                        const struct settings *settings)
{
    char text[SETTING_TEXT_SIZE];
    setting_format(setting, settings, text);

    json_t *value;
    switch (setting->type) {
    case SETTING_NUMBER:
        value = json_integer(setting_number(setting, settings));
        break;
    case SETTING_SWITCH:
        value = json_boolean(setting_number(setting, settings));
        break;
    default:
        value = json_string(text);
        break;
    }
    json_object_set_new(object, setting->key, value);
}

static json_t *get(struct invocation *invocation)
{
    const struct setting *wanted = NULL;
    if (invocation->argument_count > 0 &&
        (wanted = setting_find(&settings_table, invocation->arguments[0], &invocation->error)) ==
            NULL) {
        return NULL;
    }

    json_t *object = json_object();
    for (const struct setting *row = settings_table.rows;
         row < settings_table.rows + settings_table.count; row++) {
        if (wanted == NULL || row == wanted) {
            add_setting(object, row, &invocation->shard->settings);
        }
    }
    return object;
}

static json_t *set(struct invocation *invocation)
{
    const struct setting *setting =
        setting_find(&settings_table, invocation->arguments[0], &invocation->error);
    if (setting == NULL) {
        return NULL;
    }
    if (strcmp(setting->key, "port") == 0) {
        return COMMAND_FAIL(invocation, "the port can't change while it is open");
    }

    char value[2 * SETTING_TEXT_SIZE] = "";
    for (int i = 1; i < invocation->argument_count; i++) {
        TEXT_APPEND(value, "%s%s", i > 1 ? " " : "", invocation->arguments[i]);
    }
    if (!setting_parse(setting, &invocation->shard->settings, value, &invocation->error)) {
        return NULL;
    }

    log_info("admin set %s to %s", setting->key, value);
    return get(invocation);
}

const struct command command_status = {"status",   "",    "the shard's version and load", 0, 0,
                                       FROM_SHARD, status};
const struct command command_players = {"players",  "",     "the people who are online", 0, 0,
                                        FROM_SHARD, players};
const struct command command_rooms = {"rooms",    "",   "the rooms and their matches", 0, 0,
                                      FROM_SHARD, rooms};
const struct command command_get = {"get",      "[KEY]", "one setting, or all of them", 0, 1,
                                    FROM_SHARD, get};
const struct command command_set = {
    "set", "KEY VALUE",           "change a setting until the next reload or start",
    2,     MAX_COMMAND_WORDS - 1, FROM_SHARD,
    set};
