#include "shardd/cluster/cluster.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/lease.h"
#include "shardd/cluster/remote_shards.h"
#include "shardd/social/shard_screen.h"
#include "shardd/players/player.h"
#include "shardd/sessions/session.h"

#include <stdlib.h>
#include <string.h>

enum {
    TALK_EVERY_MS = 200,
    TALK_GAP_MS_PER_SHARD = 10,
    NOTE_SHARDS_EVERY_MS = 3600 * MS_PER_S,
    /* A shard that has been gone for longer isn't waited for. */
    SHARD_REMEMBERED_S = 86400,
    CAUGHT_UP_WITHIN = 1000,
    MOST_TAKEN_BACK_AT_ONCE = 256,
};

/* A round begins with this... */
struct survey_job {
    struct job job;
    int64_t sequence;
    bool sends_entries;
    int64_t batch_after;
    int64_t now_s;
    json_t *releases;

    struct position position;
    int64_t unshared;
    json_t *gateways;
    json_t *question;
};

/* ...and after Redis has answered, it ends with this. */
struct apply_job {
    struct job job;
    json_t *entries;
    json_t *shards; /* to remember, or NULL */
    int64_t now_s;
    bool is_astray; /* its last entry is not the cluster's */
    int takes_back; /* if so, or 0 if it has gone back as far as it can */
    bool took_back;
    struct position position;
    struct ledger_news news;
    struct sanctions sanctions;
};

bool cluster_join(struct shard *shard, struct redis_port *redis, struct error *error)
{

    struct cluster *cluster = shard->cluster = memory_new(1, sizeof *cluster);
    *cluster = (struct cluster){redis,
                                .state = CLUSTER_GATHERING,
                                .due_ms = clock_now_ms() + TALK_EVERY_MS,
                                .takes_back = 1,
                                .lacked_place = -1,
                                .shards = json_object(),
                                .leases = json_object(),
                                .releases = json_object()};
    TEXT_COPY(cluster->id, shard->settings.shard_id);
    TAILQ_INIT(&cluster->admissions);

    const struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        admission_count_player(shard, player, 1);
    }
    shard->keeps_outbox = true;
    return ledger_join(store_database(shard->store), error);
}

bool cluster_stay_out(struct shard *shard, struct error *error)
{
    struct database *database = store_database(shard->store);
    shard->keeps_outbox =
        sql_integer(database, "SELECT 1 FROM players WHERE uid IS NOT NULL LIMIT 1", NULL) != 0 ||
        ledger_position(database).place > 0;
    return !shard->keeps_outbox || ledger_join(database, error);
}

void cluster_free(struct shard *shard)
{
    if (shard->cluster != NULL) {
        admission_turn_all_away(shard);
        json_decref(shard->cluster->shards);
        json_decref(shard->cluster->gateways);
        json_decref(shard->cluster->leases);
        json_decref(shard->cluster->releases);
        free(shard->cluster);
        shard->cluster = NULL;
    }
}

static void end_round(struct shard *shard, bool has_more)
{
    struct cluster *cluster = shard->cluster;
    cluster->is_talking = false;
    cluster->due_ms = has_more ? 0 : cluster->due_ms;
}

static void note_aligned(struct cluster *cluster)
{
    cluster->due_ms = cluster->is_aligned ? cluster->due_ms : 0;
    cluster->is_aligned = true;
    cluster->takes_back = 1;
}

static void go_down(struct shard *shard, const char *reason)
{
    struct cluster *cluster = shard->cluster;
    if (cluster->state != CLUSTER_DOWN) {
        log_warning("out of the cluster: %s. Play goes on, and new names wait", reason);
        json_object_clear(cluster->shards);
        hall_note_remote_change(shard);
    }
    error_set(&cluster->trouble, "down: %s", reason);
    cluster->state = CLUSTER_DOWN;
    cluster->is_known = false;
    cluster->is_aligned = false;
    json_object_clear(cluster->releases);
}

static void remember_shards(struct database *database, struct apply_job *apply)
{
    const char *id;
    const json_t *other;
    json_object_foreach (apply->shards, id, other) {
        sql_run(database, "INSERT OR REPLACE INTO cluster_shards VALUES (?, ?, ?)",
                SQL_VALUES(SQL_TEXT(id), SQL_INT(apply->now_s),
                           SQL_TEXT(json_get_text(other, "gateway"))));
    }
}

static enum job_progress run_apply(struct job *job, struct database *database, bool writable)
{
    struct apply_job *apply = CONTAINER_OF(job, struct apply_job, job);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    json_array_clear(apply->news.accounts);
    remember_shards(database, apply);
    apply->took_back = apply->is_astray || !ledger_append(database, apply->entries, &apply->news);
    for (int i = 0; apply->took_back && i < apply->takes_back; i++) {
        ledger_take_back(database);
    }
    apply->position = ledger_position(database);

    sanctions_free(&apply->sanctions);
    apply->sanctions = (struct sanctions){0};
    if (apply->news.has_sanctions) {
        sanctions_load(&apply->sanctions, database);
    }
    job->scrubs = apply->news.has_erasure;
    return JOB_FINISHED;
}

static void expel_renamed(struct shard *shard, struct player *player, const char *name)
{
    struct goodbye goodbye = {.refusal = REFUSAL_RENAMED};
    TEXT_FORMAT(goodbye.text, "%s Log in as %s.", refusal_text(REFUSAL_RENAMED), name);
    if (player->session != NULL) {
        session_dismiss_with(shard, player->session, &goodbye);
    }
    player_remove(shard, player);
}

static void follow_news(struct shard *shard, struct apply_job *apply)
{
    size_t index;
    const json_t *note;
    json_array_foreach (apply->news.accounts, index, note) {
        struct player *player = player_find_account(shard, json_get_number(note, "account"));
        const char *kind = json_get_text(note, "kind");
        if (player != NULL && strcmp(kind, "admin") == 0) {
            player->admin = player->holds_key && json_get_number(note, "admin") != 0;
        } else if (player != NULL && strcmp(kind, "name") == 0) {
            expel_renamed(shard, player, json_get_text(note, "name"));
        } else if (player != NULL) {
            player_expel(shard, player,
                         strcmp(kind, "erasure") == 0 ? REFUSAL_FORGOTTEN : REFUSAL_KEYS_RESET);
        }
    }

    if (apply->news.has_sanctions) {
        sanctions_free(&shard->sanctions);
        shard->sanctions = apply->sanctions;
        apply->sanctions = (struct sanctions){0};
        player_enforce_bans(shard);
    }
}

static void release_apply(struct job *job)
{
    struct apply_job *apply = CONTAINER_OF(job, struct apply_job, job);
    json_decref(apply->entries);
    json_decref(apply->shards);
    json_decref(apply->news.accounts);
    sanctions_free(&apply->sanctions);
}

static void finish_apply(struct job *job, struct shard *shard)
{
    struct apply_job *apply = CONTAINER_OF(job, struct apply_job, job);
    struct cluster *cluster = shard->cluster;
    if (!job->failed) {
        cluster->position = apply->position;
        cluster->furthest_place = MAX(cluster->furthest_place, apply->position.place);
        follow_news(shard, apply);
    }
    if (!job->failed && apply->took_back && apply->takes_back > 0) {
        /* Where the logs part is not known, and going back too far does no harm. */
        cluster->takes_back = MIN(2 * apply->takes_back, MOST_TAKEN_BACK_AT_ONCE);
        cluster->is_aligned = false;
        cluster->sent_sequence = INT64_MIN;
    } else if (!job->failed && apply->took_back) {
        cluster->is_estranged = true;
        go_down(shard, "this shard's history is not the cluster's");
    } else if (!job->failed && json_array_size(apply->entries) > 0) {
        note_aligned(cluster);
    }

    end_round(shard, !job->failed && cluster->state == CLUSTER_OPEN &&
                         (apply->took_back || apply->position.place < cluster->head));
    release_apply(job);
}

static void apply_answer(struct shard *shard, const json_t *answer)
{
    struct cluster *cluster = shard->cluster;
    const struct position *own = &cluster->position;
    struct apply_job apply = {
        {.run = run_apply,
         .finish = finish_apply,
         .abandon = release_apply,
         .gives_up_ms = shard->now_ms + JOB_PATIENCE_MS},
        .entries = json_loads(json_get_text(answer, "entries"), 0, NULL),
        .now_s = shard_wall_s(shard),
        .is_astray =
            own->place == cluster->head && strcmp(own->chain, json_get_text(answer, "chain")) != 0,
        .takes_back = cluster->furthest_place - own->place + cluster->takes_back < UNDO_DEPTH
                          ? cluster->takes_back
                          : 0,
    };
    if (own->place == cluster->head && !apply.is_astray) {
        note_aligned(cluster);
    }

    int shard_count = (int)json_object_size(cluster->shards);
    if (shard_count != cluster->noted_shard_count ||
        shard->now_ms - cluster->noted_shards_ms >= NOTE_SHARDS_EVERY_MS) {
        apply.shards = json_deep_copy(cluster->shards);
        cluster->noted_shard_count = shard_count;
        cluster->noted_shards_ms = shard->now_ms;
    }

    if (json_array_size(apply.entries) == 0 && !apply.is_astray && apply.shards == NULL) {
        json_decref(apply.entries);
        end_round(shard, false);
        return;
    }
    apply.news.accounts = json_array();
    apply.news.now_s = apply.now_s;
    store_submit(shard->store, memcpy(memory_new(1, sizeof apply), &apply, sizeof apply));
}

static void note_state(struct shard *shard, enum cluster_state state)
{
    struct cluster *cluster = shard->cluster;
    if (state == CLUSTER_OPEN && cluster->state != CLUSTER_OPEN) {
        log_info("in the cluster as %s, with %d shards", cluster->id,
                 (int)json_object_size(cluster->shards));
    }
    cluster->state = state;
}

static void take_answer(struct shard *shard, void *context, json_t *answer)
{
    (void)context;
    struct cluster *cluster = shard->cluster;
    bool is_open = json_get_flag(answer, "is_open");
    if (!is_open) {
        /* What was sent has no place, so it goes again. */
        cluster->sent_sequence = INT64_MIN;
        cluster->is_known = false;
        cluster->is_aligned = false;
    }

    if (answer == NULL || json_get_text(answer, "problem")[0] != '\0') {
        const char *complaint =
            answer != NULL ? json_get_text(answer, "problem") : cluster->redis->complaint;
        go_down(shard, complaint[0] != '\0' ? complaint : "Redis is not answering");
        end_round(shard, false);
    } else if (json_get_flag(answer, "is_stranger")) {
        note_state(shard, CLUSTER_GATHERING);
        end_round(shard, true);
    } else if (cluster->is_estranged && is_open) {
        cluster->is_known = false;
        end_round(shard, false);
    } else {
        cluster->is_estranged = false;
        TEXT_COPY(cluster->epoch, json_get_text(answer, "epoch"));
        cluster->head = json_get_number(answer, "head");
        directory_take_shards(shard, json_object_get(answer, "shards"));
        note_state(shard, is_open ? CLUSTER_OPEN : CLUSTER_GATHERING);
        if (is_open) {
            apply_answer(shard, answer);
        } else {
            end_round(shard, false);
        }
    }
}

static enum job_progress run_survey(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct survey_job *survey = CONTAINER_OF(job, struct survey_job, job);
    survey->position = ledger_position(database);
    survey->unshared = sql_integer(database, "SELECT count(*) FROM cluster_outbox", NULL);

    json_t *known = json_array();
    survey->gateways = json_object();
    for (sqlite3_stmt *row =
             sql_query(database, "SELECT id, gateway FROM cluster_shards WHERE seen > ?",
                       SQL_VALUES(SQL_INT(survey->now_s - SHARD_REMEMBERED_S)));
         sql_next(database, row);) {
        json_array_append_new(known, json_string(sql_column_text(row, 0)));
        json_object_set_new(survey->gateways, sql_column_text(row, 1), json_true());
    }
    survey->question = json_pack(
        "{ss sI ss so so}", "operation", "sync", "place", (json_int_t)survey->position.place,
        "chain", survey->position.chain, "known", known, "entries",
        survey->sends_entries ? ledger_read_outbox(database, &survey->sequence) : json_array());

    if (survey->batch_after >= 0 && survey->batch_after < survey->position.place) {
        json_t *batch = ledger_read_batch(database, survey->batch_after);
        char *text = json_dumps(batch, JSON_COMPACT);
        json_object_update_new(survey->question, json_pack("{ss sI}", "batch", text, "batch_after",
                                                           (json_int_t)survey->batch_after));
        json_decref(batch);
        free(text);
    }
    return JOB_FINISHED;
}

static void release_survey(struct job *job)
{
    struct survey_job *survey = CONTAINER_OF(job, struct survey_job, job);
    json_decref(survey->releases);
    json_decref(survey->gateways);
    json_decref(survey->question);
}

static void ask(struct job *job, struct shard *shard)
{
    struct survey_job *survey = CONTAINER_OF(job, struct survey_job, job);
    struct cluster *cluster = shard->cluster;
    json_t *question = survey->question;

    /* A name is let go only with or after its claim, so that whoever takes it next will wait for
     * that. */
    bool has_more = json_array_size(json_object_get(question, "entries")) == MAX_SENT_ENTRIES;
    admission_add_names(shard, question, survey->releases,
                        !job->failed && survey->sends_entries && !has_more);
    if (job->failed) {
        release_survey(job);
        end_round(shard, false);
        return;
    }

    json_decref(survey->releases);
    directory_add_own(shard, question);
    json_object_update_new(question,
                           json_pack("{ss ss}", "id", cluster->id, "epoch", cluster->epoch));
    json_decref(cluster->gateways);
    cluster->gateways = survey->gateways;
    cluster->position = survey->position;
    cluster->furthest_place = MAX(cluster->furthest_place, survey->position.place);
    cluster->unshared = survey->unshared;
    cluster->sent_sequence = survey->sequence;
    cluster->is_known = true;
    cluster->due_ms = has_more ? 0 : cluster->due_ms;
    cluster->redis->ask(cluster->redis, question, take_answer, NULL);
}

/* Every answer describes every shard, so many shards ask less often. */
static int64_t talk_gap_ms(const struct cluster *cluster)
{
    int64_t gap_ms = TALK_GAP_MS_PER_SHARD * (int64_t)json_object_size(cluster->shards);
    return MIN(MAX(gap_ms, TALK_EVERY_MS), HEALTHY_AGE_MS / 2);
}

int64_t cluster_advance(struct shard *shard)
{
    struct cluster *cluster = shard->cluster;
    if (cluster == NULL) {
        return NEVER_MS;
    }

    int64_t admissions_ms = admission_advance(shard);
    if (!cluster->is_talking && shard->now_ms >= cluster->due_ms) {
        struct survey_job *survey = memory_new(1, sizeof *survey);
        *survey =
            (struct survey_job){{.run = run_survey, .finish = ask, .abandon = release_survey},
                                .sequence = cluster->is_known ? cluster->sent_sequence : INT64_MIN,
                                .sends_entries = cluster->is_aligned,
                                .batch_after = cluster->is_aligned ? cluster->lacked_place : -1,
                                .now_s = shard_wall_s(shard),
                                .releases = cluster->releases};
        cluster->releases = json_object();
        cluster->is_talking = true;
        cluster->due_ms = shard->now_ms + talk_gap_ms(cluster);
        store_submit(shard->store, &survey->job);
    }
    return MIN(admissions_ms, cluster->is_talking ? NEVER_MS : cluster->due_ms);
}

const char *cluster_describe(const struct shard *shard)
{
    const struct cluster *cluster = shard->cluster;
    if (cluster == NULL || cluster->state != CLUSTER_OPEN) {
        return cluster == NULL                  ? "off"
               : cluster->state == CLUSTER_DOWN ? cluster->trouble.text
                                                : "waiting for the other shards";
    }
    return !cluster->is_aligned || cluster->head - cluster->position.place > CAUGHT_UP_WITHIN
               ? "catching up"
               : "ok";
}
