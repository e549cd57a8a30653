#include "room/match/score.h"

#include <string.h>

#include "room/match/broadcast.h"
#include "room/match/roster.h"
#include "room/match/round_report.h"
#include "room/match/viewer.h"
#include "room/sim/mode.h"

void score_begin_round(struct match *match, const struct world *world)
{
    match->round.number = world->round;
    match->round.play_start_tick = world->tick + match->timeline.arena.options.freeze_ticks;
    memset(match->round.lost_tick, 0, sizeof match->round.lost_tick);
    memset(match->round.vehicle_frags, 0, sizeof match->round.vehicle_frags);

    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        bool seated =
            player->used && player->presence != PRESENCE_LEFT && player->entrant.point != NO_POINT;
        player->tally = (struct tally){.took_part = seated, .vehicle = player->entrant.point};
    }
}

static void complete_round(struct match *match, const struct world *world, vehicle_set winners)
{
    struct round_over over = {.round = match->round.number};
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (tally_has_won(&player->tally, winners)) {
            player->score.wins++;
            over.winners[over.winners_count++] = player->score;
        }
    }
    broadcast_message(match, MESSAGE_ROUND_OVER, &over);
    round_report_send(match, world, true, winners);
}

bool score_cut_round_short(struct match *match)
{
    /* A round that is already decided stands, or a sunk owner could take the win away. */
    const struct world *world = timeline_now(&match->timeline);
    if (world->phase == PHASE_AFTERMATH) {
        complete_round(match, world, mode_get(match->setup.settings.mode)->winners(world));
        return false;
    }

    bool under_way = world->tick > match->round.play_start_tick;
    if (under_way) {
        round_report_send(match, world, false, 0);
    }
    return under_way;
}

static void end_round(struct match *match, const struct event *event, const struct world *world)
{
    complete_round(match, world, event->winners);
    if (world->phase == PHASE_OVER || match->is_last_round) {
        broadcast_match_over(match, false);
        return;
    }
    roster_reseat_for_round(match, world);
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

    match->round.lost_tick[event->victim] = event->tick;
    credit_crew(match, &world->vehicles[event->victim], 0, 1, &loss);
    if (event->scores) {
        match->round.vehicle_frags[event->actor]++;
        credit_crew(match, &world->vehicles[event->actor], 1, 0, &loss);
    }

    /* Everyone hears of it, but only those who could see the vehicle learn where. */
    struct loss unseen_loss = loss;
    unseen_loss.unseen = true;
    unseen_loss.x = 0;
    unseen_loss.y = 0;
    struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        const struct tally *tally =
            viewer->player != NOBODY ? &match->players[viewer->player].tally : NULL;
        bool saw = match->sight == NULL || tally == NULL ||
                   (tally->took_part && sight_includes(match->sight->vehicles[event->victim],
                                                       world->vehicles[tally->vehicle].side));
        viewer_tell(viewer, MESSAGE_LOSS, saw ? &loss : &unseen_loss);
    }
    journal_add_message(match->journal, timeline_closed(&match->timeline), MESSAGE_LOSS, &loss);
}

static void count_up(uint16_t *counter)
{
    if (*counter < UINT16_MAX) {
        (*counter)++;
    }
}

void score_take_event(struct timeline *timeline, const struct event *event,
                      const struct world *world)
{
    struct match *match = CONTAINER_OF(timeline, struct match, timeline);
    switch (event->kind) {
    case EVENT_FIRED:
        match->round.last_gunner[event->actor][event->weapon] = event->player;
        count_up(&match->players[event->player].tally.shots[event->weapon]);
        break;
    case EVENT_HIT:
        if (event->scores) {
            count_up(&match->players[match->round.last_gunner[event->actor][event->weapon]]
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
