#include "room/match/match_handover.h"

#include "base/clock.h"
#include "room/match/activity.h"
#include "room/match/match_state.h"
#include "room/match/roster.h"
#include "room/match/viewer.h"
#include "room/settings/room_settings.h"
#include "room/sync/replay_format.h"
#include "room/sync/view.h"
#include "room/sync/world_codec.h"

enum {
    MAX_REWIND_MS = 1000,
    MAX_CALENDAR = 1 << 16,
    LAST_TICK = INT32_MAX - 100000000
};

static void visit_point(struct codec *codec, struct point *point)
{
    CODEC_ANY(codec, point->x);
    CODEC_ANY(codec, point->y);
}

static void visit_bot(struct codec *codec, void *record)
{
    struct bot *bot = record;
    CODEC_RANGE(codec, bot->player, 0, MAX_PLAYERS - 1);
    CODEC_RANGE(codec, bot->skill, 0, BOT_SKILL_COUNT - 1);
    CODEC_ANY(codec, bot->random);
    CODEC_ANY(codec, bot->next_thought_tick);
    CODEC_ANY(codec, bot->next_variation_tick);
    CODEC_ANY(codec, bot->aim_error);
    CODEC_ANY(codec, bot->flank);

    CODEC_ANY(codec, bot->has_goal);
    visit_point(codec, &bot->goal);
    CODEC_RANGE(codec, bot->way_count, 0, BOT_WAY_POINTS);
    for (int i = 0; i < bot->way_count; i++) {
        visit_point(codec, &bot->way[i]);
    }
    CODEC_ANY(codec, bot->next_route_tick);
    CODEC_ANY(codec, bot->saw_enemy_tick);
    CODEC_ANY(codec, bot->unstuck_tick);
    CODEC_RANGE(codec, bot->failed_escapes, 0, INT16_MAX);

    CODEC_RANGE(codec, bot->movement, BOT_COMMAND_NONE, BOT_COMMAND_OPEN_FIRE);
    CODEC_ANY(codec, bot->movement_ends_tick);
    CODEC_ANY(codec, bot->holds_fire);

    CODEC_ANY(codec, bot->spares);
    CODEC_RANGE(codec, bot->zone, 0, ZONES - 1);
    visit_point(codec, &bot->anchor);
    CODEC_ANY(codec, bot->anchor_tick);
    CODEC_ANY(codec, bot->escape_heading);
}

static void visit_entrant(struct codec *codec, void *record)
{
    struct entrant *entrant = record;
    CODEC_ANY(codec, entrant->id);
    CODEC_ANY(codec, entrant->account);
    CODEC_TEXT(codec, entrant->name);
    CODEC_RANGE(codec, entrant->skill, 0, BOT_SKILL_COUNT - 1);
    CODEC_RANGE(codec, entrant->point, NO_POINT, MAX_VEHICLES - 1);
    CODEC_RANGE(codec, entrant->seat, 0, MAX_SEATS - 1);
    CODEC_RANGE(codec, entrant->preset, 0, MAX_PRESETS - 1);
    CODEC_ANY(codec, entrant->is_newcomer);
    CODEC_ANY(codec, entrant->rating_hundredths);
    CODEC_ANY(codec, entrant->party.id);
    CODEC_ANY(codec, entrant->party.shares_vehicle);
    CODEC_ANY(codec, entrant->pledge.is_made);
    CODEC_RANGE(codec, entrant->pledge.side, 0, TEAM_SIDES - 1);
    CODEC_ANY(codec, entrant->is_program);
}

static void visit_tally(struct codec *codec, void *record)
{
    struct tally *tally = record;
    CODEC_ANY(codec, tally->took_part);
    CODEC_RANGE(codec, tally->vehicle, NO_POINT, MAX_VEHICLES - 1);
    CODEC_ANY(codec, tally->frags);
    CODEC_ANY(codec, tally->deaths);
    CODEC_ANY(codec, tally->left_tick);
    CODEC_ANY(codec, tally->is_excused);

    int64_t weapons = codec_between(codec, MAX_WEAPONS, 0, MAX_WEAPONS);
    for (int id = 1; id <= weapons; id++) {
        CODEC_ANY(codec, tally->shots[id]);
        CODEC_ANY(codec, tally->hits[id]);
    }

    CODEC_RANGE(codec, tally->first_tick, 0, LAST_TICK);
    CODEC_RANGE(codec, tally->last_order_tick, 0, LAST_TICK);
    CODEC_RANGE(codec, tally->active_ticks, 0, LAST_TICK / 4);
    CODEC_RANGE(codec, tally->forfeited_frags, 0, LAST_TICK);
    CODEC_ANY(codec, tally->party_id);
    CODEC_RANGE(codec, tally->left_seat_number, 0, MAX_SEATS);
}

static void visit_player(struct codec *codec, void *record)
{
    struct match_player *player = record;
    CODEC_ANY(codec, player->used);
    codec_record(codec, &player->entrant, visit_entrant);
    CODEC_RANGE(codec, player->presence, PRESENCE_PLAYING, PRESENCE_LEFT);
    codec_record(codec, &player->score, message_visit_score_line);
    codec_record(codec, &player->tally, visit_tally);
    codec_record(codec, &player->bot, visit_bot);
    codec_record(codec, &player->feats, standing_visit_feats);
    CODEC_ANY(codec, player->orders_given);
}

static void visit_scoring(struct codec *codec, void *record)
{
    struct match *match = record;
    CODEC_ANY(codec, match->is_last_round);
    CODEC_ANY(codec, match->round.number);
    CODEC_ANY(codec, match->round.play_start_tick);

    const struct ruleset *rules = match->setup.rules;
    int weapons =
        room_is_classic(&match->setup.settings) ? rules->classic.weapons : rules->weapon_count;
    for (int vehicle = 0; vehicle < match->setup.settings.size; vehicle++) {
        CODEC_ANY(codec, match->round.lost_tick[vehicle]);
        CODEC_ANY(codec, match->round.vehicle_frags[vehicle]);
        for (int id = 1; id <= weapons; id++) {
            CODEC_RANGE(codec, match->round.last_gunner[vehicle][id], 0,
                        match->player_capacity - 1);
        }
    }

    CODEC_ANY(codec, match->is_on_hold);
    CODEC_RANGE(codec, match->side_wins.first, 0, LAST_TICK);
    CODEC_RANGE(codec, match->side_wins.second, 0, LAST_TICK);
}

static void visit_calendar(struct codec *codec, struct match *match)
{
    struct timeline *timeline = &match->timeline;
    int64_t count = codec_between(codec, timeline->order_count, 0, MAX_CALENDAR);
    for (int i = 0; i < count && !codec->failed; i++) {
        struct order order = codec_is_reading(codec) ? (struct order){0} : timeline->calendar[i];
        CODEC_RANGE(codec, order.tick, timeline->tick + 1, INT32_MAX);
        CODEC_ANY(codec, order.value);
        CODEC_RANGE(codec, order.kind, 0, ORDER_LAST_KIND);
        CODEC_RANGE(codec, order.player, 0, match->player_capacity - 1);
        if (codec_is_reading(codec)) {
            timeline_add(timeline, order);
        }
    }
}

static void visit_timeline(struct codec *codec, void *record)
{
    struct match *match = record;
    struct timeline *timeline = &match->timeline;
    int32_t tick = (int32_t)codec_between(codec, timeline->tick, 0, LAST_TICK);
    if (codec_is_reading(codec)) {
        timeline_skip_to(timeline, tick);
    }

    struct world *world = timeline_now(timeline);
    codec_record(codec, world, world_codec_visit);
    codec_fail_if(codec, world->tick != tick || !view_is_sane(world, match->setup.rules));
    if (timeline->arena.options.theatre == THEATRE_SEA) {
        codec_record(codec, &timeline->arena.terrain, world_codec_visit_terrain);
    }
    visit_calendar(codec, match);
}

static void visit_setup(struct codec *codec, void *record)
{
    struct match_setup *setup = record;
    CODEC_ANY(codec, setup->open);
    CODEC_RANGE(codec, setup->max_rewind_ms, 0, MAX_REWIND_MS);
    CODEC_BYTES(codec, setup->id);
    CODEC_ANY(codec, setup->map_seed);
    CODEC_ANY(codec, setup->secret_seed);
    CODEC_ANY(codec, setup->started_s);
    CODEC_RANGE(codec, setup->lost_s, 0, INT32_MAX);

    CODEC_ANY(codec, setup->garrison.is_posted);
    CODEC_RANGE(codec, setup->garrison.allies, 0, BOT_SKILL_COUNT - 1);
    for (int side = 0; side < TEAM_SIDES; side++) {
        CODEC_RANGE(codec, setup->garrison.skills[side], 0, BOT_SKILL_COUNT - 1);
    }
}

/* Returns the new match. A replay of another format can't be continued, and ends where it is. */
static struct match *visit_outline(struct codec *codec, struct match_handover *handover)
{
    struct match *match = handover->match;
    codec_record(codec, match != NULL ? &match->setup : &handover->setup, visit_setup);
    int64_t capacity =
        codec_between(codec, match != NULL ? match->player_capacity : 0, 1, MAX_PLAYERS);
    int64_t replay_version = codec_between(
        codec, match != NULL && match->journal != NULL ? REPLAY_VERSION : 0, 0, INT32_MAX);
    handover->has_new_simulation = codec_between(codec, SIM_VERSION, 0, INT32_MAX) != SIM_VERSION;

    handover->setup.assets =
        replay_version >= CLASSIC_REPLAY_VERSION && replay_version <= REPLAY_VERSION
            ? handover->setup.assets
            : NULL;
    return match != NULL ? match : match_allocate(&handover->setup, (int)capacity);
}

static void resume(struct match *match, bool has_new_simulation)
{
    struct world *world = match_world(match);
    arena_follow(&match->timeline.arena, world);
    if (match->sight != NULL) {
        sight_survey(match->sight, &match->timeline.arena, world);
    }
    journal_resume(match->journal, world, has_new_simulation);

    match->published.tick = world->tick;
    activity_publish(match);
    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (player->used && player_is_bot(player) && player->presence != PRESENCE_LEFT) {
            match->published.bots++;
        }
    }
}

void match_handover_visit(struct codec *codec, void *record)
{
    struct match_handover *handover = record;
    struct match *match = handover->match = visit_outline(codec, handover);

    CODEC_RANGE(codec, match->due_ms, 0, INT64_MAX / NS_PER_MS / 2);
    codec_record(codec, match, visit_timeline);
    codec_record(codec, match, visit_scoring);
    for (int i = 0; i < match->player_capacity; i++) {
        codec_record(codec, &match->players[i], visit_player);
        codec_fail_if(codec, match->players[i].entrant.point >= match->setup.settings.size ||
                                 match->players[i].tally.vehicle >= match->setup.settings.size);
    }
    if (match->journal != NULL) {
        CODEC_ANY(codec, match->journal->order_digest);
    } else {
        codec_between(codec, 0, INT64_MIN, INT64_MAX);
    }

    if (codec_is_reading(codec) && !codec->failed) {
        resume(match, handover->has_new_simulation);
    }
}

/* Baselines stay behind, so a viewer's next snapshot is a whole one. */
void match_handover_visit_viewer(struct codec *codec, void *record)
{
    const struct match_handover *handover = record;
    struct match *match = handover->match;
    struct viewer *viewer = viewer_find(match, handover->connection->id);

    player_index player =
        (player_index)codec_between(codec, viewer != NULL ? viewer->player : 0, 0, NOBODY);
    if (viewer == NULL) {
        codec_fail_if(codec, player != NOBODY && (player >= match->player_capacity ||
                                                  match->players[player].viewer != NULL));
        viewer = viewer_new(match, codec->failed ? NOBODY : player, handover->connection, 0);
    }

    CODEC_ANY(codec, viewer->epoch);
    CODEC_ANY(codec, viewer->listening);
    CODEC_ANY(codec, viewer->receipt.orders_taken);
    CODEC_ANY(codec, viewer->receipt.orders_moved);
    CODEC_ANY(codec, viewer->last_order_tick);
    CODEC_RANGE(codec, viewer->revision, REVISION_FIRST_RELEASE, REVISION_NEWEST);
}

bool match_handover_has_member(struct match *match, member_id id)
{
    return roster_find(match, id) != NULL;
}
