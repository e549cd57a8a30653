/* A checkpoint that is damaged inside its seal, which a shard must drop, or restore and play. The
 * first byte says which room's it is. */
#include <sodium.h>

#include "shardd/recovery/checkpoint_rows.h"
#include "shardd/upgrade/freeze.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/chat.h"
#include "tests/support/war.h"

enum {
    ROOMS = 4,
    PLAYED_MS = 100,
    NONCE_SIZE = crypto_secretbox_NONCEBYTES,
};

static struct example {
    int32_t room;
    struct buffer records;
} examples[ROOMS];

/* Hunt, Tanks, a battle, and a party in a lobby. */
static struct rig *make_examples(void)
{
    struct rig *rig = rig_open("quick_wait=0 freeze_time=0 record_replays=false", 1, ":memory:");
    struct peer *peers[] = {rig_player(rig, "alice"), rig_player(rig, "driver"),
                            rig_player(rig, "soldier"), rig_player(rig, "bob"),
                            rig_player(rig, "mate")};
    peer_play(peers[0], PLAYLIST_HUNT);
    peer_play(peers[1], PLAYLIST_TANKS);
    peer_go_to_war(peers[2], NULL, GRANITE);
    peers_form_party(peers + 3, 2);
    peer_create(peers[3], "lobby");
    rig_run(rig, 5000);

    for (int i = 0; i < ROOMS; i++) {
        struct buffer sealed = {0};
        const struct room *room = peer_player(peers[i])->room;
        examples[i].room = room->id;
        assert_true(checkpoint_seal(room, &rig->shard->checkpoints.key, &sealed) &&
                    checkpoint_open(&sealed, &rig->shard->checkpoints.key, &examples[i].records));
        buffer_release(&sealed);
    }
    for (int i = 0; i < COUNT_OF(peers); i++) {
        peers[i]->cut_off = true;
    }
    return rig;
}

/* As a crash does, but that the store goes on. */
static void replace_shard(struct rig *rig)
{
    struct shard *lost = rig->shard;
    RUN_UNTIL(rig, store_is_idle(rig->store))
    struct shard *successor = rig_new_shard(rig);
    freeze_stop_matches(lost);
    mail_discard_all(&lost->rooms.mail);
    freeze_abandon(lost);
    runtime_free_shard(lost);
    rig->shard = successor;
}

static void store_alone(struct rig *rig, int32_t room, const struct buffer *records)
{
    size_t size = NONCE_SIZE + crypto_secretbox_MACBYTES + records->size;
    struct checkpoint_row *row = test_alloc(sizeof *row + size);
    *row = (struct checkpoint_row){.room = room, .account_count = rig->peer_count, .size = size};
    for (int i = 0; i < row->account_count; i++) {
        row->accounts[i] = i + 1;
    }
    crypto_secretbox_easy(row->sealed + NONCE_SIZE, records->bytes, records->size, row->sealed,
                          rig->shard->checkpoints.key.bytes);

    struct database *database = store_database(rig->store);
    checkpoint_rows_clear(database);
    checkpoint_rows_write(database, row);
    checkpoint_rows_vouch(database, context_wall_s(&rig->shard->context));
}

void fuzz_one(struct bit_reader *input)
{
    static struct rig *rig;
    if (rig == NULL) {
        rig = make_examples();
        replace_shard(rig);
    }

    const struct example *example = &examples[bits_read(input, 8) % ROOMS];
    struct buffer records = {0};
    buffer_append(&records, example->records.bytes, example->records.size);
    fuzz_damage(&records, records.size, input);
    store_alone(rig, example->room, &records);
    buffer_release(&records);

    rig_restart(rig, (struct crash){0});
    assert_true(input->size > 1 || rig->shard->rooms.count == 1);

    /* Nobody will return, so it needn't wait for them. */
    rig->now_ms += RESUME_WAIT_MS;
    rig_run(rig, PLAYED_MS);
    replace_shard(rig);
}
