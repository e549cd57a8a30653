/* A damaged handover, which a trial must refuse or restore without harm. */
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/handover_load.h"
#include "shardd/upgrade/handover_save.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/peer.h"
#include "tests/support/test.h"

enum {
    SIZE_AFTER_ASSETS = 12000
};

/* Hunt and Tanks with bots, a spectator, a lobby with chat, and a login that is half done. */
static struct rig *make_example(struct buffer *state)
{
    struct error error;
    struct rig *rig = rig_open("quick_wait=0 freeze_time=0", 1, ":memory:");
    peer_ask(rig_player(rig, "alice"), MESSAGE_QUICK_PLAY, NULL);
    peer_ask(rig_player(rig, "fan"), MESSAGE_WATCH, &(struct watch){""});
    peer_play(rig_player(rig, "driver"), PLAYLIST_TANKS);
    struct peer *owner = rig_player(rig, "bob");
    peer_create(owner, "lobby");
    peer_say(owner, "hello");
    rig_run(rig, 5000);
    peer_connect(rig_add(rig, "late"));
    rig_run(rig, 2);

    assert_true(freeze_shard(rig->shard, &error) && handover_save(rig->shard, state, &error));
    return rig;
}

void fuzz_one(struct bit_reader *input)
{
    static struct buffer example;
    static struct rig *rig;
    rig = rig != NULL ? rig : make_example(&example);

    struct buffer state = {0};
    struct buffer again = {0};
    buffer_append(&state, example.bytes, example.size);
    fuzz_damage(&state, SIZE_AFTER_ASSETS, input);

    /* Whatever it accepts, it can hand on. */
    struct error error;
    struct shard *successor = rig_new_shard(rig);
    if (handover_load(successor, state.bytes, state.size, &error)) {
        assert_true(handover_save(successor, &again, &error));
        freeze_abandon(successor);
    }
    runtime_free_shard(successor);
    buffer_release(&state);
    buffer_release(&again);
}
