/* A damaged handover, which a trial must refuse or restore without harm. */
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/handover_load.h"
#include "shardd/upgrade/handover_save.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"
#include "tests/support/war.h"

enum {
    SIZE_AFTER_ASSETS = 20000
};

/* Hunt and Tanks with bots, a spectator, a lobby with chat, a party, a battle, a standing room, and
 * a login that is half done. */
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
    peers_form_party((struct peer *[]){owner, rig_player(rig, "mate")}, 2);
    peer_go_to_war(rig_player(rig, "soldier"), NULL, GRANITE);
    assert_done(rig, "open_room arena preset=conquest");
    assert_done(rig, "roster arena bob:1 mate:2");
    assert_done(rig, "schedule arena 2030-01-08 20:00 Europe/Berlin weekly");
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
