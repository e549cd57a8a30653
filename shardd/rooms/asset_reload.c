#include "shardd/rooms/asset_reload.h"

#include <string.h>

#include "base/clock.h"
#include "room/war/battlefield.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/spectators.h"

enum {
    /* Long enough to be asked about a download, and to make it. */
    SEAT_HELD_MS = 60000,
    RENEWAL_PAUSE_MS = 5000
};

bool asset_reload_publish(struct rooms *rooms, struct sessions *sessions, struct catalog *catalog)
{
    const struct catalog *kept = catalogs_keep(&rooms->catalogs, catalog);
    if (kept == rooms->catalogs.newest) {
        return false;
    }

    rooms->catalogs.newest = kept;
    war_note_change(rooms->war);
    asset_reload_sweep(rooms, sessions);
    return true;
}

static const struct catalog *needed_by(const struct rooms *rooms, const struct player *player)
{
    return player != NULL && player->location == LOCATION_ROOM ? player->room->catalog
                                                               : rooms->catalogs.newest;
}

const struct catalog *asset_reload_catalog_for(const struct rooms *rooms, const char *folded)
{
    return needed_by(rooms, players_find(rooms->players, folded));
}

bool asset_reload_renew_player(struct rooms *rooms, struct player *player)
{
    if (player->session == NULL || player->location == LOCATION_WATCHING ||
        player->session->catalog == needed_by(rooms, player)) {
        return false;
    }

    player_dismiss(player, REFUSAL_ASSETS_CHANGED);
    player->held_until_ms = rooms->context->now_ms + SEAT_HELD_MS;
    return true;
}

void asset_reload_renew_room(struct rooms *rooms, struct room *room)
{
    struct room_settings fallback = rooms_default_settings(rooms);
    spectators_send_all_out(rooms, room, REFUSAL_ROOM_OUTDATED);
    room->catalog = rooms->catalogs.newest;

    const struct ruleset *rules = &room->catalog->rules;
    enum playlist playlist = room->lobby.playlist;
    bool has_playlist = playlist_is_offered(playlist, rules);
    if (has_playlist) {
        fallback = playlist_settings(playlist, rules, &fallback, -1);
    }
    if (room->lobby.policy->follows_front) {
        if (strcmp(room->stake.campaign, room->catalog->campaign.key) != 0) {
            members_close_room(rooms, room, REFUSAL_SEASON_OVER);
            return;
        }
        fallback =
            battlefield_settings(&room->catalog->campaign, room->stake.region, rules, &fallback);
    }
    if (!lobby_change_rules(&room->lobby, rules, &fallback) ||
        (playlist != PLAYLIST_NONE && !has_playlist)) {
        members_close_room(rooms, room, REFUSAL_BAD_SETTINGS);
    }

    /* Those who are still fetching when it starts join it when they can. */
    bool starts = room->lobby.policy->starts_by_itself && !room->closed;
    room->lobby.starts_ms = starts ? rooms->context->now_ms + RENEWAL_PAUSE_MS : NEVER_MS;
    rooms_note_change(rooms, room, REFUSAL_NONE);

    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        asset_reload_renew_player(rooms, player);
    }
}

struct users {
    const struct rooms *rooms;
    const struct sessions *sessions;
};

static bool is_used(const void *context, const struct catalog *catalog)
{
    const struct users *users = context;
    const struct room *room;
    TAILQ_FOREACH (room, &users->rooms->all, links.all) {
        if (room->catalog == catalog) {
            return true;
        }
    }

    const struct session *session;
    TAILQ_FOREACH (session, &users->sessions->all, links.all) {
        if (session->catalog == catalog) {
            return true;
        }
    }
    return false;
}

void asset_reload_sweep(struct rooms *rooms, struct sessions *sessions)
{
    struct catalogs *catalogs = &rooms->catalogs;
    if (!catalogs->has_old) {
        return;
    }
    catalogs->has_old = false;

    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (room->catalog != catalogs->newest && !room->closed &&
            room_is_idle(room, rooms->context->now_ms)) {
            asset_reload_renew_room(rooms, room);
        }
        if (room->catalog != catalogs->newest) {
            catalogs->has_old = true;
        }
    }

    struct session *session;
    TAILQ_FOREACH (session, &sessions->all, links.all) {
        if (session->player != NULL) {
            asset_reload_renew_player(rooms, session->player);
        }
        if (session->catalog != NULL && session->catalog != catalogs->newest) {
            catalogs->has_old = true;
        }
    }
    catalogs_prune(catalogs, is_used, &(struct users){rooms, sessions});
}
