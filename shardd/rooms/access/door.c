#include "shardd/rooms/access/door.h"

#include <sodium.h>

#include "base/array.h"
#include "proto/transport/connection_codec.h"
#include "shardd/common/handover_records.h"

void door_destroy(struct door *door)
{
    free(door->bars.all);
    free(door->passes.all);
}

struct bar door_bar_for(const struct player *player)
{
    struct bar bar = {.account = player->account, .address = player->address};
    memcpy(bar.key, player->credential.key, KEY_SIZE);
    return bar;
}

bool door_bar_covers(const struct bar *bar, const struct player *player)
{
    if (bar->account == player->account) {
        return true;
    }

    struct network origin = network_around(&bar->address);
    return memcmp(bar->key, player->credential.key, KEY_SIZE) == 0 &&
           (!sodium_is_zero(bar->key, KEY_SIZE) || network_contains(&origin, player->address.ip));
}

void door_add_bar(struct door *door, struct bar bar, int64_t now_ms)
{
    if (door->bars.count == MAX_BARS) {
        ARRAY_REMOVE(&door->bars, 0);
    }
    bar.until_ms = now_ms + BAR_LASTS_MS;
    *ARRAY_APPEND(&door->bars) = bar;
}

void door_lift_bar(struct door *door, int64_t account)
{
    for (int i = door->bars.count - 1; i >= 0; i--) {
        if (door->bars.all[i].account == account) {
            ARRAY_REMOVE(&door->bars, i);
        }
    }
}

bool door_bars(const struct door *door, const struct player *player, int64_t now_ms)
{
    for (int i = 0; i < door->bars.count; i++) {
        if (now_ms < door->bars.all[i].until_ms && door_bar_covers(&door->bars.all[i], player)) {
            return true;
        }
    }
    return false;
}

void door_visit_bar(struct codec *codec, void *record)
{
    struct bar *bar = record;
    CODEC_ANY(codec, bar->account);
    CODEC_BYTES(codec, bar->key);
    codec_record(codec, &bar->address, connection_codec_visit_address);
    CODEC_ANY(codec, bar->until_ms);
}

void door_visit(struct codec *codec, void *record)
{
    struct door *door = record;
    HANDOVER_ARRAY(codec, &door->bars, MAX_BARS, door_visit_bar);
    codec_record(codec, &door->passes, passes_visit);
}
