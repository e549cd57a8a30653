#include "room/lobby/party_room.h"

#include "room/settings/offer.h"

static bool is_playlist_at_sea(const struct lobby *lobby)
{
    return lobby->policy == &room_policies[ROOM_QUICK] && lobby->settings.theatre == THEATRE_SEA;
}

bool party_room_can_grow(const struct lobby *lobby)
{
    return is_playlist_at_sea(lobby) && !lobby->running && lobby->settings.size < LARGEST_PARTY;
}

bool party_room_would_grow(const struct lobby *lobby, struct party_tie party)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (!party_ties_match(lobby->members[i].party, party)) {
            return false;
        }
    }
    return party_room_can_grow(lobby);
}

bool party_room_grow(struct lobby *lobby, struct party_tie party)
{
    if (!party_room_would_grow(lobby, party)) {
        return false;
    }

    /* By the classic rules only the large ocean has more spawn points. */
    struct room_settings *settings = &lobby->settings;
    settings->size++;
    if (settings->size > offer_spawn_points(lobby->rules, settings)) {
        settings->large_ocean = true;
    }
    return true;
}

bool party_room_shrink(struct lobby *lobby)
{
    int usual_size = lobby->rules->sea.spawn_points;
    if (!is_playlist_at_sea(lobby) || lobby->settings.size <= usual_size ||
        lobby->member_count > usual_size) {
        return false;
    }

    lobby->settings.size = usual_size;
    lobby->settings.large_ocean = false;
    return true;
}
