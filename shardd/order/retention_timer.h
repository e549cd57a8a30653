/* Deletes reports and address hashes once they are `report_days` old. Owned by the main loop. */
#pragma once

#include "shardd/common/context.h"
#include "shardd/store/store.h"

struct retention_timer {
    const struct context *context;
    struct store *store;
    int64_t due_ms; /* NEVER_MS while the store has a slice */
    int32_t days;   /* the setting, as it was last applied */
};

/* Returns when it next needs to. */
int64_t retention_timer_advance(struct retention_timer *timer);
