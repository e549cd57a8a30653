#include "shardd/rooms/front.h"

#include <string.h>

#include "base/clock.h"
#include "room/lobby/pledges.h"
#include "shardd/records/war/situation_view.h"
#include "shardd/sessions/session_send.h"
#include "shardd/war/enlistment.h"

static void add_fighters(struct war_view *view, int region, struct side_pair fighters)
{
    if (region >= 0 && region < view->regions_count) {
        view->regions[region].fighters.first += fighters.first;
        view->regions[region].fighters.second += fighters.second;
    }
}

static void count_fighters(const struct rooms *rooms, struct war_view *view)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (!room->closed && war_goes_on_for(rooms->war, &room->stake)) {
            add_fighters(view, room->stake.region, pledges_count(&room->lobby));
        }
    }

    CLUSTER_FOREACH_OTHER (other, rooms->players->cluster) {
        for (int i = 0; i < other->rooms.count; i++) {
            const struct room_listing *listing = &other->rooms.all[i].listing;
            add_fighters(view, listing->region - 1, listing->fighters);
        }
    }
}

static void bring_up_to_date(struct rooms *rooms)
{
    /* A new day renews what may be gained against bots. */
    uint32_t day = (uint32_t)(context_wall_s(rooms->context) / S_PER_DAY);
    uint32_t source_version = rooms->war->version + rooms->version + day +
                              rooms->context->settings_version +
                              cluster_rooms_version(rooms->players->cluster);
    if (source_version == rooms->front.source_version) {
        return;
    }

    struct war_view view;
    memset(&view, 0, sizeof view);
    if (war_is_waged(rooms->war)) {
        situation_view_describe(&rooms->war->situation, rooms->catalogs.newest,
                                context_wall_s(rooms->context), &view);
        view.suggested_side = enlistment_suggest(rooms->war);
        count_fighters(rooms, &view);
    }
    rooms->front.source_version = source_version;

    /* Both have their padding cleared. */
    if (memcmp((const char *)&view, (const char *)&rooms->front.view, sizeof view) != 0) {
        memcpy(&rooms->front.view, &view, sizeof view);
        rooms->front.version++;
    }
}

void front_describe(struct rooms *rooms, struct war_view *view)
{
    bring_up_to_date(rooms);
    *view = rooms->front.view;
    situation_view_set_clock(view, rooms->context->settings.season_days,
                             context_wall_s(rooms->context));
}

void front_send(struct rooms *rooms, struct session *session)
{
    struct war_view view;
    front_describe(rooms, &view);
    if (session->player != NULL) {
        view.own_side = view.season != 0 ? enlistment_side(rooms->war, session->player) + 1 : 0;
        session->player->sent.war = rooms->front.version;
    }
    session_tell(session, MESSAGE_WAR, &view);
}

void front_show(struct rooms *rooms, struct player *player)
{
    bring_up_to_date(rooms);
    if (player->session != NULL && session_knows_expansion(player->session) &&
        player->sent.war != rooms->front.version) {
        front_send(rooms, player->session);
    }
}
