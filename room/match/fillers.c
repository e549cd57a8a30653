#include "room/match/fillers.h"

#include "room/lobby/bot_name.h"
#include "room/match/roster.h"
#include "room/sim/mode.h"

enum {
    /* At so many spawn points, one has a filler that is a little better than the rest. */
    BETTER_ONE_IN = 4,
    CALL_OFF_TICKS = 3 * TICKS_PER_S / 2
};

struct match_player *fillers_add(struct match *match, int point)
{
    struct entrant bot = {.id = FIRST_BOT_ID + point, .point = point};
    bot_name(bot.name, point);
    return roster_add(match, &bot);
}

void fillers_fill(struct match *match)
{
    struct world *world = timeline_now(&match->timeline);
    for (int point = 0; point < world->vehicle_count && match->setup.open; point++) {
        struct seat *seat = &world->vehicles[point].seats[0];
        if (seat->player == NOBODY) {
            seat->player = match_index_of(match, fillers_add(match, point));
        }
    }
    fillers_follow_people(match);
}

static bool is_person(const struct match_player *player)
{
    return player_is_present(player) && !player_is_bot(player);
}

/* Whether they hold a place on their side in earnest, and are no mate of an opponent's. */
static bool relieves_garrison(const struct match *match, const struct match_player *player)
{
    for (const struct match_player *other = match->players;
         other < match->players + match->player_capacity; other++) {
        if (is_person(other) && other->entrant.pledge.side != player->entrant.pledge.side &&
            party_ties_match(other->entrant.party, player->entrant.party)) {
            return false;
        }
    }
    return is_person(player) && player->entrant.pledge.is_made;
}

/* `people` has each side's, and `usual` is the skill that suits them. */
static int choose_skill(const struct match *match, int point, const int people[TEAM_SIDES],
                        int usual)
{
    const struct garrison *garrison = &match->setup.garrison;
    int side = point % TEAM_SIDES;
    if (garrison->is_posted && (people[0] == 0 || people[1] == 0)) {
        return people[side] == 0 ? garrison->skills[side] : MAX(usual, garrison->allies);
    }

    /* Neighbouring points are on different sides, so with teams each has a better one. */
    int place = match->setup.settings.teams ? point / TEAM_SIDES : point;
    bool is_better = place % BETTER_ONE_IN == BETTER_ONE_IN - 1;
    return MIN(is_better ? usual + 1 : usual, BOT_HARD);
}

void fillers_follow_people(struct match *match)
{
    int pledged[TEAM_SIDES] = {0};
    int people = 0;
    int total_skill = 0;
    vehicle_set newcomers = 0;
    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (is_person(player)) {
            people++;
            total_skill += player->entrant.skill;
        }
        if (match->setup.garrison.is_posted && relieves_garrison(match, player)) {
            pledged[player->entrant.pledge.side]++;
        }
        if (is_person(player) && player->entrant.is_newcomer && player->entrant.point != NO_POINT) {
            newcomers |= vehicle_bit(player->entrant.point);
        }
    }

    int skill = (total_skill + people / 2) / MAX(people, 1);
    for (int i = 0; i < match->player_capacity && match->setup.open; i++) {
        struct match_player *player = &match->players[i];
        if (player_is_present(player) && player_is_bot(player)) {
            player->bot.skill =
                (enum bot_skill)choose_skill(match, player->entrant.point, pledged, skill);
            player->bot.spares = newcomers;
        }
    }
}

void fillers_check_round(struct match *match)
{
    const struct world *world = timeline_now(&match->timeline);
    if (!match->setup.open || match->round.is_called_off || world->phase != PHASE_PLAY ||
        mode_get(match->setup.settings.mode)->respawns) {
        return;
    }

    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        int point = player->entrant.point;
        if (is_person(player) && point != NO_POINT &&
            world->vehicles[point].state != VEHICLE_WRECKED) {
            return;
        }
    }

    match->round.is_called_off = true;
    timeline_add(&match->timeline, (struct order){world->tick + 1, CALL_OFF_TICKS, ORDER_CALL_OFF});
}
