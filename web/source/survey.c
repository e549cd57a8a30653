#include "web/source/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/macros.h"
#include "base/memory.h"
#include "room/settings/playlist.h"
#include "room/sim/mode.h"

struct survey *survey_new(void)
{
    struct survey *survey = memory_new(1, sizeof *survey);
    survey->status = json_pack("{ss}", "state", "down");
    survey->rooms = json_array();
    survey->people = json_array();
    return survey;
}

void survey_free(struct survey *survey)
{
    if (survey != NULL) {
        json_decref(survey->status);
        json_decref(survey->rooms);
        json_decref(survey->people);
        free(survey);
    }
}

static json_t *number_or_null(bool is_known, int32_t number)
{
    return is_known ? json_integer(number) : json_null();
}

static json_t *pack_room(const struct room_census *room)
{
    const struct room_listing *listing = &room->listing;
    json_t *row =
        json_pack("{so ss ss ss si so so ss ss? sb so}", "id",
                  number_or_null(!room->is_elsewhere, listing->id), "name", listing->name, "state",
                  listing->running ? "running" : "lobby", "mode", mode_name(listing->mode),
                  "players", room->people, "bots", number_or_null(!room->is_elsewhere, room->bots),
                  "tick", number_or_null(!room->is_elsewhere, room->tick), "theatre",
                  room_theatre_name(listing->theatre), "playlist",
                  playlist_get(listing->playlist)->name, "standing", listing->is_standing, "region",
                  number_or_null(listing->region != 0, listing->region - 1));

    json_object_update_new(
        row, json_pack("{si si sb sb sb so}", "seats", listing->seats, "spectators",
                       listing->spectators, "locked", listing->has_password || listing->has_roster,
                       "watchable", room->is_watchable, "joinable", listing->admits, "starts_in",
                       number_or_null(listing->starts_in_s > 0, listing->starts_in_s)));
    return row;
}

void survey_add_census(struct survey *survey, const struct census *census)
{
    survey->is_private = census->is_private;
    json_object_update_new(survey->status,
                           json_pack("{ss ss si si si si sb}", "version", census->version, "state",
                                     census->state, "players", census->players, "seats_held",
                                     census->seats_held, "rooms", census->room_count,
                                     "matches_running", census->matches_running, "overloaded",
                                     census->is_overloaded));

    for (int i = 0; i < census->rooms_count; i++) {
        const struct room_listing *listing = &census->rooms[i].listing;

        /* A room is usually named after its owner. */
        if (strcmp(listing->owner, HIDDEN_OWNER) != 0) {
            json_array_append_new(survey->rooms, pack_room(&census->rooms[i]));
        }
        if (listing->region != 0) {
            struct side_pair *fighters = &survey->fighters[listing->region - 1];
            fighters->first += MIN(listing->fighters.first, MAX_ROOM_MEMBERS);
            fighters->second += MIN(listing->fighters.second, MAX_ROOM_MEMBERS);
        }
    }
}

static bool lists_room(const struct survey *survey, const char *name)
{
    for (size_t i = 0; i < json_array_size(survey->rooms); i++) {
        if (strcmp(json_get_text(json_array_get(survey->rooms, i), "name"), name) == 0) {
            return true;
        }
    }
    return false;
}

void survey_add_people(struct survey *survey, const struct people *people)
{
    static const char *const doings[WHEREABOUTS_COUNT] = {[WHERE_SHARD_SCREEN] = "browsing",
                                                          [WHERE_LOBBY] = "waiting",
                                                          [WHERE_MATCH] = "playing",
                                                          [WHERE_WATCHING] = "watching"};

    json_object_set_new(survey->status, "online", json_integer(people->online_total));
    for (int i = 0; i < people->rows_count; i++) {
        const struct person_listing *person = &people->rows[i];
        if (person->whereabouts < WHEREABOUTS_COUNT && doings[person->whereabouts] != NULL) {
            json_array_append_new(
                survey->people,
                json_pack("{ss sb ss ss?}", "name", person->name, "program", person->program,
                          "doing", doings[person->whereabouts], "room",
                          lists_room(survey, person->room) ? person->room : NULL));
        }
    }
}
