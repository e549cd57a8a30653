#include "room/match/score.h"

#include <string.h>

#include "room/match/broadcast.h"
#include "room/match/round_report.h"
#include "room/match/turnover.h"
#include "room/match/viewer.h"
#include "room/sim/mode.h"

void score_begin_round(struct match *match, const struct world *world)
{
    match->round.number = world->round;
    match->round.is_called_off = false;
    match->round.play_start_tick = world->tick + match->timeline.arena.options.freeze_ticks;
    memset(match->round.lost_tick, 0, sizeof match->round.lost_tick);
    memset(match->round.vehicle_frags, 0, sizeof match->round.vehicle_frags);

    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        bool seated = player_is_present(player) && player->entrant.point != NO_POINT;
        player->tally = (struct tally){.took_part = seated,
                                       .vehicle = player->entrant.point,
                                       .party_id = player->entrant.party.id};
    }
}

static void complete_round(struct match *match, const struct world *world,
                           const struct outcome *outcome, bool goes_on)
{
    struct round_over over = {.round = match->round.number,
                              .winning_side = outcome->winning_side + 1,
                              .side_scores = {outcome->side_scores[0], outcome->side_scores[1]}};
    if (outcome->winning_side != NO_SIDE) {
        (*(outcome->winning_side == 0 ? &match->side_wins.first : &match->side_wins.second))++;
    }

    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (player->used && tally_has_won(&player->tally, outcome->winners)) {
            player->score.wins++;
            over.winners[over.winners_count++] = player->score;
        }
    }
    broadcast_message(match, MESSAGE_ROUND_OVER, &over);

    /* So that a round which is saved is in the replay too, whenever the shard may crash. */
    broadcast_flush_journal(match);
    round_report_send(match, world, outcome, goes_on);
}

bool score_cut_round_short(struct match *match)
{
    /* A round that is already decided stands, or a sunk owner could take the win away. */
    const struct world *world = timeline_now(&match->timeline);
    if (world->phase == PHASE_AFTERMATH) {
        struct outcome outcome = mode_outcome(&match->timeline.arena, world);
        complete_round(match, world, &outcome, false);
        return false;
    }

    bool under_way = world->tick > match->round.play_start_tick;
    if (under_way) {
        round_report_send(match, world, NULL, false);
    }
    return under_way;
}

static void end_round(struct match *match, const struct event *event, const struct world *world)
{
    bool goes_on = world->phase != PHASE_OVER && !match->is_last_round;
    complete_round(match, world, &event->outcome, goes_on);
    if (!goes_on) {
        broadcast_match_over(match, false);
        return;
    }
    turnover_begin_round(match, world);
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

/* As a player index plus 1, or 0: whoever is in its first seat that isn't empty. */
static int32_t name_crew(const struct vehicle *vehicle)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        if (vehicle->seats[i].player != NOBODY) {
            return vehicle->seats[i].player + 1;
        }
    }
    return 0;
}

/* Whoever last fired the weapon, or NULL if they have gone from its vehicle. */
static struct match_player *gunner_of(struct match *match, const struct event *event)
{
    struct match_player *player =
        &match->players[match->round.last_gunner[event->actor][event->weapon]];
    return player_is_present(player) && player->entrant.point == event->actor ? player : NULL;
}

static int32_t name_actor(struct match *match, const struct event *event, const struct world *world)
{
    if (event->actor == NOBODY) {
        return 0;
    }

    const struct match_player *gunner =
        event->cause == CAUSE_WEAPON ? gunner_of(match, event) : NULL;
    return gunner != NULL ? match_index_of(match, gunner) + 1
                          : name_crew(&world->vehicles[event->actor]);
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
        .victim_player = name_crew(&world->vehicles[event->victim]),
        .actor_player = name_actor(match, event, world),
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

/* Awards for aim leave out what is dropped, called or sprayed. */
static bool is_aimed(const struct match *match, weapon_id id)
{
    const struct weapon *weapon = &match->setup.rules->weapons[id];
    return weapon->launch == LAUNCH_FIRED && !weapon_is_automatic(weapon);
}

static void count_shot(struct match *match, const struct event *event)
{
    struct match_player *player = &match->players[event->player];
    match->round.last_gunner[event->actor][event->weapon] = event->player;
    count_up(&player->tally.shots[event->weapon]);
    player->feats.shots += is_aimed(match, event->weapon) ? 1 : 0;
}

static bool sees(const struct match *match, int point, int other)
{
    int side = timeline_now(&match->timeline)->vehicles[point].side;
    return match->sight == NULL || sight_includes(match->sight->vehicles[other], side);
}

/* Neither crew learns of the other by it, or firing blind would find enemies. */
static void report_hit(struct match *match, const struct event *event)
{
    struct hit hit = {event->victim, NO_POINT, event->impact.damage,
                      angle_wrap(event->impact.heading), event->impact.bounced};
    struct viewer *viewer;
    TAILQ_FOREACH (viewer, &match->viewers, link) {
        int point =
            viewer->player != NOBODY ? match->players[viewer->player].entrant.point : NO_POINT;
        if (viewer->revision >= REVISION_SECOND_RELEASE &&
            (point == event->victim ||
             (point == event->actor && sees(match, point, event->victim)))) {
            hit.actor = sees(match, point, event->actor) ? event->actor : NO_POINT;
            viewer_tell(viewer, MESSAGE_HIT, &hit);
        }
    }
}

static void count_hit(struct match *match, const struct event *event)
{
    struct match_player *gunner = gunner_of(match, event);
    if (event->scores && gunner != NULL) {
        /* One blast may hit several. */
        struct tally *tally = &gunner->tally;
        if (tally->hits[event->weapon] < tally->shots[event->weapon]) {
            count_up(&tally->hits[event->weapon]);
        }
        gunner->feats.hits += is_aimed(match, event->weapon) ? 1 : 0;
        gunner->feats.damage = MIN(gunner->feats.damage + event->impact.damage, INT32_MAX / 2);
    }

    report_hit(match, event);
}

static void count_zone(struct match *match, const struct event *event)
{
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (player_is_present(player) && player->entrant.point != NO_POINT &&
            (event->takers & vehicle_bit(player->entrant.point)) != 0) {
            player->feats.zones++;
        }
    }
}

void score_take_event(struct timeline *timeline, const struct event *event,
                      const struct world *world)
{
    struct match *match = CONTAINER_OF(timeline, struct match, timeline);
    switch (event->kind) {
    case EVENT_FIRED:
        count_shot(match, event);
        break;
    case EVENT_HIT:
        count_hit(match, event);
        break;
    case EVENT_ZONE_TAKEN:
        count_zone(match, event);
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
