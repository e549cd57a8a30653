#include "shardd/social/shard_screen.h"

#include "base/clock.h"
#include "base/text.h"
#include "shardd/players/hearing.h"
#include "shardd/rooms/front.h"
#include "shardd/rooms/listing.h"
#include "shardd/rooms/spectators.h"
#include "shardd/sessions/session_send.h"

enum {
    TURNS_EVERY_MS = 100,
    TURNS_AT_ONCE = 100
};

void shard_screen_describe(const struct rooms *rooms, struct shard_profile *profile)
{
    const struct settings *settings = &rooms->context->settings;
    profile->room_defaults = rooms_default_settings(rooms);
    profile->reconnect_grace = settings->reconnect_grace;
    profile->idle_seconds = settings->idle_seconds;
    TEXT_COPY(profile->name, settings->name);
    TEXT_COPY(profile->motd, settings->motd);
    TEXT_COPY(profile->operator_contact, settings->operator_contact);
}

/* Counts one more room, and returns its row if it falls on this page. */
static struct room_listing *count_room(struct shard_screen *view, bool is_open, bool is_watchable)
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

static void count_players(struct shard_screen *view, int playlist, int players)
{
    for (int i = 0; i < view->playlists_count; i++) {
        if (view->playlists[i].playlist == playlist) {
            view->playlists[i].players += CLAMP(players, 0, MAX_ROOM_MEMBERS);
        }
    }
}

static void add_own_rooms(const struct rooms *rooms, bool standing, struct shard_screen *view)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (room->lobby.policy->is_standing != standing) {
            continue;
        }

        count_players(view, room->lobby.playlist, room->closed ? 0 : room->lobby.member_count);
        struct room_listing *row =
            count_room(view, listing_is_open(room), spectators_check(room) == REFUSAL_NONE);
        if (row != NULL) {
            listing_describe(rooms, room, row);
        }
    }
}

/* The standing rooms of every shard, or all the others. */
static void add_rooms(const struct rooms *rooms, bool standing, struct shard_screen *view)
{
    add_own_rooms(rooms, standing, view);
    CLUSTER_FOREACH_OTHER (other, rooms->players->cluster) {
        for (int i = 0; i < other->rooms.count; i++) {
            const struct shared_room *room = &other->rooms.all[i];
            if (room->listing.is_standing != standing) {
                continue;
            }

            count_players(view, room->listing.playlist, room->listing.seats_taken);
            struct room_listing *row = count_room(view, room->is_open, room->is_watchable);
            if (row != NULL) {
                *row = listing_of_shared(rooms, room);
            }
        }
    }
}

static void encode_page(const struct shard_screen_state *screen, int first_room,
                        struct encoded_message *encoded)
{
    const struct players *players = screen->players;
    struct shard_screen view = {.first_room = first_room,
                                .online_total = players->count,
                                .matches_running = screen->rooms->match_count};

    for (int playlist = 0; playlist < PLAYLIST_COUNT; playlist++) {
        if (playlist_is_offered(playlist, &screen->rooms->catalogs.newest->rules)) {
            view.playlists[view.playlists_count++].playlist = playlist;
        }
    }

    add_rooms(screen->rooms, true, &view);
    add_rooms(screen->rooms, false, &view);
    CLUSTER_FOREACH_OTHER (other, players->cluster) {
        view.online_total += other->summary.player_count;
    }

    for (const struct player *player = TAILQ_FIRST(&players->all);
         player != NULL && view.online_count < MAX_LISTED_ONLINE;
         player = TAILQ_NEXT(player, links.all)) {
        text_copy(view.online[view.online_count++].text, NAME_SIZE, player_label(player).text);
    }
    message_encode(encoded, MESSAGE_HALL, &view);
}

void shard_screen_send_page(const struct shard_screen_state *screen, struct session *session,
                            int first_room)
{
    struct encoded_message page;
    encode_page(screen, first_room, &page);
    session_write(session, &page);
}

void shard_screen_add_chat(struct shard_screen_state *screen, const struct chat_line *line)
{
    chat_add(&screen->chat, line);
    screen->turns_left = screen->players->browsing_count;
}

void shard_screen_browse(struct shard_screen_state *screen, struct player *player, int first_room)
{
    player->sent.first_room = first_room;
    players_locate(screen->players, player, LOCATION_SHARD_SCREEN, NULL);
}

/* Nearly everyone looks at the first page, so that is encoded once for all who have their turn. */
static void bring_up_to_date(const struct shard_screen_state *screen, struct player *player,
                             struct encoded_message *first_page)
{
    struct sent *sent = &player->sent;
    uint32_t settings_version = screen->rooms->context->settings_version;
    if (sent->settings != settings_version) {
        struct profile profile;
        shard_screen_describe(screen->rooms, &profile.shard);
        session_tell(player->session, MESSAGE_PROFILE, &profile);
        sent->settings = settings_version;
    }

    front_show(screen->rooms, player);

    bool needs_page = sent->lacks_page || sent->page != screen->page_version;
    if (needs_page && sent->first_room != 0) {
        shard_screen_send_page(screen, player->session, sent->first_room);
    } else if (needs_page) {
        if (first_page->size == 0) {
            encode_page(screen, 0, first_page);
        }
        session_write(player->session, first_page);
    }
    sent->lacks_page = false;
    sent->page = screen->page_version;

    for (int i = 0; i < screen->chat.count; i++) {
        if (screen->chat.lines[i]->id > sent->chat_line) {
            hearing_deliver(player, screen->chat.lines[i]);
            sent->chat_line = screen->chat.lines[i]->id;
        }
    }
}

/* After any change, everyone is due a turn. */
static void count_turns(struct shard_screen_state *screen)
{
    const struct players *players = screen->players;
    uint32_t page_version = players->version + screen->rooms->version +
                            screen->rooms->war->version + cluster_rooms_version(players->cluster) +
                            players->context->settings_version;
    if (page_version != screen->page_version ||
        players->browsing_version != screen->browsing_version) {
        screen->page_version = page_version;
        screen->browsing_version = players->browsing_version;
        screen->turns_left = players->browsing_count;
    }
    screen->turns_left = MIN(screen->turns_left, players->browsing_count);
}

static void give_turns(struct shard_screen_state *screen)
{
    struct players *players = screen->players;
    struct encoded_message first_page;
    first_page.size = 0;

    bool skipped = false;
    for (int i = 0; i < TURNS_AT_ONCE && screen->turns_left > 0; i++) {
        struct player *player = TAILQ_FIRST(&players->browsing);
        TAILQ_REMOVE(&players->browsing, player, links.browsing);
        TAILQ_INSERT_TAIL(&players->browsing, player, links.browsing);
        screen->turns_left--;

        if (player->session != NULL && session_is_behind(player->session)) {
            skipped = true;
        } else {
            bring_up_to_date(screen, player, &first_page);
        }
    }
    if (skipped) {
        screen->turns_left = players->browsing_count;
    }
}

int64_t shard_screen_advance(struct shard_screen_state *screen)
{
    int64_t now_ms = screen->players->context->now_ms;
    count_turns(screen);
    if (screen->turns_left > 0 && now_ms >= screen->turns_due_ms) {
        screen->turns_due_ms = now_ms + TURNS_EVERY_MS;
        give_turns(screen);
    }
    return screen->turns_left > 0 ? screen->turns_due_ms : NEVER_MS;
}
