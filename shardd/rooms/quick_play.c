#include "shardd/rooms/quick_play.h"

#include <sodium.h>

#include "base/clock.h"
#include "base/text.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/muster.h"

/* Prefers the fullest room, so that strangers meet; and of those, one that is about to start. */
enum {
    APPEAL_PER_MEMBER = 2,
    APPEAL_OF_STARTING = 1
};

int quick_play_appeal(const struct rooms *rooms, const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    if (room->closed || room->catalog != rooms->catalogs.newest ||
        lobby->playlist == PLAYLIST_NONE || lobby_admits(lobby) != REFUSAL_NONE) {
        return 0;
    }
    return APPEAL_PER_MEMBER * lobby->member_count + (lobby->running ? 0 : APPEAL_OF_STARTING);
}

/* A leader needs places for those of their party who aren't there already. */
static bool suits(const struct rooms *rooms, const struct room *room, const struct player *player)
{
    int coming = player->company.followers;
    for (int i = 0; i < room->lobby.member_count && coming > 0; i++) {
        if (room->lobby.members[i].party.id == player->company.tie.id) {
            coming--;
        }
    }
    return !door_bars(&room->door, player, rooms->context->now_ms) &&
           (coming == 0 || lobby_space_for_party(&room->lobby) > coming);
}

static enum refusal open_room(struct rooms *rooms, enum playlist playlist, struct room **room)
{
    struct context *context = rooms->context;
    if (!load_has_place(&context->load)) {
        return REFUSAL_BUSY_FOR_MATCHES;
    }

    const struct playlist_design *design = playlist_get(playlist);
    char name[NAME_SIZE];
    rooms_make_name(rooms, design->room_name, name);

    /* Any map may come first. */
    const struct ruleset *rules = &rooms->catalogs.newest->rules;
    int last_map = (int)randombytes_uniform((uint32_t)rules->map_count);
    struct room_settings defaults = rooms_default_settings(rooms);
    struct room_settings settings = playlist_settings(playlist, rules, &defaults, last_map);
    enum refusal refusal = rooms_open(rooms, name, ROOM_QUICK, &settings, NO_OWNER, room);
    if (refusal == REFUSAL_NONE) {
        int64_t wait_s = design->starts_at_once ? 0 : context->settings.quick_wait;
        load_promise_place(&context->load);
        (*room)->lobby.playlist = playlist;
        (*room)->lobby.starts_ms = context->now_ms + wait_s * MS_PER_S;
    }
    return refusal;
}

enum refusal quick_play_enter(struct rooms *rooms, struct player *player, int playlist)
{
    if (muster_confines(rooms, player)) {
        return REFUSAL_NO_PROGRAMS;
    }
    if (!playlist_is_offered(playlist, &rooms->catalogs.newest->rules)) {
        return REFUSAL_NO_SUCH_CHOICE;
    }
    if (playlist_get(playlist)->preset != PRESET_CLASSIC &&
        !session_knows_expansion(player->session)) {
        return REFUSAL_NEEDS_UPDATE;
    }

    struct room *best = NULL;
    int best_appeal = 0;
    struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        int appeal = (int)room->lobby.playlist == playlist ? quick_play_appeal(rooms, room) : 0;
        if (appeal > best_appeal && suits(rooms, room, player)) {
            best = room;
            best_appeal = appeal;
        }
    }
    if (transfer_to_quick_play(rooms->players, player, (enum playlist)playlist, best_appeal)) {
        return REFUSAL_NONE;
    }

    enum refusal refusal =
        best == NULL ? open_room(rooms, (enum playlist)playlist, &best) : REFUSAL_NONE;
    return refusal != REFUSAL_NONE ? refusal : members_join(rooms, best, player);
}
