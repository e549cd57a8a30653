#include "room/bots/commander.h"

enum {
    LEAD_PERCENT = 60, /* since few keep their course for as long as a call takes */
    SCREEN_DISTANCE = 150 * UNIT,
};

/* Returns whether it is worth calling now, and if so where. */
static bool choose_place(const struct thought *thought, const struct weapon *weapon,
                         struct point *place)
{
    const struct motion *own = &thought->own->motion;
    const struct motion *target = &thought->target->motion;
    if (weapon->action != WEAPON_FUSE) {
        *place =
            point_add(own->at, point_along(angle_toward(own->at, target->at), SCREEN_DISTANCE));
        return 3 * thought->own->hit_points < thought->preset->hit_points;
    }

    int32_t lead = target->speed * weapon->lifetime / 100 * LEAD_PERCENT;
    *place = point_add(target->at, point_along(target->heading, lead));
    return !thought->is_gentle && point_within(own->at, *place, weapon->reach);
}

static void call_support(struct thought *thought)
{
    const struct seat_design *seat = &thought->preset->seats[thought->station];
    for (int slot = 0; slot < seat->mount_count && !thought->bot->holds_fire; slot++) {
        const struct mount *mount = &thought->own->mounts[seat->mounts[slot]];
        const struct weapon *weapon = &thought->arena->rules->weapons[mount->weapon];
        struct point place;
        if (mount_is_ready(mount, thought->view->tick) && weapon->launch == LAUNCH_CALLED &&
            choose_place(thought, weapon, &place)) {
            thought_order(thought, ORDER_SELECT, slot);
            thought_order(thought, ORDER_CALL, order_place_of(&thought->arena->terrain, place));
            return;
        }
    }
}

void commander_think(struct thought *thought)
{
    if (thought->target == NULL) {
        return;
    }

    if (thought->preset->seats[thought->seat].marks &&
        thought->view->tick + TICKS_PER_S >= thought->own->mark_ends_tick) {
        thought_order(thought, ORDER_MARK, (int32_t)(thought->target - thought->view->vehicles));
    }
    call_support(thought);
}
