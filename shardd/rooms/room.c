#include "shardd/rooms/room.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/lobby/crew.h"
#include "room/sim/mode.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/social/shard_screen.h"
#include "shardd/social/talk.h"
#include "shardd/rooms/watch.h"

enum {
    MAX_ROOM_NAME_WIDTH = 40,
    SHOW_EVERY_MS = 50,
    RENEWAL_PAUSE_MS = 5000
};

struct room_settings room_default_settings(const struct shard *shard)
{
    const struct settings *settings = &shard->settings;
    return (struct room_settings){
        .mode = MODE_STANDARD,
        .size = MIN(settings->room_size, shard->catalog->rules.sea.spawn_points),
        .rounds = settings->rounds,
        .time_per_round = settings->time_per_round,
        .freeze_time = settings->freeze_time,
    };
}

enum refusal room_note_change(struct shard *shard, struct room *room, enum refusal outcome)
{
    if (outcome == REFUSAL_NONE) {
        if (!room->busy) {
            TAILQ_INSERT_TAIL(&shard->busy_rooms, room, busy_link);
        }
        room->busy = true;
        room->changed = true;
        room->version++;
        hall_note_change(shard);
    }
    return outcome;
}

struct room *room_find(const struct shard *shard, const char *name)
{
    char text[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    TEXT_COPY(text, name);
    return name_fold(folded, text_trim(text))
               ? index_find(&shard->rooms_by_name, folded, strlen(folded))
               : NULL;
}

void room_enlist(struct shard *shard, struct room *room)
{
    index_add(&shard->rooms_by_name, &room->name_entry, room->folded, strlen(room->folded), room);
    TAILQ_INSERT_TAIL(&shard->rooms, room, link);
    shard->room_count++;
}

enum refusal room_open(struct shard *shard, const char *name, const struct room_settings *settings,
                       member_id owner, struct room **opened)
{
    char text[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    TEXT_COPY(text, name);
    name = text_trim(text);
    if (text_width(name) > MAX_ROOM_NAME_WIDTH || !name_fold(folded, name) ||
        text_width(folded) == 0) {
        return REFUSAL_ROOM_NAME_INVALID;
    }
    if (lobby_check_settings(&shard->catalog->rules, settings) != REFUSAL_NONE) {
        return REFUSAL_BAD_SETTINGS;
    }
    if (shard->room_count >= shard->settings.max_rooms) {
        return REFUSAL_TOO_MANY_ROOMS;
    }

    struct room *room = memory_new(1, sizeof *room);
    shard->last_room_id = shard->last_room_id % INT32_MAX + 1;
    room->id = shard->last_room_id;
    room->map_seed = randombytes_random();
    room->catalog = shard->catalog;
    TEXT_COPY(room->name, name);
    memcpy(room->folded, folded, sizeof folded);
    lobby_init(&room->lobby, &shard->catalog->rules, settings, owner);

    room_enlist(shard, room);
    *opened = room;
    return REFUSAL_NONE;
}

void room_free(struct shard *shard, struct room *room)
{
    if (!room->closed) {
        index_remove(&shard->rooms_by_name, &room->name_entry);
    }
    if (room->busy) {
        TAILQ_REMOVE(&shard->busy_rooms, room, busy_link);
    }
    TAILQ_REMOVE(&shard->rooms, room, link);
    shard->room_count--;
    lobby_destroy(&room->lobby);
    chat_clear(&room->chat);
    free(room);
}

static void encode_view(const struct shard *shard, const struct room *room,
                        struct encoded_message *encoded)
{
    struct room_view view;
    view.id = room->id;
    view.map_seed = room->map_seed;
    view.has_password = room->password[0] != '\0';
    TEXT_COPY(view.name, room->name);
    lobby_describe(&room->lobby, shard->now_ms, &view);
    message_encode(encoded, MESSAGE_ROOM, &view);
}

void room_show(struct shard *shard, struct player *player)
{
    const struct room *room = player->room;
    struct encoded_message view;
    encode_view(shard, room, &view);
    session_write(shard, player->session, &view);
    player->room_version = room->version;

    for (int i = 0; i < room->chat.count; i++) {
        if (talk_reaches(room->chat.lines[i], player)) {
            session_tell(shard, player->session, MESSAGE_CHAT, room->chat.lines[i]);
        }
    }
    session_settle(shard, player->session);
}

void room_set_password(struct room *room, const char *password)
{
    /* Zeros fill the rest, as they do in a decoded message, so that whole arrays can be compared.
     */
    memset(room->password, 0, sizeof room->password);
    TEXT_COPY(room->password, password);
}

struct player *room_find_player(const struct room *room, member_id id)
{
    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        if (player->id == id) {
            return player;
        }
    }
    return NULL;
}

/* An address that has used up its guesses is not told even when it is right. To give no password is
 * no guess, since that is how a client learns to ask for one. */
static enum refusal check_password(const struct room *room, const char password[PASSWORD_SIZE],
                                   struct origin *origin, int64_t now_ms)
{
    if (room->password[0] == '\0' || password[0] == '\0') {
        return room->password[0] == '\0' ? REFUSAL_NONE : REFUSAL_PASSWORD;
    }
    if (!allowance_spend(&origin->guesses, &rate_origin_guesses, now_ms)) {
        return REFUSAL_TOO_MANY_GUESSES;
    }
    if (sodium_memcmp(room->password, password, PASSWORD_SIZE) != 0) {
        return REFUSAL_PASSWORD;
    }

    allowance_refund(&origin->guesses, &rate_origin_guesses);
    return REFUSAL_NONE;
}

enum refusal room_check_entry(const struct shard *shard, const struct player *player,
                              const struct room *room, const char password[PASSWORD_SIZE])
{
    enum refusal refusal = check_password(room, password, player->session->origin, shard->now_ms);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    return room->catalog == shard->catalog ? REFUSAL_NONE : REFUSAL_ROOM_OUTDATED;
}

enum refusal room_join(struct shard *shard, struct player *player, struct room *room)
{
    const struct ruleset *rules = room->lobby.rules;
    struct liking liking = {catalog_find_faction(rules, player->choices.faction),
                            catalog_find_preset(rules, player->choices.preset)};
    enum refusal refusal =
        room_note_change(shard, room, lobby_join(&room->lobby, player->id, player->name, liking));
    if (refusal == REFUSAL_NONE) {
        hall_leave(shard, player);
        player->room = room;
        LIST_INSERT_HEAD(&room->players, player, room_link);
        room_enter_match(room, player);
        room_show(shard, player);
    }
    return refusal;
}

static enum refusal join_with(struct shard *shard, struct player *player, struct room *room,
                              const char password[PASSWORD_SIZE])
{
    enum refusal refusal = room_check_entry(shard, player, room, password);
    return refusal != REFUSAL_NONE ? refusal : room_join(shard, player, room);
}

enum refusal room_request_create(struct shard *shard, struct player *player,
                                 const struct message *message)
{
    const struct create_room *request = &message->create_room;
    struct room *room = room_find(shard, request->name);
    if (room != NULL) {
        return request->or_join ? join_with(shard, player, room, request->password)
                                : REFUSAL_ROOM_NAME_TAKEN;
    }
    if (!player->has_just_moved && directory_has_room(shard, request->name)) {
        return request->or_join ? directory_follow_room(shard, player, request->name)
                                : REFUSAL_ROOM_NAME_TAKEN;
    }

    enum refusal refusal = room_open(shard, request->name, &request->settings, player->id, &room);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    room_set_password(room, request->password);
    return room_join(shard, player, room);
}

enum refusal room_request_join(struct shard *shard, struct player *player,
                               const struct message *message)
{
    struct room *room = room_find(shard, message->join_room.name);
    return room != NULL ? join_with(shard, player, room, message->join_room.password)
                        : directory_follow_room(shard, player, message->join_room.name);
}

static void part(struct shard *shard, struct player *player)
{
    LIST_REMOVE(player, room_link);
    player->room = NULL;
    session_settle(shard, player->session);
}

void room_close(struct shard *shard, struct room *room, enum refusal reason)
{
    room_end_match(room);
    room->closed = true;
    room->lobby.starts_ms = NEVER_MS;
    index_remove(&shard->rooms_by_name, &room->name_entry);
    watch_send_all_out(shard, room, REFUSAL_WATCHED_ROOM_CLOSED);

    while (!LIST_EMPTY(&room->players)) {
        struct player *player = LIST_FIRST(&room->players);
        part(shard, player);
        hall_return(shard, player, reason);
    }
    room_note_change(shard, room, REFUSAL_NONE);
}

void room_renew_assets(struct shard *shard, struct room *room)
{
    struct room_settings fallback = room_default_settings(shard);
    watch_send_all_out(shard, room, REFUSAL_ROOM_OUTDATED);
    room->catalog = shard->catalog;
    if (!lobby_change_rules(&room->lobby, &room->catalog->rules, &fallback)) {
        room_close(shard, room, REFUSAL_BAD_SETTINGS);
    }

    /* Quick play starts by itself, and those who are still fetching join it when they can. */
    room->lobby.starts_ms = room->lobby.owner == NO_OWNER && !room->closed
                                ? shard->now_ms + RENEWAL_PAUSE_MS
                                : NEVER_MS;
    room_note_change(shard, room, REFUSAL_NONE);

    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        edition_refresh(shard, player);
    }
}

static void drop_member(struct shard *shard, struct room *room, member_id id, enum mail_kind how)
{
    if (room_live_match(room) != NULL) {
        match_post(room->match, &(struct mail){.kind = how, .member = id}, NULL, 0);
    }
    if (!lobby_leave(&room->lobby, id)) {
        room_close(shard, room, REFUSAL_OWNER_LEFT);
    }
    room_note_change(shard, room, REFUSAL_NONE);
}

static void take_out(struct shard *shard, struct player *player, enum mail_kind how)
{
    struct room *room = player->room;
    part(shard, player);
    drop_member(shard, room, player->id, how);
}

void room_leave(struct shard *shard, struct player *player)
{
    take_out(shard, player, MAIL_LEAVE);
}

void room_send_out(struct shard *shard, struct player *player, enum refusal reason)
{
    take_out(shard, player, reason == REFUSAL_NONE ? MAIL_LEAVE : MAIL_REMOVE);
    hall_return(shard, player, reason);
}

enum refusal room_request_remove(struct shard *shard, struct player *player,
                                 const struct message *message)
{
    struct room *room = player->room;
    member_id target = message->remove_member.member;
    enum refusal refusal = lobby_may_remove(&room->lobby, player->id, target);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }

    struct player *other = room_find_player(room, target);
    if (other != NULL) {
        room_send_out(shard, other, REFUSAL_REMOVED);
    } else {
        drop_member(shard, room, target, MAIL_REMOVE);
    }
    return REFUSAL_NONE;
}

/* A player who is behind gets the room as it is when they have caught up. */
static void show_changes(struct shard *shard, struct room *room)
{
    struct encoded_message view;
    encode_view(shard, room, &view);
    room->changed = false;
    room->show_due_ms = shard->now_ms + SHOW_EVERY_MS;

    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        if (player->session == NULL || player->room_version == room->version) {
            continue;
        }
        if (session_is_behind(player->session)) {
            room->changed = true;
        } else {
            session_write(shard, player->session, &view);
            player->room_version = room->version;
        }
    }
}

/* Returns when it next needs to. A start waits until the last match's thread has gone. */
static int64_t advance(struct shard *shard, struct room *room)
{
    if (room->match == NULL && shard->now_ms >= room->lobby.starts_ms) {
        room_start_match(shard, room);
    }
    for (member_id asker;
         !room->closed && (asker = crew_lapse_swap(&room->lobby, shard->now_ms)) != 0;) {
        session_refuse_request(shard, room_find_player(room, asker)->session, MESSAGE_ASK_SWAP,
                               REFUSAL_SWAP_LAPSED);
        room_note_change(shard, room, REFUSAL_NONE);
    }
    if (room->changed && (shard->now_ms >= room->show_due_ms || room->closed)) {
        show_changes(shard, room);
    }

    int64_t due_ms = MIN(room->changed ? room->show_due_ms : NEVER_MS,
                         room->match == NULL ? room->lobby.starts_ms : NEVER_MS);
    return room->closed ? due_ms : MIN(due_ms, crew_next_lapse_ms(&room->lobby));
}

int64_t room_advance_all(struct shard *shard)
{
    int64_t soonest_ms = NEVER_MS;
    struct room *next;
    for (struct room *room = TAILQ_FIRST(&shard->busy_rooms); room != NULL; room = next) {
        int64_t due_ms = advance(shard, room);
        soonest_ms = MIN(soonest_ms, due_ms);
        next = TAILQ_NEXT(room, busy_link);

        if (due_ms == NEVER_MS) {
            TAILQ_REMOVE(&shard->busy_rooms, room, busy_link);
            room->busy = false;
            if (room->closed && room->match == NULL) {
                room_free(shard, room);
            }
        }
    }
    return soonest_ms;
}
