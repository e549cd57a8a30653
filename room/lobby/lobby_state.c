#include "room/lobby/lobby_state.h"

struct member *lobby_find(const struct lobby *lobby, member_id id)
{
    for (int i = 0; i < lobby->member_count; i++) {
        if (lobby->members[i].id == id) {
            return &lobby->members[i];
        }
    }
    return NULL;
}

int lobby_count_people(const struct lobby *lobby)
{
    int count = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        if (!lobby->members[i].bot) {
            count++;
        }
    }
    return count;
}
