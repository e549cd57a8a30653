#include "shardd/cluster/log/entry.h"

#include "base/array.h"

static char *copy_of(const char *text)
{
    return memcpy(memory_new(1, strlen(text) + 1), text, strlen(text) + 1);
}

struct entry *entries_append(struct entries *entries, const char *id, const char *kind,
                             const char *subject, const char *body)
{
    struct entry *entry = ARRAY_APPEND(entries);
    entry->id = copy_of(id);
    entry->kind = copy_of(kind);
    entry->subject = copy_of(subject);
    entry->body = copy_of(body);
    return entry;
}

void entries_free(struct entries *entries)
{
    for (int i = 0; i < entries->count; i++) {
        free(entries->all[i].id);
        free(entries->all[i].kind);
        free(entries->all[i].subject);
        free(entries->all[i].body);
    }
    free(entries->all);
    *entries = (struct entries){0};
}
