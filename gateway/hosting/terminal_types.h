/* The types of terminal that a thread's players have. Each is read once, by another process, and
 * kept while anyone uses it. */
#pragma once

#include "gateway/hosting/lookup_process.h"
#include "tui-client/stream/terminal_type.h"

struct terminal_types {
    struct lookup_process reader; /* whose answers go to terminal_types_keep() */
    LIST_HEAD(, kept_type) kept;
};

/* It must be zeroed. Close it even after a failure. */
bool terminal_types_open(struct terminal_types *types, struct event_base *loop,
                         struct error *error);
void terminal_types_close(struct terminal_types *types);

/* NULL if it has yet to be read. */
const struct terminal_type *terminal_types_find(struct terminal_types *types, const char *name);

/* NULL if the reader found nothing usable. */
const struct terminal_type *terminal_types_keep(struct terminal_types *types, const void *answer);

/* For what either of those returned. */
void terminal_types_release(const struct terminal_type *type);
