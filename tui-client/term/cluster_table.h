/* The characters of one frame that don't fit in a cell: those with combining marks, and those of
 * Unicode's last planes. Each gets a number from a hash of its parts. So it nearly always has the
 * same number in the next frame, and cells can be compared without the table. */
#pragma once

#include <stdint.h>

enum {
    CLUSTER_PARTS = 4,
    /* A cell's glyph is a codepoint below this, and a cluster's number from here on. */
    FIRST_CLUSTER = 1 << 18,
    CLUSTER_SLOTS = 2048,
};

/* Its codepoints, with zeros after the last. */
struct cluster_text {
    uint32_t parts[CLUSTER_PARTS];
};

/* A zeroed one is empty. */
struct cluster_table {
    int count;
    struct cluster_slot {
        uint32_t glyph; /* 0 while it is free */
        struct cluster_text text;
    } slots[CLUSTER_SLOTS];
};

void cluster_table_clear(struct cluster_table *table);

/* Returns its number, or 0 if the table is full. */
uint32_t cluster_table_add(struct cluster_table *table, const struct cluster_text *text);

/* NULL for a number that isn't of this frame. */
const struct cluster_text *cluster_table_find(const struct cluster_table *table, uint32_t glyph);
