/* A party's life and a vote's, each played once for every step, participant and way of going. The
 * rest carry on, and the storm's checks hold throughout. */
#include "base/clock.h"
#include "shardd/admin/command_run.h"
#include "tests/sim/storm/company.h"
#include "tests/support/peer.h"

enum {
    MOST_CAST = 4,
    STEP_MS = 30
};

enum way {
    WAY_QUITS,
    WAY_CUT_OFF,
    WAY_KICKED,
    WAY_RENAMED,
    WAY_FORGOTTEN,
    WAY_COUNT
};

/* One without a line enters Tanks. A line that ends in a blank is followed by the other's name. */
struct cue {
    int who;
    const char *line;
    int other;
};

struct stage {
    struct rig *rig;
    struct peer *cast[MOST_CAST];
    int cast_count;
    const struct cue *steps;
    int step_count;
    int names_made;
    const struct peer *gone;
};

static void run(struct stage *stage, int ms)
{
    for (; ms > 0; ms--) {
        rig_run(stage->rig, 1);
        company_check(stage->rig->shard);
    }
}

static void take_steps(struct stage *stage, int first, int end)
{
    for (const struct cue *step = stage->steps + first; step < stage->steps + end; step++) {
        struct peer *peer = stage->cast[step->who];
        if (peer == stage->gone) {
            continue;
        }

        if (step->line == NULL) {
            client_play(peer->client, PLAYLIST_TANKS, stage->rig->now_ms);
        } else {
            bool names_other = step->line[strlen(step->line) - 1] == ' ';
            const char *name = names_other ? stage->cast[step->other]->config.name : "";
            client_say(peer->client, CHAT_ROOM, test_text("%s%s", step->line, name));
        }
        run(stage, STEP_MS);
    }
}

/* Each time they are new people, with no sanctions or waits from the time before. */
static void enter(struct stage *stage)
{
    stage->gone = NULL;
    for (int i = 0; i < stage->cast_count; i++) {
        struct peer *peer = stage->cast[i];
        TEXT_FORMAT(peer->config.name, "p%d", ++stage->names_made);
        peer->config.key = key_generate();
        assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    }
}

static void leave(struct stage *stage)
{
    for (int i = 0; i < stage->cast_count; i++) {
        struct peer *peer = stage->cast[i];
        if (peer->client != NULL) {
            client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
        }
    }
    company_check_all_goes(stage->rig);
}

static void expect_success(const struct invocation *invocation, json_t *value)
{
    assert_non_null(value);
    json_decref(value);
}

static void remove_player(struct stage *stage, struct peer *peer, enum way way)
{
    static const char *const commands[WAY_COUNT] = {
        [WAY_KICKED] = "kick", [WAY_RENAMED] = "rename", [WAY_FORGOTTEN] = "forget"};
    const char *words[] = {commands[way], peer->config.name, test_text("q%d", stage->names_made)};

    stage->gone = peer;
    if (way == WAY_QUITS) {
        client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
    } else if (way == WAY_CUT_OFF) {
        client_free(peer->client);
        peer->client = NULL;
    } else {
        command_submit(stage->rig->shard, &(struct asker){expect_success}, words,
                       way == WAY_RENAMED ? 3 : 2);
    }

    while (peer_player(peer) != NULL && peer_player(peer)->session != NULL) {
        run(stage, 1);
    }
}

static struct stage *open_stage(int cast_count, const struct cue *steps, int step_count)
{
    struct stage *stage = test_alloc(sizeof *stage);
    *stage = (struct stage){rig_new("max_per_address=0 record_replays=false reconnect_grace=20"),
                            .cast_count = cast_count, .steps = steps, .step_count = step_count};
    for (int i = 0; i < cast_count; i++) {
        stage->cast[i] = rig_add(stage->rig, "");
    }
    return stage;
}

static void play_every_departure(struct stage *stage)
{
    for (int step = 1; step <= stage->step_count; step++) {
        for (int who = 0; who < stage->cast_count; who++) {
            for (enum way way = 0; way < WAY_COUNT; way++) {
                enter(stage);
                take_steps(stage, 0, step);
                remove_player(stage, stage->cast[who], way);

                /* Each way of going meets an upgrade at some steps, and none at others. */
                if ((step + who + (int)way) % 2 == 0) {
                    rig_upgrade(stage->rig, 0);
                }
                take_steps(stage, step, stage->step_count);
                leave(stage);
            }
        }
    }
}

TEST(anyone_may_go_at_any_step_of_a_partys_life)
{
    enum {
        STEPS_TO_MATCH = 6
    };
    static const struct cue steps[] = {
        {0, "/party ", 1}, {1, "/yes"},  {1, "/party ", 2},   {2, "/yes"},         {0, "/crew"},
        {0, NULL},         {2, "/p go"}, {0, "/party leave"}, {2, "/party leave"},
    };
    struct stage *stage = open_stage(3, steps, COUNT_OF(steps));

    enter(stage);
    take_steps(stage, 0, STEPS_TO_MATCH);
    assert_int_equal(peer_player(stage->cast[0])->company.followers, 2);
    assert_non_null(room_live_match(peer_player(stage->cast[2])->room));
    take_steps(stage, STEPS_TO_MATCH, stage->step_count);
    assert_true(TAILQ_EMPTY(&stage->rig->shard->people.parties.all));
    leave(stage);

    play_every_departure(stage);
}

TEST(anyone_may_go_at_any_step_of_a_votes_life)
{
    static const struct cue steps[] = {
        {0, NULL},  {1, NULL},   {2, NULL},   {3, NULL},        {0, "/votekick ", 3},
        {3, "/no"}, {1, "/yes"}, {2, "/yes"}, {3, "/join ", 0},
    };
    struct stage *stage = open_stage(4, steps, COUNT_OF(steps));

    enter(stage);
    take_steps(stage, 0, stage->step_count);
    assert_true(company_vote_has_passed(&stage->rig->shard->order.votes.all[0]));
    assert_null(peer_player(stage->cast[3])->room);
    leave(stage);

    play_every_departure(stage);
}
