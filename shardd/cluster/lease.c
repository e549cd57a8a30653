#include "shardd/cluster/lease.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/players/player.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    RETRY_MS = 250,
    LOOK_EVERY_MS = 50,
    RELEASE_MS = 25,
    KNOWN_PATIENCE_MS = 1500,
    /* Longer than a dead shard's leases last. */
    PATIENCE_MS = 15000,
};

enum admission_stage {
    ADMISSION_DUE,
    ADMISSION_ASKED,
    ADMISSION_CATCHING_UP,
    ADMISSION_DECIDED
};

/* It lasts until its session is no longer logging in, and holds the name meanwhile. */
struct admission {
    TAILQ_ENTRY(admission) link;
    enum admission_stage stage;
    uint32_t session_id;
    char name[LEASE_NAME_SIZE];
    char key[KEY_TEXT_SIZE];
    char ticket[2 * TICKET_SIZE + 1]; /* or "" */
    bool insists;
    bool has_lease;
    int64_t began_ms;
    int64_t due_ms;
    int64_t head;

    struct verdict verdict;
    verdict_handler *handle; /* NULL once it has been called */
    void *context;
};

void admission_lease_name(const char *shown, char text[LEASE_NAME_SIZE])
{
    char folded[NAME_KEY_SIZE];
    uint8_t hash[crypto_generichash_BYTES];
    const char *name = name_fold(folded, shown) ? folded : shown;
    crypto_generichash(hash, sizeof hash, (const uint8_t *)name, strlen(name), NULL, 0);
    sodium_bin2hex(text, LEASE_NAME_SIZE, hash, LEASE_NAME_SIZE / 2);
}

static void count_use(struct cluster *cluster, const char *name, int change)
{
    int64_t uses = json_get_number(cluster->leases, name) + change;
    if (uses > 0) {
        json_object_set_new(cluster->leases, name, json_integer(uses));
    } else {
        json_object_del(cluster->leases, name);
        if (json_object_get(cluster->releases, name) == NULL) {
            json_object_set_new(cluster->releases, name, json_true());
        }
        cluster->due_ms = cluster->state == CLUSTER_OPEN
                              ? MIN(cluster->due_ms, clock_now_ms() + RELEASE_MS)
                              : cluster->due_ms;
    }
}

void admission_count_player(struct shard *shard, const struct player *player, int change)
{
    if (shard->cluster != NULL) {
        char name[LEASE_NAME_SIZE];
        admission_lease_name(player->name, name);
        count_use(shard->cluster, name, change);
    }
}

static json_t *list_names(const struct shard *shard)
{
    json_t *names = json_array();
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        char name[LEASE_NAME_SIZE];
        admission_lease_name(player->name, name);
        json_array_append_new(names, json_string(name));
    }

    const struct admission *admission;
    TAILQ_FOREACH (admission, &shard->cluster->admissions, link) {
        if (admission->has_lease) {
            json_array_append_new(names, json_string(admission->name));
        }
    }
    return names;
}

void admission_add_names(struct shard *shard, json_t *question, json_t *releases, bool may_release)
{
    struct cluster *cluster = shard->cluster;
    json_t *released = json_array();
    json_t *tickets = json_array();
    const char *name;
    json_t *mark;
    json_object_foreach (releases, name, mark) {
        if (!may_release) {
            json_object_set(cluster->releases, name, mark);
            continue;
        }
        if (json_is_object(mark)) {
            json_array_append(tickets, mark);
        }
        if (json_object_get(cluster->leases, name) == NULL) {
            json_array_append_new(released, json_string(name));
        }
    }

    json_object_set_new(question, "releases", released);
    json_object_set_new(question, "tickets", tickets);
    if (!cluster->is_known) {
        json_object_set_new(question, "names", list_names(shard));
    }
}

void admission_ask(struct shard *shard, const struct session *session, const struct name *name,
                   const uint8_t ticket[TICKET_SIZE], bool insists, verdict_handler *handle,
                   void *context)
{
    struct admission *admission = memory_new(1, sizeof *admission);
    *admission = (struct admission){.session_id = session->id,
                                    .insists = insists,
                                    .began_ms = shard->now_ms,
                                    .handle = handle,
                                    .context = context};
    admission_lease_name(name->shown, admission->name);
    key_format(session->credential.key, admission->key);
    if (!sodium_is_zero(ticket, TICKET_SIZE)) {
        sodium_bin2hex(admission->ticket, sizeof admission->ticket, ticket, TICKET_SIZE);
    }

    count_use(shard->cluster, admission->name, 1);
    TAILQ_INSERT_TAIL(&shard->cluster->admissions, admission, link);
}

static void decide(struct shard *shard, struct admission *admission, enum clearance clearance)
{
    verdict_handler *handle = admission->handle;
    admission->handle = NULL;
    admission->verdict.clearance = clearance;
    admission->stage = admission->stage == ADMISSION_ASKED ? ADMISSION_ASKED : ADMISSION_DECIDED;
    if (handle != NULL) {
        handle(shard, admission->context, &admission->verdict);
    }
}

static void take_answer(struct shard *shard, void *context, json_t *answer)
{
    struct admission *admission = context;
    admission->has_lease = json_object_get(answer, "head") != NULL;
    admission->head = json_get_number(answer, "head");
    admission->verdict.asks_again = json_get_flag(answer, "asks_again");
    TEXT_COPY(admission->verdict.holder, json_get_text(answer, "holder"));
    admission->stage = admission->handle == NULL ? ADMISSION_DECIDED
                       : admission->has_lease    ? ADMISSION_CATCHING_UP
                                                 : ADMISSION_DUE;
    admission->due_ms = shard->now_ms + (admission->ticket[0] != '\0' ? LOOK_EVERY_MS : RETRY_MS);

    /* A ticket may still be on its way to Redis, and so may the holder's claim. */
    bool awaits_news = (admission->ticket[0] != '\0' || admission->insists) &&
                       shard->now_ms - admission->began_ms < KNOWN_PATIENCE_MS;
    if (admission->verdict.holder[0] != '\0' && !awaits_news &&
        json_get_number(answer, "holder_age_ms") < HEALTHY_AGE_MS) {
        decide(shard, admission, CLEARANCE_ELSEWHERE);
    }
    if (admission->has_lease && admission->head > shard->cluster->position.place) {
        shard->cluster->due_ms = 0;
    }
}

static void advance(struct shard *shard, struct admission *admission)
{
    struct cluster *cluster = shard->cluster;
    bool is_open = cluster->state == CLUSTER_OPEN;
    int patience_ms = admission->insists || (is_open && admission->verdict.holder[0] != '\0')
                          ? PATIENCE_MS
                      : is_open ? KNOWN_PATIENCE_MS
                                : 0;

    if (admission->stage == ADMISSION_CATCHING_UP && cluster->position.place >= admission->head) {
        decide(shard, admission, is_open ? CLEARANCE_FULL : CLEARANCE_KNOWN_ONLY);
    } else if (shard->now_ms - admission->began_ms >= patience_ms) {
        decide(shard, admission, CLEARANCE_KNOWN_ONLY);
    } else if (admission->stage == ADMISSION_DUE && is_open && shard->now_ms >= admission->due_ms) {
        admission->stage = ADMISSION_ASKED;
        cluster->redis->ask(cluster->redis,
                            json_pack("{ss ss ss ss ss*}", "operation", "lease", "id", cluster->id,
                                      "name", admission->name, "key", admission->key, "ticket",
                                      admission->ticket[0] != '\0' ? admission->ticket : NULL),
                            take_answer, admission);
    }
}

/* One that Redis has yet to answer stays for that. */
static void end(struct shard *shard, struct admission *admission)
{
    decide(shard, admission, CLEARANCE_CANCELLED);
    if (admission->stage != ADMISSION_ASKED) {
        count_use(shard->cluster, admission->name, -1);
        TAILQ_REMOVE(&shard->cluster->admissions, admission, link);
        free(admission);
    }
}

int64_t admission_advance(struct shard *shard)
{
    struct admission *next;
    for (struct admission *admission = TAILQ_FIRST(&shard->cluster->admissions); admission != NULL;
         admission = next) {
        const struct session *session = session_find(shard, admission->session_id);
        next = TAILQ_NEXT(admission, link);
        if (session == NULL || session->stage != SESSION_LOGGING_IN) {
            end(shard, admission);
        } else if (admission->handle != NULL) {
            advance(shard, admission);
        }
    }
    return TAILQ_EMPTY(&shard->cluster->admissions) ? NEVER_MS : shard->now_ms + LOOK_EVERY_MS;
}

void admission_turn_all_away(struct shard *shard)
{
    struct admission *next;
    for (struct admission *admission =
             shard->cluster != NULL ? TAILQ_FIRST(&shard->cluster->admissions) : NULL;
         admission != NULL; admission = next) {
        struct session *session = session_find(shard, admission->session_id);
        next = TAILQ_NEXT(admission, link);
        if (session != NULL && session->stage == SESSION_LOGGING_IN) {
            session_dismiss(shard, session, REFUSAL_MOVED);
        }
        end(shard, admission);
    }
}
