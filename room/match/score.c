/* Turns the events of closed ticks into scores, messages and each round's result. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "room/match/match_state.h"
#include "room/sim/mode.h"

enum {
    STANDING_LEFT = -1
};

void score_begin_round(struct match *match, const struct world *world)
{
    match->round = world->round;
    match->play_start_tick = world->tick + match->timeline.arena.options.freeze_ticks;
    memset(match->lost_tick, 0, sizeof match->lost_tick);
    memset(match->vehicle_frags, 0, sizeof match->vehicle_frags);

    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        bool seated =
            player->used && player->presence != PRESENCE_LEFT && player->entrant.point != NO_POINT;
        player->tally = (struct tally){.took_part = seated, .vehicle = player->entrant.point};
    }
}

/* How well a player's side did. Higher is better. */
static int32_t standing(const struct match *match, const struct world *world,
                        const struct tally *tally)
{
    if (tally->left_tick != 0) {
        return STANDING_LEFT;
    }

    int side = world->vehicles[tally->vehicle].side;
    struct side_record record = {0};
    for (int i = 0; i < match->player_capacity; i++) {
        const struct tally *other = &match->players[i].tally;
        if (other->took_part && other->left_tick == 0 &&
            world->vehicles[other->vehicle].side == side) {
            int32_t lost_tick = match->lost_tick[other->vehicle];
            record.survived_until_tick =
                MAX(record.survived_until_tick, lost_tick != 0 ? lost_tick : INT32_MAX);
        }
    }
    for (int i = 0; i < world->vehicle_count; i++) {
        if (world->vehicles[i].side == side) {
            record.frags += match->vehicle_frags[i];
        }
    }
    return mode_get(match->setup.settings.mode)->standing(&record);
}

static void describe_player(const struct match *match, const struct world *world,
                            const struct match_player *player, struct player_result *result)
{
    const struct tally *tally = &player->tally;
    int32_t last_tick = tally->left_tick != 0 ? MIN(tally->left_tick, world->tick) : world->tick;
    result->account = player->entrant.account;
    result->side = world->vehicles[tally->vehicle].side;
    result->left_early = tally->left_tick != 0;
    result->removed = tally->removed;
    result->frags = tally->frags;
    result->deaths = tally->deaths;
    result->ticks_played = MAX(last_tick - match->play_start_tick, 0);

    for (int id = 1;
         id <= match->setup.rules->weapon_count && result->weapon_count < MAX_WEAPONS_USED; id++) {
        if (tally->shots[id] > 0) {
            struct weapon_result *weapon = &result->weapons[result->weapon_count++];
            TEXT_COPY(weapon->id, match->setup.rules->weapons[id].id);
            weapon->shots = tally->shots[id];
            weapon->hits = tally->hits[id];
        }
    }
}

/* A round that was cut short is rated only to put those who walked out last. */
static void rank_players(struct round_result *result, const int32_t *standings)
{
    uint32_t sides = 0;
    bool anyone_left = false;
    for (int i = 0; i < result->player_count; i++) {
        struct player_result *player = &result->players[i];
        sides |= (uint32_t)!player->removed << player->side;
        anyone_left |= player->left_early && !player->removed;
        player->rank = 1;
        for (int j = 0; j < result->player_count; j++) {
            player->rank +=
                standings[j] > standings[i] && (result->completed || player->left_early);
        }
    }
    result->rated = __builtin_popcount(sides) >= 2 && (result->completed || anyone_left);
}

static bool has_won(const struct tally *tally, vehicle_set winners)
{
    return tally->took_part && tally->left_tick == 0 &&
           (winners & vehicle_bit(tally->vehicle)) != 0;
}

static void report_round(struct match *match, const struct world *world, bool completed,
                         vehicle_set winners)
{
    struct round_result *result =
        memory_new(1, sizeof *result + (size_t)match->player_capacity * sizeof result->players[0]);
    int32_t standings[MAX_PLAYERS] = {0};
    memcpy(result->match_id, match->setup.id, MATCH_ID_SIZE);
    result->match_started_s = match->setup.started_s;
    result->ended_s = match->setup.started_s + world->tick / TICKS_PER_S;
    result->mode = match->setup.settings.mode;
    result->theatre = match->setup.settings.theatre;
    result->round = match->round;
    result->completed = completed;

    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        if (player->tally.took_part && player_is_bot(player)) {
            result->bot_count++;
        } else if (player->tally.took_part) {
            standings[result->player_count] = standing(match, world, &player->tally);
            result->players[result->player_count].won = has_won(&player->tally, winners);
            describe_player(match, world, player, &result->players[result->player_count++]);
        }
    }

    rank_players(result, standings);
    match_report(match, (struct mail){.kind = MAIL_ROUND, .result = result}, NULL, 0);
}

static void complete_round(struct match *match, const struct world *world, vehicle_set winners)
{
    struct round_over over = {.round = match->round};
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (has_won(&player->tally, winners)) {
            player->score.wins++;
            over.winners[over.winners_count++] = player->score;
        }
    }
    match_announce(match, MESSAGE_ROUND_OVER, &over);
    report_round(match, world, true, winners);
}

bool score_cut_round_short(struct match *match)
{
    /* A round that is already decided stands, or a sunk owner could take the win away. */
    const struct world *world = match_world(match);
    if (world->phase == PHASE_AFTERMATH) {
        complete_round(match, world, mode_get(match->setup.settings.mode)->winners(world));
        return false;
    }

    bool under_way = world->tick > match->play_start_tick;
    if (under_way) {
        report_round(match, world, false, 0);
    }
    return under_way;
}

static void end_round(struct match *match, const struct event *event, const struct world *world)
{
    complete_round(match, world, event->winners);
    if (world->phase == PHASE_OVER || match->is_last_round) {
        match_finish(match, false);
        return;
    }
    roster_turn_round(match, world);
    score_begin_round(match, world);
}

static void credit_crew(struct match *match, const struct vehicle *vehicle, int frags, int deaths,
                        struct loss *loss)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        if (vehicle->seats[i].player != NOBODY) {
            struct match_player *player = &match->players[vehicle->seats[i].player];
            player->tally.frags += frags;
            player->score.frags += frags;
            player->tally.deaths += deaths;
            player->score.deaths += deaths;
            loss->scores[loss->scores_count++] = player->score;
        }
    }
}

static void count_loss(struct match *match, const struct event *event, const struct world *world)
{
    struct loss loss = {
        .victim = event->victim,
        .actor = event->actor == NOBODY ? -1 : event->actor,
        .cause = event->cause,
        .weapon = event->weapon,
        .x = event->at.x / UNIT,
        .y = event->at.y / UNIT,
    };

    match->lost_tick[event->victim] = event->tick;
    credit_crew(match, &world->vehicles[event->victim], 0, 1, &loss);
    if (event->scores) {
        match->vehicle_frags[event->actor]++;
        credit_crew(match, &world->vehicles[event->actor], 1, 0, &loss);
    }

    /* Everyone hears of it, but only those who could see the vehicle learn where. */
    struct loss rumour = loss;
    rumour.unseen = true;
    rumour.x = 0;
    rumour.y = 0;
    struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        const struct tally *tally =
            viewer->player != NOBODY ? &match->players[viewer->player].tally : NULL;
        bool saw = match->sight == NULL || tally == NULL ||
                   (tally->took_part && sight_includes(match->sight->vehicles[event->victim],
                                                       world->vehicles[tally->vehicle].side));
        viewer_tell(viewer, MESSAGE_LOSS, saw ? &loss : &rumour);
    }
    journal_add_message(match->journal, timeline_closed(&match->timeline), MESSAGE_LOSS, &loss);
}

static void count_up(uint16_t *counter)
{
    *counter += *counter < UINT16_MAX;
}

void score_take_event(struct timeline *timeline, const struct event *event,
                      const struct world *world)
{
    struct match *match = CONTAINER_OF(timeline, struct match, timeline);
    switch (event->kind) {
    case EVENT_FIRED:
        match->last_gunner[event->actor][event->weapon] = event->player;
        count_up(&match->players[event->player].tally.shots[event->weapon]);
        break;
    case EVENT_HIT:
        if (event->scores) {
            count_up(&match->players[match->last_gunner[event->actor][event->weapon]]
                          .tally.hits[event->weapon]);
        }
        break;
    case EVENT_DESTROYED:
        count_loss(match, event, world);
        break;
    case EVENT_ROUND_OVER:
        end_round(match, event, world);
        break;
    default:
        break;
    }
}
