#include "shardd/war/enlistment.h"

#include <string.h>

#include "base/clock.h"
#include "base/macros.h"

struct allegiance_job {
    struct job job;
    struct war *war;
    int64_t account;
    struct war_allegiance allegiance;
};

static struct season_id present_season(const struct war *war)
{
    return season_id_of(war->situation.campaign, war->situation.season);
}

int enlistment_side(const struct war *war, const struct player *player)
{
    struct season_id season = present_season(war);
    return strcmp(player->allegiance.season.text, season.text) == 0 ? player->allegiance.side
                                                                    : NO_SIDE;
}

int enlistment_suggest(const struct war *war)
{
    const int32_t *active = war->situation.active;
    if (active[0] != active[1]) {
        return active[0] < active[1] ? 0 : 1;
    }

    struct war_map map = war_present_map(war);
    int lead = war_map_count(&map, 0) - war_map_count(&map, 1);
    if (lead != 0) {
        return lead < 0 ? 0 : 1;
    }

    /* By turns, so that neither always has the odd one. */
    return (map.season + 1) % TEAM_SIDES;
}

static enum job_progress write_allegiance(struct job *job, struct database *database, bool writable)
{
    const struct allegiance_job *pledged = CONTAINER_OF(job, struct allegiance_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    allegiance_write(database, pledged->account, &pledged->allegiance);
    return JOB_FINISHED;
}

static void count_again(struct job *job)
{
    war_note_change(CONTAINER_OF(job, struct allegiance_job, job)->war);
}

void enlistment_note_battle(struct war *war, struct player *player, int side)
{
    struct war_allegiance *allegiance = &player->allegiance;
    int64_t now_s = context_wall_s(war->context);
    if (enlistment_side(war, player) == NO_SIDE) {
        *allegiance = (struct war_allegiance){present_season(war), side};
        player->sent.war = 0;

        /* At once, or a crowd that came together would all be sent to one side. */
        war->situation.active[side]++;
        war->version++;
    } else if (now_s - allegiance->fought_s < S_PER_DAY) {
        return;
    }

    allegiance->fought_s = now_s;
    struct allegiance_job pledged = {
        .job = {.run = write_allegiance, .finish = count_again, .gives_up_ms = NEVER_MS},
        .war = war,
        .account = player->account,
        .allegiance = *allegiance};
    STORE_SUBMIT_COPY(war->store, &pledged);
}
