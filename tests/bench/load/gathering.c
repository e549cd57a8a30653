#include "tests/bench/load/gathering.h"

#include "base/text.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"

/* On land they go in crews of two, which makes the most vehicles, in two teams. */
static void fit_room(struct room_settings *settings, const struct plan *plan,
                     const struct ruleset *rules)
{
    bool on_land = plan->theatre == THEATRE_LAND;
    bool has_zones = mode_get(plan->mode)->has_zones;
    if (has_zones) {
        *settings = room_preset_settings(PRESET_CONQUEST, rules, settings);
    }

    settings->mode = plan->mode;
    settings->theatre = plan->theatre;
    settings->teams = on_land || has_zones;
    settings->size = MAX(on_land ? (plan->players + 1) / 2 : plan->players, 2);
    settings->large_ocean = !on_land && settings->size > rules->sea.spawn_points;
    for (int map = 0; on_land && map < offer_map_count(rules, settings) &&
                      rules->maps[settings->map].spawn_count < settings->size;
         map++) {
        settings->map = map;
    }
}

void gathering_find_room(struct load_client *load_client)
{
    const struct plan *plan = load_client->crowd->plan;
    struct client *client = load_client->link.client;
    const struct client *owner = load_client->owner->link.client;
    struct create_room request = {.settings = client->welcome.shard.room_defaults};
    TEXT_FORMAT(request.name, "%s-room%d", plan->prefix,
                (load_client->number - 1) / plan->players + 1);

    if (plan->playlist != PLAYLIST_NONE) {
        client_play(client, plan->playlist, load_client->crowd->now_ms);
        load_client->asked_for_room = true;
    } else if (load_client->owner == load_client) {
        fit_room(&request.settings, plan, client->rules);
        request.settings.rounds = 0;
        load_client->asked_for_room = client_request(client, MESSAGE_CREATE_ROOM, &request);
    } else if (owner != NULL && owner->location == AT_LOBBY && load_client->owner->seated &&
               !load_client->owner->asked_to_go) {
        load_client->asked_for_room = client_join_room(client, request.name, "");
    }
}

bool gathering_join_crew(struct load_client *load_client)
{
    struct client *client = load_client->link.client;
    const struct member_entry *own = client_own_member(client);
    int place = (int)(load_client - load_client->owner);
    const struct point_entry *point = &client->room.points[place / 2];
    if (own == NULL || own->point < 0) {
        if (!load_client->asked_for_point &&
            point->state == (place % 2 == 0 ? POINT_EMPTY : POINT_UNLOCKED)) {
            load_client->asked_for_point =
                client_request(client, MESSAGE_CHOOSE_POINT, &(struct choose_point){place / 2});
        }
        return false;
    }

    if (load_client->asked_for_point && point->state == POINT_LOCKED &&
        !load_client->asked_for_preset) {
        load_client->asked_for_preset =
            client_request(client, MESSAGE_CHOOSE_PRESET, &(struct choose_preset){point->preset});
    }
    return true;
}

void gathering_get_ready(struct load_client *load_client)
{
    struct client *client = load_client->link.client;
    int ready = 1;
    for (int i = 0; i < client->room.members_count; i++) {
        ready += client->room.members[i].ready;
    }

    if (load_client->owner != load_client) {
        load_client->asked_to_go =
            client_request(client, MESSAGE_SET_READY, &(struct set_ready){true});
    } else if (ready == load_client->crowd->plan->players) {
        load_client->asked_to_go =
            client_request(client, MESSAGE_START_MATCH, &(struct start_match){false});
    }
}
