#include "shardd/recovery/checkpoint.h"

#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "proto/transport/connection_codec.h"
#include "shardd/rooms/room_handover.h"
#include "shardd/sessions/session_handover.h"

enum {
    NONCE_SIZE = crypto_secretbox_NONCEBYTES,
    SEAL_SIZE = NONCE_SIZE + crypto_secretbox_MACBYTES,
};

struct checkpoint_key checkpoint_key_from(const struct key_pair *shard_key)
{
    struct checkpoint_key key;
    crypto_kdf_derive_from_key(key.bytes, sizeof key.bytes, 1, "checkpnt", shard_key->secret);
    return key;
}

struct checkpoint_heading checkpoint_heading_for(const struct catalog *catalog)
{
    struct checkpoint_heading heading = {.sim_version = SIM_VERSION};
    asset_set_sum(&catalog->files, heading.assets);
    return heading;
}

void checkpoint_visit_heading(struct codec *codec, void *record)
{
    struct checkpoint_heading *heading = record;
    CODEC_BYTES(codec, heading->assets);
    CODEC_ANY(codec, heading->sim_version);
}

void checkpoint_visit_seat(struct codec *codec, void *record)
{
    struct checkpoint_seat *seat = record;
    CODEC_RANGE(codec, seat->id, 1, FIRST_BOT_ID - 1);
    CODEC_ANY(codec, seat->account);
    codec_record(codec, &seat->credential, session_handover_visit_credential);
    codec_record(codec, &seat->address, connection_codec_visit_address);
    CODEC_TEXT(codec, seat->choices.faction);
    CODEC_TEXT(codec, seat->choices.preset);
    CODEC_ANY(codec, seat->holds_key);
    CODEC_ANY(codec, seat->leads_party);
}

static bool write_records(const struct room *room, struct buffer *records)
{
    /* Bars and passes go by a clock that a restart sets back, and would be too many to rewrite. */
    struct room kept = *room;
    memset(&kept.door, 0, sizeof kept.door);

    struct checkpoint_heading heading = checkpoint_heading_for(room->catalog);
    bool written =
        record_append_fields(records, CHECKPOINT_HEADING, &heading, checkpoint_visit_heading) &&
        room_handover_save(&kept, 1, records);

    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        struct checkpoint_seat seat = {.id = player->id,
                                       .account = player->account,
                                       .credential = player->credential,
                                       .choices = player->choices,
                                       .holds_key = player->rights.holds_key,
                                       .leads_party = player->company.followers > 0};
        if (player->credential.kind == CREDENTIAL_NONE) {
            seat.address = player->address;
        }
        written =
            written && record_append_fields(records, CHECKPOINT_SEAT, &seat, checkpoint_visit_seat);
    }
    return written;
}

static void allocate(struct buffer *buffer, size_t size)
{
    *buffer = (struct buffer){.bytes = memory_new(1, size + 1), .size = size, .capacity = size};
}

bool checkpoint_seal(const struct room *room, const struct checkpoint_key *key,
                     struct buffer *sealed)
{
    struct buffer records = {0};
    bool written = write_records(room, &records);
    if (written) {
        allocate(sealed, SEAL_SIZE + records.size);
        randombytes_buf(sealed->bytes, NONCE_SIZE);
        crypto_secretbox_easy(sealed->bytes + NONCE_SIZE, records.bytes, records.size,
                              sealed->bytes, key->bytes);
    }
    buffer_release(&records);
    return written;
}

bool checkpoint_open(const struct buffer *sealed, const struct checkpoint_key *key,
                     struct buffer *records)
{
    if (sealed->size < SEAL_SIZE) {
        return false;
    }

    allocate(records, sealed->size - SEAL_SIZE);
    return crypto_secretbox_open_easy(records->bytes, sealed->bytes + NONCE_SIZE,
                                      sealed->size - NONCE_SIZE, sealed->bytes, key->bytes) == 0;
}
