/* Where a shard's copy of the cluster's log ends, and how much of it is whole. */
#pragma once

#include <stdint.h>

enum {
    CHAIN_SIZE = 24
};

/* How far a log goes. The chain is a hash of its entries' ids, so equal chains mean equal logs. */
struct log_position {
    int64_t index; /* the column and the JSON key are `place` */
    char chain[CHAIN_SIZE];
};

/* How far a log has been compacted; see compaction.h. */
struct log_extent {
    /* Up to here it has totals in place of rounds, and only as a whole is that part right. So a log
     * that has yet to reach its horizon can go on only from one with a horizon as far. */
    int64_t horizon;
    int64_t floor;           /* below this it has gaps */
    char origin[CHAIN_SIZE]; /* the chain of its first entry */
};
