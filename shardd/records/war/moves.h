/* The moves of each campaign's war, and the maps that they have led to. Writes are for a
 * transaction. */
#pragma once

#include "shardd/records/war/move_record.h"
#include "shardd/store/sql.h"

enum {
    NO_PLACE = 0 /* in a cluster's log */
};

struct move_outcome {
    int64_t id; /* of its row; 0 if it came too late, and has none */
    enum war_effect effect;
    int32_t hold_before;
    int32_t hold_after;
};

struct move_outcome moves_make(struct database *database, const struct move_record *record,
                               int64_t place);

/* Stores a map as it is, and returns the row's id. */
int64_t moves_add(struct database *database, const struct move_record *record,
                  const struct war_map *map, int64_t place);

/* Undoes those that have no place, and those from this one on. */
void moves_take_back(struct database *database, int64_t first_place);

/* Each gives zeros if there is none: the latest map, the latest by a time, and the one with which
 * the latest season ended. */
struct war_map moves_read_map(struct database *database, const char *campaign);
struct war_map moves_read_map_at(struct database *database, const char *campaign, int64_t time_s);
struct war_map moves_read_last_ending(struct database *database, const char *campaign);
