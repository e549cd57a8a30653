#include "shardd/war/war.h"

#include <string.h>

#include "base/clock.h"
#include "base/macros.h"
#include "shardd/records/change.h"

enum {
    ASK_EVERY_MS = 250,
    /* So that a step of the wall clock delays a season's end by no more. */
    LONGEST_SLEEP_S = S_PER_HOUR,
    /* Time for another shard's move to get here. */
    TURN_S = 3,
};

struct situation_job {
    struct job job;
    struct war *war;
    int64_t now_s;
    bool ends_season;
    struct move_record deadline;
    struct situation situation;
};

const struct campaign *war_campaign(const struct war *war)
{
    return &(*war->catalog)->campaign;
}

void war_init(struct war *war, const struct context *context, struct store *store,
              const struct cluster *cluster, const struct catalog *const *catalog)
{
    *war = (struct war){context, store, cluster, catalog, .version = 1};
    TEXT_COPY(war->situation.campaign, war_campaign(war)->key);
    situation_read(store_database(store), &war->situation, context_wall_s(context));
}

static bool has_own_situation(const struct war *war)
{
    return strcmp(war->situation.campaign, war_campaign(war)->key) == 0;
}

bool war_is_waged(const struct war *war)
{
    return war->context->settings.war && war_campaign(war)->region_count > 0 &&
           has_own_situation(war);
}

struct war_map war_present_map(const struct war *war)
{
    return situation_map(&war->situation, war_campaign(war));
}

const struct faction *war_faction(const struct war *war, int side)
{
    return &(*war->catalog)->rules.factions[war_campaign(war)->factions[side]];
}

bool war_has_on_front(const struct war *war, int region)
{
    struct war_map map = war_present_map(war);
    return campaign_has_region(war_campaign(war), region) &&
           (war_map_front(&map, war_campaign(war)) & region_bit(region)) != 0;
}

struct stake war_stake_in(const struct war *war, int region)
{
    struct war_map map = war_present_map(war);
    struct stake stake = {
        .season = map.season, .region = region, .defender = war_map_owner(&map, region)};
    TEXT_COPY(stake.campaign, war->situation.campaign);
    return stake;
}

bool war_goes_on_for(const struct war *war, const struct stake *stake)
{
    return war_is_waged(war) && stake->season == war->situation.season &&
           strcmp(stake->campaign, war->situation.campaign) == 0;
}

struct move_record war_move_record(const struct context *context, const struct catalog *catalog,
                                   const struct stake *stake)
{
    const struct campaign *campaign = &catalog->campaign;
    struct move_record record = {.move = war_move_for_battle(campaign, stake->season, stake->region,
                                                             context->settings.season_days,
                                                             context_wall_s(context))};

    TEXT_COPY(record.campaign, campaign->key);
    TEXT_COPY(record.campaign_name, campaign->name);
    TEXT_COPY(record.region_name, campaign->regions[stake->region].name);
    for (int side = 0; side < TEAM_SIDES; side++) {
        TEXT_COPY(record.factions[side], catalog->rules.factions[campaign->factions[side]].id);
    }
    return record;
}

struct move_outcome war_make_move(struct database *database, const struct move_record *record)
{
    struct move_outcome outcome = moves_make(database, record, NO_PLACE);
    if (outcome.id != 0) {
        change_report(database, (struct change){CHANGE_WAR_MOVE, .move = outcome.id});
    }
    return outcome;
}

void war_note_change(struct war *war)
{
    war->is_stale = true;
}

void war_take_situation(struct war *war, const struct situation *situation)
{
    if (strcmp(situation->campaign, war_campaign(war)->key) == 0) {
        war->situation = *situation;
        war->version++;
    }
}

static enum job_progress read_situation(struct job *job, struct database *database, bool writable)
{
    struct situation_job *asked = CONTAINER_OF(job, struct situation_job, job);
    if (asked->ends_season && !writable) {
        return JOB_MUST_WRITE;
    }

    if (asked->ends_season) {
        war_make_move(database, &asked->deadline);
    }
    situation_read(database, &asked->situation, asked->now_s);
    return JOB_FINISHED;
}

static void take_answer(struct job *job)
{
    const struct situation_job *asked = CONTAINER_OF(job, struct situation_job, job);
    struct war *war = asked->war;
    war->is_asking = false;
    if (job->failed) {
        war->is_stale = true;
        war->next_ask_ms = war->context->now_ms + JOB_PATIENCE_MS;
    } else {
        war_take_situation(war, &asked->situation);
    }
}

static void ask(struct war *war, bool ends_season)
{
    const struct context *context = war->context;
    struct situation_job asked = {.job = {.run = read_situation,
                                          .finish = take_answer,
                                          .gives_up_ms = context->now_ms + JOB_PATIENCE_MS},
                                  .war = war,
                                  .now_s = context_wall_s(context),
                                  .ends_season = ends_season};
    TEXT_COPY(asked.situation.campaign, war_campaign(war)->key);
    if (ends_season) {
        struct stake stake = war_stake_in(war, 0);
        asked.deadline = war_move_record(context, *war->catalog, &stake);
        asked.deadline.move.kind = MOVE_DEADLINE;
        asked.deadline.region_name[0] = '\0';
    }

    war->is_stale = false;
    war->is_asking = true;
    war->next_ask_ms = context->now_ms + ASK_EVERY_MS;
    STORE_SUBMIT_COPY(war->store, &asked);
}

/* The shards take turns by their ids, so that only one ends the season, and tells its webhook. */
static int64_t seconds_to_deadline(const struct war *war)
{
    int64_t left_s = war->situation.map.ends_s - context_wall_s(war->context);
    if (left_s > 0) {
        return left_s;
    }

    CLUSTER_FOREACH_OTHER (other, war->cluster) {
        left_s += strcmp(other->id, war->context->settings.shard_id) < 0 ? TURN_S : 0;
    }
    return left_s;
}

int64_t war_advance(struct war *war)
{
    const struct context *context = war->context;
    if (war->is_asking || context->stage == SHARD_STOPPED) {
        return NEVER_MS;
    }

    bool has_deadline = war_is_waged(war) && war->situation.map.started_s != 0;
    int64_t left_s = has_deadline ? seconds_to_deadline(war) : INT64_MAX;
    if (!war->is_stale && has_own_situation(war) && left_s > 0) {
        return has_deadline ? context->now_ms + MIN(left_s, LONGEST_SLEEP_S) * MS_PER_S : NEVER_MS;
    }
    if (context->now_ms < war->next_ask_ms) {
        return war->next_ask_ms;
    }

    ask(war, left_s <= 0);
    return NEVER_MS;
}
