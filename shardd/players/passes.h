/* The names that have been invited somewhere, for a while. A zeroed list is empty. */
#pragma once

#include "base/name.h"
#include "proto/encoding/codec.h"

enum {
    MAX_PASSES = 32, /* a further one replaces the oldest */
    PASS_LASTS_MS = 120000,
};

struct pass {
    char folded[NAME_KEY_SIZE];
    int64_t until_ms;
};

struct passes {
    struct pass *all; /* oldest first; the owner frees it */
    int32_t count;
};

void passes_add(struct passes *passes, const char *folded, int64_t now_ms);
void passes_remove(struct passes *passes, const char *folded);
bool passes_admit(const struct passes *passes, const char *folded, int64_t now_ms);

/* When the last one lapses, or 0. */
int64_t passes_end_ms(const struct passes *passes);

codec_visitor passes_visit;
