/* How hard pressed the shard is, and how many more matches it may start. It is given a reading
 * twice a second. docs/overload.md has the rules. Owned by the main loop. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    LOAD_READING_MS = 500,
    /* With fewer, lateness is the host's doing, and turning people away would cure nothing. */
    LOAD_FEW_MATCHES = 64,
};

enum load_level {
    LOAD_NORMAL,
    LOAD_HOLDS_MATCHES, /* a new match may only take the place of one that has gone */
    LOAD_HOLDS_LOGINS,  /* nor may newcomers log in */
};

/* What happened since the last one. */
struct load_reading {
    bool is_late;
    int busy_percent; /* of the processor time that the shard could have had */
    int matches;      /* with those whose place is kept for a rematch */
    int starting;     /* other rooms that are counting down, or waiting their turn */
};

/* A zeroed one admits no start until it has rested, or had a reading. */
struct load {
    enum load_level level;
    int readings_at_level;
    int busy_percent; /* smoothed */

    /* A bit for each reading, the latest lowest. */
    struct {
        uint64_t late;
        uint64_t busy;
        uint64_t swamped;
        uint64_t uneasy;
    } history;

    int ceiling;     /* of matches, while it is overloaded */
    int matches;     /* at the last reading, and those admitted since */
    int starting;    /* the same */
    int young;       /* roughly, those admitted in the last four seconds */
    int starts_left; /* until the next reading */
    int64_t level_changes;
};

enum start_verdict {
    START_NOW,
    START_LATER, /* ask again after the next reading */
    START_REFUSED,
};

void load_take_reading(struct load *load, const struct load_reading *reading);

/* In place of a reading, while there are few matches. */
void load_rest(struct load *load);

/* START_NOW counts the match as started. */
enum start_verdict load_ask_start(struct load *load, bool is_rematch);

/* Whether a room that opened now could expect to start; and notes that one has. */
bool load_has_place(const struct load *load);
void load_promise_place(struct load *load);

/* Whether work that can wait, such as key exchanges, should be slowed. */
bool load_is_strained(const struct load *load);

/* Such as "refusing new matches". */
const char *load_level_words(enum load_level level);

static inline bool load_is_overloaded(const struct load *load)
{
    return load->level != LOAD_NORMAL;
}
