#include "client/bot/room_line.h"

#include <string.h>

#include "client/bot/measure.h"
#include "client/session/requests.h"
#include "client/session/war.h"
#include "room/settings/room_settings.h"

/* In the form that the verb `set` takes. */
static json_t *describe_setting(const struct client *client, const struct setting *row)
{
    int32_t number = setting_number(row, &client->room.settings);
    if (strcmp(row->key, "map") == 0 && number < client->rules->map_count) {
        return json_string(client->rules->maps[number].id);
    }
    if (row->type == SETTING_SWITCH) {
        return json_boolean(number);
    }
    if (row->type != SETTING_CHOICE || number > row->high) {
        return json_integer(number);
    }

    char text[SETTING_TEXT_SIZE];
    setting_format(row, &client->room.settings, text);
    return json_string(text);
}

static json_t *describe_settings(const struct client *client)
{
    json_t *settings = json_object();
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        json_object_set_new(settings, row->key, describe_setting(client, row));
    }
    return settings;
}

/* NULL if there is no such member. */
static const char *name_of(const struct room_view *room, int32_t id)
{
    for (int i = 0; i < room->members_count && id != 0; i++) {
        if (room->members[i].id == id) {
            return room->members[i].name;
        }
    }
    return NULL;
}

/* NULL until the point has one. */
static const struct preset *preset_at(const struct client *client, int point)
{
    if (point < 0 || point >= client->room.points_count) {
        return NULL;
    }
    const struct point_entry *entry = &client->room.points[point];
    bool is_chosen = entry->state > POINT_LOCKED && entry->preset < client->rules->preset_count;
    return is_chosen ? &client->rules->presets[entry->preset] : NULL;
}

static json_t *describe_member(const struct client *client, const struct member_entry *member)
{
    const struct ruleset *rules = client->rules;
    const struct preset *preset = preset_at(client, member->point);
    bool has_faction = member->faction >= 0 && member->faction < rules->faction_count;

    /* clang-format off */
    return json_pack("{ss sb sb ss? sb so ss? ss? ss?}",
        "name", member->name,
        "bot", member->bot,
        "program", member->program,
        "skill", member->bot ? room_skill_name(member->skill) : NULL,
        "ready", member->ready,
        "point", measure_index(member->point),
        "seat", preset != NULL ? preset->seats[member->seat].name : NULL,
        "faction", has_faction ? rules->factions[member->faction].id : NULL,
        "asks", name_of(&client->room, member->asks));
    /* clang-format on */
}

static json_t *describe_points(const struct client *client)
{
    static const char *const states[POINT_STATE_COUNT] = {[POINT_EMPTY] = "empty",
                                                          [POINT_LOCKED] = "choosing",
                                                          [POINT_UNLOCKED] = "open",
                                                          [POINT_FULL] = "full"};
    const struct room_view *room = &client->room;
    json_t *points = json_array();
    for (int i = 0; i < room->points_count; i++) {
        int state = room->points[i].state;
        const struct preset *preset = preset_at(client, i);
        json_array_append_new(points,
                              json_pack("{ss si ss?}", "state",
                                        state < POINT_STATE_COUNT ? states[state] : "unknown",
                                        "side", options_side_of_point(room->settings.teams, i),
                                        "vehicle", preset != NULL ? preset->id : NULL));
    }
    return points;
}

json_t *room_line(const struct client *client)
{
    const struct room_view *room = &client->room;
    const struct member_entry *own = client_own_member(client);
    int region = war_room_region(client);

    json_t *members = json_array();
    for (int i = 0; i < room->members_count; i++) {
        json_array_append_new(members, describe_member(client, &room->members[i]));
    }

    /* clang-format off */
    return json_pack("{ss ss ss ss? sb sb sb sb ss? ss? so so so}",
        "type", "room",
        "name", room->name,
        "you", own != NULL ? own->name : client->welcome.record.name,
        "owner", name_of(room, room->owner),
        "running", room->running,
        "starting", room->starts_in_ms > 0,
        "paused", room->paused,
        "has_password", room->has_password,
        "playlist", playlist_get(room->playlist)->name,
        "region", region != NO_REGION ? client->war.view.regions[region].name : NULL,
        "settings", describe_settings(client),
        "members", members,
        "points", describe_points(client));
    /* clang-format on */
}
