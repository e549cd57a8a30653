#include "web/pages/home_page.h"

#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "web/pages/page.h"
#include "web/pages/war_model.h"
#include "web/source/public.h"

enum {
    PEOPLE_SHOWN = 24,
    ROOMS_SHOWN = 8,
    SCHEDULED_SHOWN = 4,
    MATCHES_SHOWN = 6,
    LEADERS_SHOWN = 6,
    SSH_PORT = 22,
};

/* Higher comes first, and 0 is left out. */
typedef int64_t room_interest(const json_t *room);

static int64_t how_busy(const json_t *room)
{
    int64_t people = json_get_number(room, "players") + json_get_number(room, "spectators");
    bool is_idle_fixture =
        json_get_flag(room, "standing") && json_get_number(room, "starts_in") == 0;
    return 2 * people + (is_idle_fixture ? 1 : 0);
}

static int64_t how_soon(const json_t *room)
{
    int64_t seconds = json_get_number(room, "starts_in");
    return seconds > 0 ? INT64_MAX - seconds : 0;
}

static json_t *describe_room(const struct campaign *campaign, json_t *room)
{
    json_t *copy = json_copy(room);
    const json_t *region = json_object_get(room, "region");
    int index = json_is_integer(region) ? (int)json_integer_value(region) : NO_REGION;
    json_object_set_new(
        copy, "region",
        json_string(campaign_has_region(campaign, index) ? campaign->regions[index].name : ""));

    if (json_get_number(room, "starts_in") > 0) {
        /* A survey is a moment old, so this rounds to the minute that was meant. */
        int64_t starts_s = clock_wall_s() + json_get_number(room, "starts_in") + S_PER_MINUTE / 2;
        char starts[CLOCK_TEXT_SIZE];
        clock_format(starts_s - starts_s % S_PER_MINUTE, starts);
        json_object_set_new(copy, "starts", json_string(starts));
    }
    return copy;
}

static json_t *pick_rooms(const struct campaign *campaign, const json_t *rooms,
                          room_interest *interest_of, size_t most)
{
    json_t *best = json_array();
    int64_t least = 0; /* that a room must exceed */

    size_t index;
    json_t *room;
    json_array_foreach (rooms, index, room) {
        int64_t interest = interest_of(room);
        if (interest <= least) {
            continue;
        }

        size_t place = json_array_size(best);
        while (place > 0 && interest_of(json_array_get(best, place - 1)) < interest) {
            place--;
        }
        json_array_insert(best, place, room);
        json_array_remove(best, most);
        if (json_array_size(best) == most) {
            least = interest_of(json_array_get(best, most - 1));
        }
    }

    json_array_foreach (best, index, room) {
        json_array_set_new(best, index, describe_room(campaign, room));
    }
    return best;
}

static json_t *describe_live(const struct campaign *campaign, const struct survey *survey)
{
    json_t *people = json_array();
    for (size_t i = 0; i < MIN(json_array_size(survey->people), PEOPLE_SHOWN); i++) {
        json_array_append(people, json_array_get(survey->people, i));
    }
    return json_pack("{sO so so so}", "status", survey->status, "people", people, "rooms",
                     pick_rooms(campaign, survey->rooms, how_busy, ROOMS_SHOWN), "scheduled",
                     pick_rooms(campaign, survey->rooms, how_soon, SCHEDULED_SHOWN));
}

/* A port is 0 where it is the program's default, and so needn't be typed. */
static json_t *describe_ways_in(const struct site *site, const struct http_request *request)
{
    const struct shard_facts *facts = &site->archive.facts;
    char host[HOST_SIZE];
    int port = facts->port;
    int web_port;
    struct error error;
    bool has_host = facts->public_address[0] != '\0'
                        ? address_split(facts->public_address, host, &port, &error)
                        : address_split(request->host, host, &web_port, &error);
    if (!has_host || host[0] == '\0') {
        return NULL;
    }
    return json_pack("{ss sb sb si si}", "host", host, "is_ipv6", strchr(host, ':') != NULL,
                     "has_ssh", site->ssh_port != 0, "ssh_port",
                     site->ssh_port != SSH_PORT ? site->ssh_port : 0, "port",
                     port != DEFAULT_SHARD_PORT ? port : 0);
}

void home_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    struct archive *archive = &site->archive;
    const struct survey *survey = live_survey(site->live);
    json_t *live = survey->is_up ? describe_live(&archive->catalog->campaign, survey) : NULL;
    json_t *leaders = public_top(archive, (struct top_query){LEADERS_SHOWN, TOP_RATING});

    page_render(site, reply, "home.html",
                json_pack("{s[ss] ss so? so? so? so so}", "styles", "home.css", "map.css", "motd",
                          archive->facts.motd, "live", live, "join",
                          describe_ways_in(site, request), "war", war_model(site, survey),
                          "leaders", leaders, "matches",
                          public_latest_matches(archive, MATCHES_SHOWN)));
}
