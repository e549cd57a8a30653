/* Checkpoints in the database. */
#pragma once

#include "base/buffer.h"
#include "proto/message.h"
#include "shardd/history/rounds.h"
#include "shardd/store/sql.h"

/* One allocation. */
struct checkpoint_row {
    struct rider rider; /* so that it can commit with a round */
    int32_t room;
    int32_t restorations;
    int32_t faults;
    int account_count;
    int64_t accounts[MAX_ROOM_MEMBERS];
    size_t size; /* 0 to delete the room's */
    uint8_t sealed[];
};

struct stored_checkpoint {
    int32_t room;
    int32_t restorations;
    int32_t faults;
    struct buffer sealed;
};

struct stored_checkpoints {
    struct stored_checkpoint *all;
    int count;
    int64_t vouched_s;
};

/* In a transaction. */
void checkpoint_rows_write(struct database *database, const struct checkpoint_row *row);
void checkpoint_rows_delete(struct database *database, int32_t room);
void checkpoint_rows_clear(struct database *database);
void checkpoint_rows_vouch(struct database *database, int64_t now_s);

/* Counts one more restoration of each, and with `has_faulted` a fault of the suspect or, for 0, of
 * each. It commits that, so that it counts even if the next step crashes. */
void checkpoint_rows_count_crash(struct database *database, bool has_faulted, int32_t suspect);

bool checkpoint_rows_are_none(struct database *database);
void checkpoint_rows_read(struct database *database, struct stored_checkpoints *stored);
bool checkpoint_rows_have_seat(struct database *database, int32_t room, int64_t account);
