#include "shardd/rooms/room.h"

#include <sodium.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/settings/rank.h"
#include "room/sim/mode.h"
#include "shardd/sessions/loan.h"

enum {
    MAX_ROOM_NAME_WIDTH = 40,
    /* Matches leave players' messages in their channels while this many wait here. */
    MAIL_LIMIT = 4096,
    STUCK_AFTER_MS = 5000,
};

bool rooms_init(struct rooms *rooms, struct context *context, struct players *players,
                struct war *war, struct event_log *events, const struct catalog *catalog)
{
    *rooms = (struct rooms){context, players, war, events, .catalogs.newest = catalog};
    TAILQ_INIT(&rooms->all);
    TAILQ_INIT(&rooms->busy);
    return queue_init(&rooms->mail, MAIL_LIMIT, true);
}

void rooms_destroy(struct rooms *rooms)
{
    catalogs_destroy(&rooms->catalogs);
    queue_destroy(&rooms->mail);
    free(rooms->gone.all);
    free(rooms->charters.all);
}

struct room_settings rooms_default_settings(const struct rooms *rooms)
{
    const struct settings *settings = &rooms->context->settings;
    return (struct room_settings){
        .mode = MODE_STANDARD,
        .size = MIN(settings->room_size, rooms->catalogs.newest->rules.sea.spawn_points),
        .rounds = settings->rounds,
        .time_per_round = settings->time_per_round,
        .freeze_time = settings->freeze_time,
    };
}

enum refusal rooms_note_change(struct rooms *rooms, struct room *room, enum refusal outcome)
{
    if (outcome == REFUSAL_NONE) {
        if (!room->links.is_busy) {
            TAILQ_INSERT_TAIL(&rooms->busy, room, links.busy);
        }
        room->links.is_busy = true;
        room->view.is_stale = true;
        room->view.version++;
        rooms->version++;
    }
    return outcome;
}

struct room *rooms_find(const struct rooms *rooms, const char *name)
{
    char text[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    TEXT_COPY(text, name);
    return name_fold(folded, text_trim(text)) ? index_find(&rooms->by_name, folded, strlen(folded))
                                              : NULL;
}

void rooms_make_name(const struct rooms *rooms, const char *stem, char name[NAME_SIZE])
{
    int number = 0;
    do {
        text_format(name, NAME_SIZE, "%s %d", stem, ++number);
    } while (rooms_find(rooms, name) != NULL ||
             cluster_find_room(rooms->players->cluster, name) != NULL);
}

void rooms_add(struct rooms *rooms, struct room *room)
{
    index_add(&rooms->by_name, &room->links.name, room->folded, strlen(room->folded), room);
    TAILQ_INSERT_TAIL(&rooms->all, room, links.all);
    rooms->count++;
}

bool rooms_parse_name(struct name *name, const char *text)
{
    char untrimmed[NAME_SIZE];
    TEXT_COPY(untrimmed, text);
    TEXT_COPY(name->shown, text_trim(untrimmed));
    return text_width(name->shown) <= MAX_ROOM_NAME_WIDTH && name_fold(name->folded, name->shown) &&
           text_width(name->folded) > 0;
}

enum refusal rooms_open(struct rooms *rooms, const char *name, enum room_kind kind,
                        const struct room_settings *settings, member_id opener,
                        struct room **opened)
{
    struct name parsed;
    if (!rooms_parse_name(&parsed, name)) {
        return REFUSAL_ROOM_NAME_INVALID;
    }
    if (lobby_check_settings(&rooms->catalogs.newest->rules, settings) != REFUSAL_NONE) {
        return REFUSAL_BAD_SETTINGS;
    }
    if (rooms->count >= rooms->context->settings.max_rooms && !room_policies[kind].is_standing) {
        return REFUSAL_TOO_MANY_ROOMS;
    }

    struct room *room = memory_new(1, sizeof *room);
    rooms->last_id = rooms->last_id % INT32_MAX + 1;
    room->id = rooms->last_id;
    room->map_seed = randombytes_random();
    room->catalog = rooms->catalogs.newest;
    TEXT_COPY(room->name, parsed.shown);
    memcpy(room->folded, parsed.folded, sizeof room->folded);
    lobby_init(&room->lobby, &rooms->catalogs.newest->rules, kind, settings, opener);

    rooms_add(rooms, room);
    *opened = room;
    return REFUSAL_NONE;
}

void rooms_free(struct rooms *rooms, struct room *room)
{
    if (!room->closed) {
        index_remove(&rooms->by_name, &room->links.name);
    }
    if (room->links.is_busy) {
        TAILQ_REMOVE(&rooms->busy, room, links.busy);
    }
    TAILQ_REMOVE(&rooms->all, room, links.all);
    rooms->count--;
    if (room->recovery.is_stored) {
        *ARRAY_APPEND(&rooms->gone) = room->id;
    }
    free(room->recovery.standing);
    lobby_destroy(&room->lobby);
    chat_clear(&room->chat);
    door_destroy(&room->door);
    free(room);
}

struct charter *rooms_charter_of(const struct rooms *rooms, const struct room *room)
{
    return room->lobby.policy->is_standing ? charters_find(&rooms->charters, room->folded) : NULL;
}

bool rooms_are_in_use(const struct rooms *rooms)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (!room_is_vacant(room)) {
            return true;
        }
    }
    return false;
}

const struct room *rooms_find_stuck(const struct rooms *rooms)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        int64_t ticked_ms = room->match != NULL ? match_ticked_ms(room->match) : 0;
        if (ticked_ms != 0 && rooms->context->now_ms - ticked_ms > STUCK_AFTER_MS) {
            return room;
        }
    }
    return NULL;
}

void room_set_standing(struct room *room, const struct match_standing *standing)
{
    free(room->recovery.standing);
    room->recovery.standing =
        standing != NULL && standing->round > 0 ? standing_copy(standing) : NULL;
}

int room_count_bots(const struct room *room)
{
    const struct match *match = room_live_match(room);
    return match != NULL ? match_bot_count(match)
                         : room->lobby.member_count - lobby_count_people(&room->lobby);
}

struct player *room_find_player(const struct room *room, member_id id)
{
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (player->id == id) {
            return player;
        }
    }
    return NULL;
}

struct entrant room_entrant(const struct room *room, const struct member *member)
{
    const struct player *player = room_find_player(room, member->id);
    struct entrant entrant = {.id = member->id,
                              .account = player != NULL ? player->account : 0,
                              .skill = member->skill,
                              .is_program = member->program,
                              .point = member->point,
                              .seat = member->seat,
                              .party = member->party,
                              .pledge = member->pledge};
    entrant.preset = member->point != NO_POINT ? room->lobby.crews[member->point].preset : 0;
    if (player != NULL) {
        entrant.skill = rank_bot_skill(&player->record);
        entrant.is_newcomer = rank_is_newcomer(&player->record);
        entrant.rating_hundredths = (int32_t)player->record.rating_hundredths;
    }
    TEXT_COPY(entrant.name, member->name);
    return entrant;
}

void room_note_ratings(struct room *room)
{
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        lobby_find(&room->lobby, player->id)->rating_hundredths =
            (int32_t)player->record.rating_hundredths;
    }
}

void room_set_paused(struct rooms *rooms, struct room *room, bool is_paused)
{
    if (room->lobby.is_paused == is_paused || room->recovery.goes_on_ms != 0) {
        return;
    }

    room->lobby.is_paused = is_paused;
    room_post(room, (struct mail){.kind = is_paused ? MAIL_HOLD : MAIL_GO_ON});
    rooms_note_change(rooms, room, REFUSAL_NONE);

    /* Their clocks have run on, so they are introduced afresh. */
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (!is_paused && player->session != NULL) {
            loan_recall(player->session);
        }
    }
}

void room_post(const struct room *room, struct mail mail)
{
    if (room_live_match(room) != NULL) {
        match_post(room->match, &mail, NULL, 0);
    }
}

void room_assign_connection(const struct player *player)
{
    loan_assign(player->session, player->room != NULL ? room_live_match(player->room) : NULL,
                player->location == LOCATION_ROOM ? player->id : 0);
}
