#include "base/index.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"

static int compare(const void *left, const void *right)
{
    const struct index_entry *a = left;
    const struct index_entry *b = right;
    if (a->key_size != b->key_size) {
        return a->key_size < b->key_size ? -1 : 1;
    }
    return memcmp(a->key, b->key, a->key_size);
}

void index_add(struct index *index, struct index_entry *entry, const void *key, size_t key_size,
               void *owner)
{
    *entry = (struct index_entry){.key = key, .key_size = key_size, .owner = owner};
    if (tsearch(entry, &index->root, compare) == NULL) {
        log_error("out of memory");
        abort();
    }
}

void index_remove(struct index *index, struct index_entry *entry)
{
    tdelete(entry, &index->root, compare);
}

void *index_find(const struct index *index, const void *key, size_t key_size)
{
    struct index_entry wanted = {.key = key, .key_size = key_size};
    struct index_entry **found = tfind(&wanted, &index->root, compare);
    return found != NULL ? (*found)->owner : NULL;
}
