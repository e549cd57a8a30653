#include "shardd/players/sanction_index.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    LONGEST_PREFIX = 8 * IP_SIZE
};

struct link {
    uint32_t hash;
    int position;
    int next; /* in its bucket, counting from 1; 0 at the end */
};

struct sanction_index {
    bool has_prefix[LONGEST_PREFIX + 1];
    int *buckets;
    uint32_t bucket_count;
    int link_count;
    struct link links[];
};

/* Only admins add entries, so the key needn't be secret. */
static uint32_t hash_of(const void *bytes, size_t size)
{
    static const uint8_t key[crypto_shorthash_KEYBYTES];
    uint64_t hash;
    _Static_assert(sizeof hash == crypto_shorthash_BYTES, "it fits");
    crypto_shorthash((uint8_t *)&hash, bytes, size, key);
    return (uint32_t)hash;
}

static uint32_t hash_of_network(const uint8_t ip[IP_SIZE], int bits)
{
    struct network network = network_of(ip, bits);
    return hash_of(network.ip, IP_SIZE) + (uint32_t)bits;
}

static void add(struct sanction_index *index, uint32_t hash, int position)
{
    int *bucket = &index->buckets[hash % index->bucket_count];
    index->links[index->link_count++] = (struct link){hash, position, *bucket};
    *bucket = index->link_count;
}

struct sanction_index *sanction_index_new(const struct sanctions *sanctions)
{
    size_t link_count = 0;
    for (int i = 0; i < sanctions->count; i++) {
        link_count += 1 + (size_t)sanctions->all[i].key_count;
    }

    struct sanction_index *index = memory_new(1, sizeof *index + link_count * sizeof(struct link));
    index->bucket_count = (uint32_t)link_count + 1;
    index->buckets = memory_new(index->bucket_count, sizeof *index->buckets);

    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *sanction = &sanctions->all[i];
        if (sanction->is_network) {
            index->has_prefix[sanction->network.bits] = true;
            add(index, hash_of_network(sanction->network.ip, sanction->network.bits), i);
        } else {
            add(index, hash_of(sanction->target, strlen(sanction->target)), i);
        }
        for (int k = 0; k < sanction->key_count; k++) {
            add(index, hash_of(sanction->keys[k], KEY_SIZE), i);
        }
    }
    return index;
}

void sanction_index_free(struct sanction_index *index)
{
    if (index != NULL) {
        free(index->buckets);
        free(index);
    }
}

static void visit_hash(const struct sanction_index *index, uint32_t hash, sanction_visitor *visit,
                       void *context)
{
    for (int at = index->buckets[hash % index->bucket_count]; at != 0;
         at = index->links[at - 1].next) {
        if (index->links[at - 1].hash == hash) {
            visit(context, index->links[at - 1].position);
        }
    }
}

void sanction_index_visit_target(const struct sanction_index *index, const char *target,
                                 sanction_visitor *visit, void *context)
{
    if (index != NULL) {
        visit_hash(index, hash_of(target, strlen(target)), visit, context);
    }
}

void sanction_index_visit_key(const struct sanction_index *index, const uint8_t key[KEY_SIZE],
                              sanction_visitor *visit, void *context)
{
    if (index != NULL) {
        visit_hash(index, hash_of(key, KEY_SIZE), visit, context);
    }
}

void sanction_index_visit_address(const struct sanction_index *index, const uint8_t ip[IP_SIZE],
                                  sanction_visitor *visit, void *context)
{
    for (int bits = 0; index != NULL && bits <= LONGEST_PREFIX; bits++) {
        if (index->has_prefix[bits]) {
            visit_hash(index, hash_of_network(ip, bits), visit, context);
        }
    }
}
