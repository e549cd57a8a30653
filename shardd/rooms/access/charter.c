#include "shardd/rooms/access/charter.h"

#include <string.h>

#include "room/sim/world.h"

struct charter *charters_find(const struct charters *charters, const char *folded)
{
    for (int i = 0; i < charters->count; i++) {
        if (strcmp(charters->all[i].name.folded, folded) == 0) {
            return &charters->all[i];
        }
    }
    return NULL;
}

const struct listed_player *charter_find_entry(const struct room_roster *roster, const char *folded)
{
    for (int i = 0; i < roster->count; i++) {
        if (strcmp(roster->all[i].name.folded, folded) == 0) {
            return &roster->all[i];
        }
    }
    return NULL;
}

bool charter_admits(const struct charter *charter, const char *folded)
{
    return charter == NULL || !charter->roster.is_set ||
           charter_find_entry(&charter->roster, folded) != NULL;
}

int charter_side_of(const struct charter *charter, const char *folded)
{
    const struct listed_player *entry =
        charter != NULL ? charter_find_entry(&charter->roster, folded) : NULL;
    return entry != NULL ? entry->side : NO_SIDE;
}

void charter_take_roster(struct charter *charter, struct room_roster *roster)
{
    for (int i = 0; i < roster->count; i++) {
        const struct listed_player *known =
            charter_find_entry(&charter->roster, roster->all[i].name.folded);
        roster->all[i].called = known != NULL ? known->called : 0;
    }
    charter->roster = *roster;
}
