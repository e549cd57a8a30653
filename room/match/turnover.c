#include "room/match/turnover.h"

#include "room/match/fillers.h"
#include "room/match/roster.h"
#include "room/match/vacancy.h"
#include "room/sim/mode.h"

static bool wrecks_return(const struct match *match)
{
    return mode_get(match->setup.settings.mode)->respawns;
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

/* Mates who began the round before there was a party now play it as one. */
static void note_party(struct match *match, struct party_tie party)
{
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *mate = &match->players[i];
        if (player_is_present(mate) && party_ties_match(mate->entrant.party, party) &&
            mate->tally.party_id == 0) {
            mate->tally.party_id = party.id;
        }
    }
}

static void join_round(struct match *match, const struct world *world, struct match_player *player,
                       int point)
{
    struct tally *tally = &player->tally;
    if (!tally->took_part) {
        *tally = (struct tally){.took_part = true, .vehicle = point, .first_tick = world->tick};
    }
    note_party(match, player->entrant.party);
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

static void climb_in(struct match *match, const struct world *world, struct match_player *player,
                     int point)
{
    give(match, player, ORDER_CLIMB, point);
    join_round(match, world, player, point);
    report_seat(match, player, 0);
}

/* Beside the people who are there, if a seat is free, and otherwise in a bot's place. */
static void move_in(struct match *match, const struct world *world, struct match_player *player,
                    int point)
{
    if (vacancy_crew_at(match, point).people > 0 && vacancy_has_free_seat(match, world, point)) {
        climb_in(match, world, player, point);
    } else {
        take_over(match, world, player, point);
    }
}

/* Where wrecks return, or if the player was put out, a filler takes on a vehicle that would
 * otherwise have nobody to drive it. */
static void vacate(struct match *match, struct match_player *player, bool was_removed)
{
    const struct world *world = timeline_now(&match->timeline);
    int point = player->entrant.point;
    int index = match_index_of(match, player);
    bool was_driving = drives(match, world, player);
    player->entrant.point = NO_POINT;

    struct company rest = vacancy_crew_at(match, point);
    if (!match->setup.open || !(wrecks_return(match) || was_removed) || rest.bots > 0 ||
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
    int point = may_play ? vacancy_for_entrant(match, world, entrant, side, must_live) : NO_POINT;
    if (point == NO_POINT) {
        roster_set_presence(match, roster_add(match, entrant), PRESENCE_WAITING);
        return;
    }

    if (player == NULL) {
        player = roster_add(match, entrant);
    }
    player->entrant = *entrant;
    player->presence = PRESENCE_WAITING;
    move_in(match, world, player, point);
}

void turnover_leave(struct match *match, struct match_player *player, bool was_removed)
{
    bool goes_on = make_past_final(match);
    if (player_is_present(player)) {
        roster_remove(match, player, was_removed);
    }
    if (goes_on && player->tally.took_part && player->used) {
        vacate(match, player, was_removed);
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
    int point = host != NULL ? host->entrant.point : vacancy_for_climber(match, world, player);
    if (point == NO_POINT || point == own) {
        return;
    }

    struct company own_crew = vacancy_crew_at(match, own);
    if (host == NULL && own_crew.people + own_crew.bots > 1) {
        vacate(match, player, false);
        take_over(match, world, player, point);
    } else if (host != NULL && vacancy_has_free_seat(match, world, point)) {
        vacate(match, player, false);
        climb_in(match, world, player, point);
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
        int point =
            waits ? vacancy_for_entrant(match, world, &player->entrant, NO_SIDE, false) : NO_POINT;
        if (point != NO_POINT) {
            move_in(match, world, player, point);
        }
    }

    for (int point = 0; point < world->vehicle_count && match->setup.open; point++) {
        struct company crew = vacancy_crew_at(match, point);
        if (crew.people + crew.bots == 0) {
            struct match_player *filler = fillers_add(match, point);
            give(match, filler, ORDER_CLIMB, point);
            join_round(match, world, filler, point);
        }
    }
    fillers_follow_people(match);
}
