#include "gateway/hosting/terminal_types.h"

#include <string.h>

#include "base/memory.h"

struct kept_type {
    LIST_ENTRY(kept_type) link;
    int users;
    struct terminal_type type;
};

static void read_type(const char *name, void *type)
{
    terminal_type_load(type, name);
}

bool terminal_types_open(struct terminal_types *types, struct event_base *loop, struct error *error)
{
    return lookup_process_start(&types->reader, loop, read_type, sizeof(struct terminal_type),
                                error);
}

void terminal_types_close(struct terminal_types *types)
{
    lookup_process_stop(&types->reader);
}

const struct terminal_type *terminal_types_find(struct terminal_types *types, const char *name)
{
    struct kept_type *kept;
    LIST_FOREACH (kept, &types->kept, link) {
        if (strcmp(kept->type.name, name) == 0) {
            kept->users++;
            return &kept->type;
        }
    }
    return NULL;
}

const struct terminal_type *terminal_types_keep(struct terminal_types *types, const void *answer)
{
    const struct terminal_type *type = answer;
    if (type == NULL || type->address[0] == '\0') {
        return NULL;
    }

    const struct terminal_type *found = terminal_types_find(types, type->name);
    if (found != NULL) {
        return found;
    }

    struct kept_type *kept = memory_new(1, sizeof *kept);
    kept->users = 1;
    kept->type = *type;
    LIST_INSERT_HEAD(&types->kept, kept, link);
    return &kept->type;
}

void terminal_types_release(const struct terminal_type *type)
{
    if (type == NULL) {
        return;
    }

    struct kept_type *kept = CONTAINER_OF(type, struct kept_type, type);
    if (--kept->users == 0) {
        LIST_REMOVE(kept, link);
        free(kept);
    }
}
