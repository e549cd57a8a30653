#include "tui-client/term/cluster_table.h"

#include <string.h>

enum {
    /* The rest stay free, which keeps searches short. */
    MAX_CLUSTERS = CLUSTER_SLOTS / 2
};

void cluster_table_clear(struct cluster_table *table)
{
    if (table->count > 0) {
        memset(table, 0, sizeof *table);
    }
}

static uint32_t hash_of(const struct cluster_text *text)
{
    uint32_t hash = 0;
    for (int i = 0; i < CLUSTER_PARTS; i++) {
        hash = (hash ^ text->parts[i]) * 0x9E3779B1U;
        hash ^= hash >> 15;
    }
    return hash;
}

uint32_t cluster_table_add(struct cluster_table *table, const struct cluster_text *text)
{
    for (uint32_t hash = hash_of(text);; hash++) {
        struct cluster_slot *slot = &table->slots[hash % CLUSTER_SLOTS];
        if (slot->glyph == 0 && table->count < MAX_CLUSTERS) {
            *slot = (struct cluster_slot){FIRST_CLUSTER + hash % FIRST_CLUSTER, *text};
            table->count++;
        }
        if (slot->glyph == 0 || memcmp(&slot->text, text, sizeof *text) == 0) {
            return slot->glyph;
        }
    }
}

const struct cluster_text *cluster_table_find(const struct cluster_table *table, uint32_t glyph)
{
    const struct cluster_slot *slot = &table->slots[glyph % CLUSTER_SLOTS];
    return slot->glyph == glyph ? &slot->text : NULL;
}
