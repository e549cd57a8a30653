#include "room/match/turnover.h"

#include "room/match/fillers.h"
#include "room/match/roster.h"
#include "room/sim/mode.h"

/* Who is in one vehicle, or on one side. */
struct company {
    int people;
    int bots;
    int64_t rating_hundredths;
};

static void count_companies(const struct match *match, struct company crews[MAX_VEHICLES],
                            struct company sides[TEAM_SIDES])
{
    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        int point = player->entrant.point;
        if (!player_is_present(player) || point == NO_POINT) {
            continue;
        }
        if (player_is_bot(player)) {
            crews[point].bots++;
        } else {
            crews[point].people++;
            sides[point % TEAM_SIDES].people++;
            sides[point % TEAM_SIDES].rating_hundredths += player->entrant.rating_hundredths;
        }
    }
}

static struct company crew_at(const struct match *match, int point)
{
    struct company crews[MAX_VEHICLES] = {0};
    struct company sides[TEAM_SIDES] = {0};
    count_companies(match, crews, sides);
    return crews[point];
}

static bool wrecks_return(const struct match *match)
{
    return mode_get(match->setup.settings.mode)->respawns;
}

static int weaker_side(const struct company sides[TEAM_SIDES])
{
    if (sides[0].people != sides[1].people) {
        return sides[0].people < sides[1].people ? 0 : 1;
    }
    return sides[0].rating_hundredths <= sides[1].rating_hundredths ? 0 : 1;
}

/* One without people: on this side if need be, or else the weaker; then a bot's; then the soundest.
 * NO_POINT if there is none, or if it must be alive and none is. */
static int choose_vehicle(const struct match *match, const struct world *world, int side,
                          bool must_live)
{
    enum {
        APPEAL_OF_BOT = 1 << 16,
        APPEAL_OF_SIDE = 1 << 17
    };

    struct company crews[MAX_VEHICLES] = {0};
    struct company sides[TEAM_SIDES] = {0};
    count_companies(match, crews, sides);
    side = side != NO_SIDE ? side : weaker_side(sides);

    int best = NO_POINT;
    int best_appeal = -1;
    for (int point = 0; point < world->vehicle_count; point++) {
        const struct vehicle *vehicle = &world->vehicles[point];
        bool lives = vehicle->state == VEHICLE_ALIVE && crews[point].bots > 0;
        int appeal = lives ? vehicle->hit_points : 0;
        appeal += crews[point].bots > 0 ? APPEAL_OF_BOT : 0;
        appeal += match->setup.settings.teams && vehicle->side == side ? APPEAL_OF_SIDE : 0;
        if (crews[point].people == 0 && (lives || !must_live) && appeal > best_appeal) {
            best = point;
            best_appeal = appeal;
        }
    }
    return best;
}

/* It acts in the first tick that is still open. */
static void give(struct match *match, const struct match_player *player, enum order_kind kind,
                 int value)
{
    timeline_add(&match->timeline, (struct order){.value = (int16_t)value,
                                                  .kind = (uint8_t)kind,
                                                  .player = match_index_of(match, player)});
}

static bool drives(const struct match *match, const struct world *world,
                   const struct match_player *player)
{
    int vehicle;
    int seat;
    return world_find_seat(world, match_index_of(match, player), &vehicle, &seat) &&
           arena_preset(&match->timeline.arena, &world->vehicles[vehicle])->seats[seat].drives;
}

/* The one that drives, if any does. NULL if the vehicle has none. */
static struct match_player *find_bot(struct match *match, const struct world *world, int point)
{
    struct match_player *found = NULL;
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (player_is_present(player) && player_is_bot(player) && player->entrant.point == point &&
            (found == NULL || drives(match, world, player))) {
            found = player;
        }
    }
    return found;
}

static void join_round(struct match *match, const struct world *world, struct match_player *player,
                       int point)
{
    struct tally *tally = &player->tally;
    if (!tally->took_part) {
        *tally = (struct tally){.took_part = true, .vehicle = point, .first_tick = world->tick};
    }
    if (world->vehicles[tally->vehicle].side != world->vehicles[point].side &&
        match->setup.settings.teams) {
        tally->is_excused = true;
    }

    tally->vehicle = point;
    tally->left_tick = 0;
    player->entrant.point = point;
    player->entrant.preset = world->vehicles[point].preset;
    roster_set_presence(match, player,
                        player->presence == PRESENCE_DROPPED ? PRESENCE_DROPPED : PRESENCE_PLAYING);
}

static void report_seat(struct match *match, const struct match_player *player, member_id relieved)
{
    match_report(match, (struct mail){.kind = MAIL_SEATED, .other = relieved}, &player->entrant,
                 sizeof player->entrant);
    fillers_follow_people(match);
}

static void take_over(struct match *match, const struct world *world, struct match_player *player,
                      int point)
{
    struct match_player *bot = find_bot(match, world, point);
    member_id relieved = bot != NULL ? bot->entrant.id : 0;
    if (bot != NULL) {
        /* It stops, or it would be aground before they had found themselves on the map. */
        give(match, player, ORDER_RELIEVE, match_index_of(match, bot));
        give(match, player, ORDER_SPEED, 0);
        roster_remove(match, bot, true);
        bot->used = false;
    } else {
        give(match, player, ORDER_CLIMB, point);
    }

    if (!match->setup.settings.teams) {
        match->round.vehicle_frags[point] = 0;
        player->score.frags -= player->tally.frags - player->tally.forfeited_frags;
        player->tally.forfeited_frags = player->tally.frags;
    }
    join_round(match, world, player, point);
    report_seat(match, player, relieved);
}

/* Where wrecks return, a filler takes on a vehicle that would otherwise have nobody to drive it. */
static void vacate(struct match *match, struct match_player *player)
{
    const struct world *world = timeline_now(&match->timeline);
    int point = player->entrant.point;
    int index = match_index_of(match, player);
    bool was_driving = drives(match, world, player);
    player->entrant.point = NO_POINT;

    struct company rest = crew_at(match, point);
    if (!match->setup.open || !wrecks_return(match) || rest.bots > 0 ||
        (rest.people > 0 && !was_driving)) {
        give(match, player, ORDER_LEAVE, 0);
        return;
    }

    struct match_player *filler = fillers_add(match, point);
    give(match, filler, ORDER_RELIEVE, index);
    if (!match->setup.settings.teams) {
        match->round.vehicle_frags[point] = 0;
    }
    join_round(match, world, filler, point);
}

/* A rewind must not end the round before a change of seats, since that frees slots. Returns
 * whether the match goes on. */
static bool make_past_final(struct match *match)
{
    if (!match->over) {
        timeline_close(&match->timeline);
    }
    return !match->over;
}

/* One who took part in this round, and left. NULL if they didn't. */
static struct match_player *find_earlier_self(struct match *match, const struct entrant *entrant)
{
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (player->used && player->tally.took_part &&
            player->entrant.account == entrant->account) {
            return player;
        }
    }
    return NULL;
}

void turnover_enter(struct match *match, const struct entrant *entrant)
{
    bool goes_on = make_past_final(match);
    const struct world *world = timeline_now(&match->timeline);
    struct match_player *player = find_earlier_self(match, entrant);

    /* With one life to a round, leaving and coming back brings no second one. */
    bool may_play = goes_on && (player == NULL || wrecks_return(match));
    int side = player != NULL ? world->vehicles[player->tally.vehicle].side : NO_SIDE;
    bool must_live = !wrecks_return(match) && world->phase != PHASE_FREEZE;
    int point = may_play ? choose_vehicle(match, world, side, must_live) : NO_POINT;
    if (point == NO_POINT) {
        roster_set_presence(match, roster_add(match, entrant), PRESENCE_WAITING);
        return;
    }

    if (player == NULL) {
        player = roster_add(match, entrant);
    }
    player->entrant = *entrant;
    player->presence = PRESENCE_WAITING;
    take_over(match, world, player, point);
}

void turnover_leave(struct match *match, struct match_player *player, bool was_removed)
{
    bool goes_on = make_past_final(match);
    if (player_is_present(player)) {
        roster_remove(match, player, was_removed);
    }
    if (goes_on && player->tally.took_part && player->used) {
        vacate(match, player);
        fillers_follow_people(match);
    }
}

void turnover_climb(struct match *match, struct match_player *player,
                    const struct match_player *host)
{
    if (!make_past_final(match) || player->entrant.point == NO_POINT) {
        return;
    }

    const struct world *world = timeline_now(&match->timeline);
    int own = player->entrant.point;
    int point = host != NULL ? host->entrant.point
                             : choose_vehicle(match, world, world->vehicles[own].side, false);
    if (point == NO_POINT || point == own) {
        return;
    }

    struct company own_crew = crew_at(match, own);
    struct company crew = crew_at(match, point);
    int seats = arena_preset(&match->timeline.arena, &world->vehicles[point])->seat_count;
    if (host == NULL && own_crew.people + own_crew.bots > 1) {
        vacate(match, player);
        take_over(match, world, player, point);
    } else if (host != NULL && crew.people + crew.bots < seats) {
        vacate(match, player);
        give(match, player, ORDER_CLIMB, point);
        join_round(match, world, player, point);
        report_seat(match, player, 0);
    }
}

void turnover_begin_round(struct match *match, const struct world *world)
{
    if (!match_takes_latecomers(&match->setup)) {
        return;
    }

    for (int i = 0; i < match->player_capacity; i++) {
        match->players[i].used = player_is_present(&match->players[i]);
        match->players[i].tally = (struct tally){0};
    }
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        bool waits = player->used && player->entrant.point == NO_POINT;
        int point = waits ? choose_vehicle(match, world, NO_SIDE, false) : NO_POINT;
        if (point != NO_POINT) {
            take_over(match, world, player, point);
        }
    }

    for (int point = 0; point < world->vehicle_count && match->setup.open; point++) {
        struct company crew = crew_at(match, point);
        if (crew.people + crew.bots == 0) {
            struct match_player *filler = fillers_add(match, point);
            give(match, filler, ORDER_CLIMB, point);
            join_round(match, world, filler, point);
        }
    }
    fillers_follow_people(match);
}
