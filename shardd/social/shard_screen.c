#include "shardd/social/shard_screen.h"

#include "base/clock.h"
#include "base/text.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/watch.h"

enum {
    VISIT_EVERY_MS = 100,
    PLAYERS_PER_VISIT = 100
};

void hall_list_room(const struct room *room, struct room_listing *listing)
{
    const struct lobby *lobby = &room->lobby;
    const struct member *owner = lobby_find(lobby, lobby->owner);
    *listing = (struct room_listing){.id = room->id,
                                     .mode = lobby->settings.mode,
                                     .seats_taken = lobby->member_count,
                                     .seats = lobby_capacity(lobby),
                                     .theatre = lobby->settings.theatre,
                                     .teams = lobby->settings.teams,
                                     .has_password = room->password[0] != '\0',
                                     .spectators = room->spectator_count};
    TEXT_COPY(listing->name, room->name);
    TEXT_COPY(listing->owner, owner != NULL ? owner->name : "");
}

struct room_listing *hall_make_place(struct shard_screen *view, bool is_open, bool is_watchable)
{
    if (is_open && view->room_total++ >= view->first_room && view->rooms_count < ROOMS_PER_PAGE) {
        return &view->rooms[view->rooms_count++];
    }
    if (is_watchable &&
        view->watchable_total++ >= view->first_room / ROOMS_PER_PAGE * MATCHES_PER_PAGE &&
        view->matches_count < MATCHES_PER_PAGE) {
        return &view->matches[view->matches_count++];
    }
    return NULL;
}

static void encode_page(const struct shard *shard, int first_room, struct encoded_message *encoded)
{
    struct shard_screen view = {.first_room = first_room,
                                .online_total = shard->player_count,
                                .matches_running = shard->match_count};

    const struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        bool is_open = !room->closed && !room->lobby.running;
        struct room_listing *listing =
            hall_make_place(&view, is_open, watch_admits(room) == REFUSAL_NONE);
        if (listing != NULL) {
            hall_list_room(room, listing);
        }
    }
    directory_add_to_page(shard, &view);

    for (const struct player *player = TAILQ_FIRST(&shard->players);
         player != NULL && view.online_count < MAX_LISTED_ONLINE;
         player = TAILQ_NEXT(player, link)) {
        text_copy(view.online[view.online_count++].text, NAME_SIZE, player->name);
    }
    message_encode(encoded, MESSAGE_HALL, &view);
}

void hall_send_page(struct shard *shard, struct session *session, int first_room)
{
    struct encoded_message page;
    encode_page(shard, first_room, &page);
    session_write(shard, session, &page);
}

/* Nearly everyone looks at the first page, so one round of visits encodes that once. */
static void update(struct shard *shard, struct player *player, struct encoded_message *first_page)
{
    struct hall *hall = &shard->hall;
    if (player->settings_version != shard->settings_version) {
        struct profile profile;
        shard_describe(shard, &profile.shard);
        session_tell(shard, player->session, MESSAGE_PROFILE, &profile);
        player->settings_version = shard->settings_version;
    }

    if (player->hall_version != hall->version) {
        struct encoded_message other_page;
        struct encoded_message *page = player->first_room == 0 ? first_page : &other_page;
        if (page != first_page || first_page->size == 0) {
            encode_page(shard, player->first_room, page);
        }
        session_write(shard, player->session, page);
        player->hall_version = hall->version;
    }

    for (int i = 0; i < hall->chat.count; i++) {
        if (hall->chat.lines[i]->id > player->chat_seen) {
            session_tell(shard, player->session, MESSAGE_CHAT, hall->chat.lines[i]);
            player->chat_seen = hall->chat.lines[i]->id;
        }
    }
}

void hall_put_first(struct hall *hall, struct player *player)
{
    if (player->in_hall) {
        TAILQ_REMOVE(&hall->players, player, hall_link);
    } else {
        hall->player_count++;
    }
    TAILQ_INSERT_HEAD(&hall->players, player, hall_link);
    player->in_hall = true;
    player->hall_version = hall->version - 1;
    hall->visits_left = hall->player_count;
}

void hall_enter(struct shard *shard, struct player *player)
{
    player->first_room = 0;
    player->chat_seen = 0;
    hall_put_first(&shard->hall, player);
}

void hall_return(struct shard *shard, struct player *player, enum refusal reason)
{
    struct left_room left = {.refusal = reason};
    TEXT_COPY(left.text, refusal_text(reason));
    session_tell(shard, player->session, MESSAGE_LEFT_ROOM, &left);
    hall_enter(shard, player);
}

void hall_leave(struct shard *shard, struct player *player)
{
    if (player->in_hall) {
        TAILQ_REMOVE(&shard->hall.players, player, hall_link);
        shard->hall.player_count--;
        player->in_hall = false;
    }
}

void hall_note_remote_change(struct shard *shard)
{
    shard->hall.version++;
    shard->hall.visits_left = shard->hall.player_count;
}

void hall_note_change(struct shard *shard)
{
    shard->hall.own_version++;
    hall_note_remote_change(shard);
}

void hall_add_chat(struct shard *shard, const struct chat_line *line)
{
    chat_add(&shard->hall.chat, line);
    shard->hall.visits_left = shard->hall.player_count;
}

enum refusal hall_browse(struct shard *shard, struct player *player, const struct message *message)
{
    if (player->in_hall) {
        player->first_room = message->browse.first_room;
        hall_put_first(&shard->hall, player);
    }
    return REFUSAL_NONE;
}

int64_t hall_advance(struct shard *shard)
{
    struct hall *hall = &shard->hall;
    hall->visits_left = MIN(hall->visits_left, hall->player_count);
    if (hall->visits_left > 0 && shard->now_ms >= hall->visit_due_ms) {
        struct encoded_message first_page;
        first_page.size = 0;
        hall->visit_due_ms = shard->now_ms + VISIT_EVERY_MS;

        bool skipped = false;
        for (int i = 0; i < PLAYERS_PER_VISIT && hall->visits_left > 0; i++, hall->visits_left--) {
            struct player *player = TAILQ_FIRST(&hall->players);
            TAILQ_REMOVE(&hall->players, player, hall_link);
            TAILQ_INSERT_TAIL(&hall->players, player, hall_link);
            if (player->session != NULL && session_is_behind(player->session)) {
                skipped = true;
            } else {
                update(shard, player, &first_page);
            }
        }
        hall->visits_left = skipped ? hall->player_count : hall->visits_left;
    }
    return hall->visits_left > 0 ? hall->visit_due_ms : NEVER_MS;
}
