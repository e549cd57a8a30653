#include "client/bot/room_verbs.h"

#include <string.h>

#include "base/macros.h"
#include "base/name.h"
#include "base/text.h"
#include "client/bot/choices.h"
#include "client/session/requests.h"
#include "client/session/social.h"
#include "client/session/war.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"

enum {
    USUAL_SKILL = 1 /* normal */
};

static bool ask(const struct call *call, const void *body, struct error *error)
{
    enum message_type request = call->verb->request;
    if (request >= MESSAGE_PLAY && !social_is_offered(call->client)) {
        return FAIL(error, "This shard is too old for that.");
    }
    return client_request(call->client, request, body) || FAIL(error, "The shard is out of reach.");
}

/* Leaves the index as it is if the value was left out. */
static bool choose(const struct call *call, int parameter, const struct choices *choices,
                   int *index, struct error *error)
{
    const json_t *value = call->values[parameter];
    return value == NULL || choices_find(choices, value, index, error);
}

/* The id is 0 if nobody was named. */
static bool choose_member(const struct call *call, int32_t *id, struct error *error)
{
    const struct room_view *room = &call->client->room;
    struct choices members = {"member"};
    for (int i = 0; i < room->members_count; i++) {
        const char *name = room->members[i].name;
        choices_add(&members, name, name_without_label(name));
    }

    int index = -1;
    bool is_found = choose(call, 0, &members, &index, error);
    *id = index >= 0 ? room->members[index].id : 0;
    return is_found;
}

bool verb_signal(const struct call *call, struct error *error)
{
    return ask(call, NULL, error);
}

bool verb_ready(const struct call *call, struct error *error)
{
    return ask(call, &(struct set_ready){call_agrees(call, 0)}, error);
}

bool verb_point(const struct call *call, struct error *error)
{
    return ask(call, &(struct choose_point){(int32_t)call_number(call, 0)}, error);
}

bool verb_faction(const struct call *call, struct error *error)
{
    const struct ruleset *rules = call->client->rules;
    struct choices factions = {"faction"};
    for (int i = 0; i < rules->faction_count; i++) {
        choices_add(&factions, rules->factions[i].id, rules->factions[i].name);
    }

    struct choose_faction request = {0};
    return choose(call, 0, &factions, &request.faction, error) && ask(call, &request, error);
}

bool verb_vehicle(const struct call *call, struct error *error)
{
    const struct ruleset *rules = call->client->rules;
    struct choices vehicles = {"vehicle"};
    for (int i = 0; i < rules->preset_count; i++) {
        choices_add(&vehicles, rules->presets[i].id, rules->presets[i].name);
    }

    struct choose_preset request = {0};
    return choose(call, 0, &vehicles, &request.preset, error) && ask(call, &request, error);
}

/* NULL for a player who has no vehicle. */
static const struct preset *find_own_preset(const struct client *client)
{
    if (client->location == AT_MATCH) {
        const struct prediction *prediction = &client->play->prediction;
        const struct vehicle *own = prediction_own_vehicle(prediction, NULL);
        return own != NULL ? arena_preset(&prediction->arena, own) : NULL;
    }

    const struct member_entry *own = client_own_member(client);
    int preset = own != NULL && own->point >= 0 ? client->room.points[own->point].preset : -1;
    return preset >= 0 && preset < client->rules->preset_count ? &client->rules->presets[preset]
                                                               : NULL;
}

bool verb_seat(const struct call *call, struct error *error)
{
    const struct preset *preset = find_own_preset(call->client);
    if (preset == NULL) {
        return FAIL(error, "You are in no vehicle.");
    }

    struct choices seats = {"seat"};
    for (int i = 0; i < preset->seat_count; i++) {
        choices_add(&seats, preset->seats[i].name, NULL);
    }

    int seat = 0;
    if (!choose(call, 0, &seats, &seat, error)) {
        return false;
    }

    /* A lobby would answer that someone has taken it. */
    bool is_own =
        call->client->location == AT_LOBBY && client_own_member(call->client)->seat == seat;
    if (!is_own) {
        client_change_seat(call->client, seat, call->now_ms);
    }
    return true;
}

bool verb_answer_swap(const struct call *call, struct error *error)
{
    const struct member_entry *asker = client_seat_asker(call->client);
    if (asker == NULL) {
        return FAIL(error, "Nobody is asking for your seat.");
    }
    return ask(call, &(struct answer_swap){asker->id, call_agrees(call, 0)}, error);
}

bool verb_climb_in(const struct call *call, struct error *error)
{
    struct climb_in request;
    return choose_member(call, &request.member, error) && ask(call, &request, error);
}

static bool parse_setting(const struct call *call, const struct setting *row,
                          struct room_settings *settings, struct error *error)
{
    const struct ruleset *rules = call->client->rules;
    const json_t *value = call->values[1];
    if (strcmp(row->key, "map") == 0 && !json_is_boolean(value)) {
        struct choices maps = {"map"};
        for (int i = 0; i < offer_map_count(rules, settings); i++) {
            choices_add(&maps, rules->maps[i].id, rules->maps[i].name);
        }
        return choices_find(&maps, value, &settings->map, error);
    }

    char text[SETTING_TEXT_SIZE];
    if (json_is_boolean(value)) {
        TEXT_COPY(text, json_is_true(value) ? "true" : "false");
    } else if (json_is_number(value)) {
        TEXT_FORMAT(text, "%.0f", json_number_value(value));
    } else {
        TEXT_COPY(text, json_string_value(value));
    }
    return setting_parse(row, settings, text, error);
}

bool verb_set(const struct call *call, struct error *error)
{
    const struct client *client = call->client;
    struct change_settings request = {client->room.settings};
    const struct setting *row = setting_find(&room_settings_table, call_text(call, 0), error);
    if (row == NULL || !parse_setting(call, row, &request.settings, error)) {
        return false;
    }
    if (!room_is_classic(&request.settings) && !client_has_expansion(client)) {
        return FAIL(error, "This shard has only classic rooms.");
    }

    room_preset_follow_change(&request.settings, row, client->rules,
                              &client->welcome.shard.room_defaults, client->room.members_count);
    return ask(call, &request, error);
}

/* An empty one, on the other team if there is one there. */
static int find_opponent_point(const struct client *client)
{
    const struct room_view *room = &client->room;
    const struct member_entry *own = client_own_member(client);
    int own_side =
        options_side_of_point(room->settings.teams, own != NULL ? MAX(own->point, 0) : 0);

    int fallback = 0;
    for (int point = room->points_count - 1; point >= 0; point--) {
        fallback = room->points[point].state == POINT_EMPTY ? point : fallback;
    }
    for (int point = 0; point < room->points_count; point++) {
        if (room->points[point].state == POINT_EMPTY &&
            options_side_of_point(room->settings.teams, point) != own_side) {
            return point;
        }
    }
    return fallback;
}

bool verb_add_bot(const struct call *call, struct error *error)
{
    struct choices skills = {"skill"};
    for (int i = 0; i < BOT_SKILLS; i++) {
        choices_add(&skills, room_skill_name(i), NULL);
    }

    struct add_bot request = {USUAL_SKILL, call->values[1] != NULL
                                               ? (int32_t)call_number(call, 1)
                                               : find_opponent_point(call->client)};
    return choose(call, 0, &skills, &request.skill, error) && ask(call, &request, error);
}

bool verb_remove(const struct call *call, struct error *error)
{
    struct remove_member request;
    return choose_member(call, &request.member, error) && ask(call, &request, error);
}

bool verb_hand_over(const struct call *call, struct error *error)
{
    struct hand_over request;
    return choose_member(call, &request.member, error) && ask(call, &request, error);
}

bool verb_password(const struct call *call, struct error *error)
{
    struct set_password request;
    TEXT_COPY(request.password, call_text(call, 0));
    return ask(call, &request, error);
}

bool verb_start(const struct call *call, struct error *error)
{
    return ask(call, &(struct start_match){json_is_true(call->values[0])}, error);
}

bool verb_pause(const struct call *call, struct error *error)
{
    return ask(call, &(struct set_paused){call_agrees(call, 0)}, error);
}

bool verb_say(const struct call *call, struct error *error)
{
    static const enum chat_channel offered[] = {CHAT_ROOM, CHAT_TEAM, CHAT_CREW, CHAT_PARTY};
    struct choices channels = {"channel"};
    for (int i = 0; i < COUNT_OF(offered); i++) {
        choices_add(&channels, chat_channel_name(offered[i]), NULL);
    }

    int index = 0;
    if (!choose(call, 1, &channels, &index, error)) {
        return false;
    }
    struct say request = {.channel = offered[index]};
    TEXT_COPY(request.text, call_text(call, 0));
    return ask(call, &request, error);
}

bool verb_unsay(const struct call *call, struct error *error)
{
    const json_t *id = call->values[0];
    struct unsay request = {json_is_integer(id) ? json_integer_value(id)
                                                : (int64_t)json_real_value(id)};
    return ask(call, &request, error);
}

bool verb_callout(const struct call *call, struct error *error)
{
    const struct ruleset *rules = call->client->rules;
    struct choices callouts = {"callout"};
    for (int i = 0; i < rules->callout_count; i++) {
        choices_add(&callouts, rules->callouts[i].text, NULL);
    }

    struct call_out request = {0};
    return choose(call, 0, &callouts, &request.callout, error) && ask(call, &request, error);
}

bool verb_join(const struct call *call, struct error *error)
{
    struct create_room request = {.settings = call->client->welcome.shard.room_defaults,
                                  .or_join = true};
    TEXT_COPY(request.name, call_text(call, 0));
    TEXT_COPY(request.password, call_text(call, 1));
    return ask(call, &request, error);
}

bool verb_play(const struct call *call, struct error *error)
{
    struct choices playlists = {"playlist"};
    for (int i = PLAYLIST_HUNT; i < PLAYLIST_COUNT && client_offers(call->client, i); i++) {
        choices_add(&playlists, playlist_get(i)->name, NULL);
    }

    int index = 0;
    if (!choose(call, 0, &playlists, &index, error)) {
        return false;
    }
    client_play(call->client, PLAYLIST_HUNT + index, call->now_ms);
    return true;
}

bool verb_war(const struct call *call, struct error *error)
{
    const struct war_view *war = &call->client->war.view;
    struct choices regions = {"region"};
    for (int i = 0; i < war->regions_count; i++) {
        choices_add(&regions, war->regions[i].name, NULL);
    }

    int region = NO_REGION;
    int side = call->values[1] != NULL ? (int)call_number(call, 1) : SUGGESTED_SIDE;
    return choose(call, 0, &regions, &region, error) &&
           ask(call, &(struct join_war){region + 1, side + 1}, error);
}
