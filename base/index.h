/* Finds things by a key of bytes. It is the C library's balanced tree, so no choice of keys by a
 * hostile peer can slow it down. A zeroed index is empty. */
#pragma once

#include <stddef.h>

struct index {
    void *root;
};

/* Embedded in the indexed struct, which also holds the key that it points at. */
struct index_entry {
    const void *key;
    size_t key_size;
    void *owner;
};

/* The key must not be in the index yet. */
void index_add(struct index *index, struct index_entry *entry, const void *key, size_t key_size,
               void *owner);
void index_remove(struct index *index, struct index_entry *entry);

/* Returns the owner, or NULL. */
void *index_find(const struct index *index, const void *key, size_t key_size);
