#include "shardd/history/rounds.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/history/battle_report.h"
#include "shardd/records/results.h"
#include "shardd/records/standings.h"
#include "shardd/sessions/session_send.h"

enum {
    /* No new match starts beyond the pause, and results are dropped beyond the limit. */
    UNSAVED_ROUNDS_PAUSE = 5000,
    UNSAVED_ROUNDS_LIMIT = 20000,
};

/* One allocation: the totals afterwards, one for each player, and then the result. */
struct round_job {
    struct job job;
    struct rounds *rounds;
    struct round_result *result;
    struct rider *rider;
    struct battle_report *battle; /* or NULL */
    double rating_changes[MAX_RATED];
    struct player_record records[];
};

static enum job_progress write_round(struct job *job, struct database *database, bool writable)
{
    struct round_job *round = CONTAINER_OF(job, struct round_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    results_foresee_ratings(database, round->result, round->rating_changes);
    bool is_new = results_save(database, round->result);
    if (round->battle != NULL) {
        battle_report_write(round->battle, database, is_new);
    }
    if (round->rider != NULL) {
        round->rider->write(round->rider, database);
    }
    for (int i = 0; i < round->result->player_count; i++) {
        standings_read_player(database, round->result->players[i].account, &round->records[i]);
    }
    return JOB_FINISHED;
}

static void list_changes(const struct round_job *round, struct ratings *ratings)
{
    ratings->changes_count = 0;
    for (int i = 0; i < round->result->player_count && round->result->rated; i++) {
        const struct player_result *result = &round->result->players[i];
        const struct player *player =
            players_find_account(round->rounds->rooms->players, result->account);
        if (player != NULL && !result->is_unrated) {
            ratings->changes[ratings->changes_count++] =
                (struct rating_change){player->id, llround(100 * round->rating_changes[i])};
        }
    }
}

static void release_round(struct job *job)
{
    const struct round_job *round = CONTAINER_OF(job, struct round_job, job);
    free(round->rider);
    free(round->battle);
}

static void announce_round(const struct round_job *round)
{
    struct rounds *rounds = round->rounds;

    struct ratings ratings;
    list_changes(round, &ratings);
    rounds->context->counters.rounds_saved++;
    for (int i = 0; i < round->result->player_count; i++) {
        struct player *player =
            players_find_account(rounds->rooms->players, round->result->players[i].account);
        if (player == NULL) {
            continue;
        }

        player->record = round->records[i];
        session_tell(player->session, MESSAGE_SAVED,
                     &(struct saved){round->result->round, round->records[i]});
        if (ratings.changes_count > 0 && player->session != NULL &&
            session_knows_expansion(player->session)) {
            session_tell(player->session, MESSAGE_RATINGS, &ratings);
        }
    }
}

static void finish_round(struct job *job)
{
    const struct round_job *round = CONTAINER_OF(job, struct round_job, job);
    round->rounds->unsaved--;
    if (job->failed) {
        round->rounds->context->counters.rounds_lost++;
    } else {
        announce_round(round);
    }
    if (!job->failed && round->battle != NULL) {
        battle_report_announce(round->battle, round->rounds->rooms, round->result);
    }
    release_round(job);
}

static void note_playlist(struct round_result *result, const struct room *room)
{
    _Static_assert(sizeof result->season >= sizeof(struct season_id), "a season's id fits");

    const char *playlist = playlist_get(room->lobby.playlist)->name;
    TEXT_COPY(result->playlist, playlist != NULL ? playlist : RESULT_NONE);
    if (stake_is_set(&room->stake)) {
        struct season_id season = season_id_of(room->stake.campaign, room->stake.season);
        TEXT_COPY(result->playlist, "war");
        TEXT_COPY(result->season, season.text);
    }
}

bool rounds_save(struct rounds *rounds, const struct room *room, struct round_result *result,
                 struct rider *rider)
{
    bool is_saved = false;
    if (rounds->unsaved >= UNSAVED_ROUNDS_LIMIT) {
        static struct log_limit losses;
        rounds->context->counters.rounds_lost++;
        log_limited(&losses, LOG_LEVEL_ERROR,
                    "a round's result is lost: %d already wait for the database",
                    UNSAVED_ROUNDS_LIMIT);
    } else if (result->player_count > 0) {
        note_playlist(result, room);
        size_t count = (size_t)result->player_count;
        size_t result_size = sizeof *result + count * sizeof result->players[0];
        struct round_job *round =
            memory_new(1, sizeof *round + count * sizeof round->records[0] + result_size);
        round->job = (struct job){.run = write_round,
                                  .finish = finish_round,
                                  .abandon = release_round,
                                  .gives_up_ms = NEVER_MS};
        round->result = memcpy(&round->records[count], result, result_size);
        round->rounds = rounds;
        rounds->unsaved++;
        round->rider = rider;
        round->battle = battle_report_new(rounds->rooms, room, result);
        store_submit(rounds->store, &round->job);
        is_saved = true;
    }

    free(result);
    if (!is_saved) {
        free(rider);
    }
    return is_saved;
}

bool rounds_have_capacity(const struct rounds *rounds)
{
    return rounds->unsaved < UNSAVED_ROUNDS_PAUSE;
}
