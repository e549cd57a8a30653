#include "shardd/admin/room_commands.h"

#include "base/clock.h"
#include "base/text.h"
#include "room/sim/mode.h"
#include "shardd/admin/invocation/authority.h"
#include "shardd/rooms/members.h"
#include "shardd/shard/departure.h"

#include <string.h>

static json_t *players(struct invocation *invocation)
{
    json_t *rows = json_array();
    const struct player *player;
    TAILQ_FOREACH_REVERSE(player, &invocation->shard->players.all, player_list, links.all)
    {
        if (player->session != NULL) {
            char address[ADDRESS_TEXT_SIZE];
            address_format(&player->address, address);
            json_array_append_new(
                rows,
                json_pack("{si ss ss? si ss sb}", "id", player->id, "name", player->name, "room",
                          player->location == LOCATION_ROOM ? player->room->name : NULL, "ping_ms",
                          (int)player->session->connection.published_round_trip_ms, "address",
                          address, "program", player->is_program));
        }
    }
    return rows;
}

static json_t *describe_room(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    const struct match *match = room_live_match(room);
    int people = lobby_count_people(lobby);
    return json_pack("{si ss ss ss si si si ss ss?}", "id", room->id, "name", room->name, "state",
                     match != NULL ? "running" : "lobby", "mode", mode_name(lobby->settings.mode),
                     "players", people, "bots", room_count_bots(room), "tick",
                     match != NULL ? match_current_tick(match) : 0, "theatre",
                     room_theatre_name(lobby->settings.theatre), "playlist",
                     playlist_get(lobby->playlist)->name);
}

static json_t *describe_purpose(const struct room *room, const struct charter *charter)
{
    const struct campaign *campaign = &room->catalog->campaign;
    int region =
        charter != NULL ? campaign_find_region(campaign, charter->rules.region) : NO_REGION;
    region = stake_is_set(&room->stake) ? room->stake.region : region;

    char starts[CLOCK_TEXT_SIZE];
    int64_t starts_s = charter != NULL ? charter->timetable.starts_s : 0;
    clock_format(starts_s, starts);
    bool has_roster = charter != NULL && charter->roster.is_set;
    return json_pack("{sb ss? so? ss?}", "standing", charter != NULL, "region",
                     region != NO_REGION ? campaign->regions[region].name : NULL, "roster",
                     has_roster ? json_integer(charter->roster.count) : NULL, "starts",
                     starts_s != 0 ? starts : NULL);
}

static json_t *rooms(struct invocation *invocation)
{
    const struct rooms *all = &invocation->shard->rooms;
    json_t *rows = json_array();
    size_t standing_count = 0;
    const struct room *room;
    TAILQ_FOREACH (room, &all->all, links.all) {
        if (!room->closed) {
            const struct charter *charter = rooms_charter_of(all, room);
            json_t *row = describe_room(room);
            json_object_update_new(row, describe_purpose(room, charter));
            json_array_insert_new(rows, charter != NULL ? standing_count++ : json_array_size(rows),
                                  row);
        }
    }
    return rows;
}

/* A name may be all digits, and then it wins over an id. Sets how many words named them. */
static struct player *find_player(struct invocation *invocation, int *word_count)
{
    const char *wanted = invocation->arguments[0];
    const struct reading *reading;
    subject_read(&invocation->subject, &invocation->shard->players, wanted, invocation->arguments,
                 invocation->argument_count);
    if (!subject_choose(&invocation->subject, &reading, &invocation->error)) {
        return NULL;
    }
    if (reading != NULL) {
        *word_count = reading->word_count;
        return players_find(&invocation->shard->players, reading->name.folded);
    }

    int64_t id;
    struct player *player = NULL;
    if (text_to_int(wanted, 1, INT32_MAX, &id)) {
        for (player = TAILQ_FIRST(&invocation->shard->players.all);
             player != NULL && player->id != id;) {
            player = TAILQ_NEXT(player, links.all);
        }
    }
    *word_count = 1;
    error_set(&invocation->error, "nobody online has the name or id '%s'", wanted);
    return player;
}

static json_t *kick(struct invocation *invocation)
{
    int word_count;
    struct player *player = find_player(invocation, &word_count);
    if (player == NULL || !authority_check_player(invocation, player)) {
        return NULL;
    }

    invocation->about = player->account;
    if (player->room != NULL) {
        door_add_bar(&player->room->door, door_bar_for(player), invocation->shard->context.now_ms);
    }

    char reason[REASON_SIZE];
    struct goodbye goodbye = {.refusal = REFUSAL_KICKED};
    command_join(invocation, word_count, reason, sizeof reason);
    TEXT_FORMAT(goodbye.text, "%s%s%s", refusal_text(REFUSAL_KICKED),
                reason[0] != '\0' ? " Reason: " : "", reason);

    json_t *done = command_done("Kicked %s.", player->name);
    departure_expel_with(invocation->shard, player, &goodbye);
    return done;
}

static json_t *say(struct invocation *invocation)
{
    char text[COMMAND_LINE_SIZE];
    command_join(invocation, 0, text, sizeof text);
    if (strlen(text) >= CHAT_SIZE) {
        return COMMAND_FAIL(invocation, "a line of chat has at most %d bytes", CHAT_SIZE - 1);
    }

    talk_announce(&invocation->shard->talk, text);
    return command_done("Said to %d players.",
                        players_count_connected(&invocation->shard->players));
}

static struct room *find_room(struct invocation *invocation)
{
    char wanted[NAME_SIZE];
    int64_t id;
    command_join(invocation, 0, wanted, sizeof wanted);
    struct room *room = rooms_find(&invocation->shard->rooms, wanted);

    if (room == NULL && text_to_int(wanted, 1, INT32_MAX, &id)) {
        for (room = TAILQ_FIRST(&invocation->shard->rooms.all);
             room != NULL && (room->id != id || room->closed);) {
            room = TAILQ_NEXT(room, links.all);
        }
    }
    error_set(&invocation->error, "no room has the name or id '%s'", wanted);
    return room;
}

static json_t *end_match(struct invocation *invocation)
{
    struct room *room = find_room(invocation);
    if (room == NULL || room_live_match(room) == NULL) {
        return room == NULL ? NULL
                            : COMMAND_FAIL(invocation, "no match is running in %s", room->name);
    }

    room_post(room, (struct mail){.kind = MAIL_END});
    return command_done("Ended the match in %s.", room->name);
}

static json_t *close_room(struct invocation *invocation)
{
    struct room *room = find_room(invocation);
    if (room == NULL) {
        return NULL;
    }

    if (room->lobby.policy->is_standing) {
        standing_revoke(&invocation->shard->standing, room->folded);
    }
    members_close_room(&invocation->shard->rooms, room, REFUSAL_ROOM_CLOSED);
    return command_done("Closed %s.", room->name);
}

const struct command room_commands[] = {
    {"players", "", "the people who are online", .traits = COMMAND_IN_CHAT, players},
    {"rooms", "", "the rooms and their matches", .traits = COMMAND_IN_CHAT, rooms},
    {"say", "TEXT", "write to everyone", 1, ANY_NUMBER, COMMAND_MODERATES, say},
    {"kick", "ID|NAME [REASON]", "disconnect a player", 1, ANY_NUMBER,
     COMMAND_MODERATES | COMMAND_FOR_JUNIORS, kick},
    {"end_match", "ID|ROOM", "end a room's match", 1, ANY_NUMBER, COMMAND_MODERATES, end_match},
    {"close_room", "ID|ROOM", "close a room, and a standing one for good", 1, ANY_NUMBER,
     COMMAND_MODERATES, close_room},
    {NULL},
};
