/* One escape sequence from a terminal: how it is written, and which key it stands for. */
#pragma once

#include "client/input/key.h"

enum {
    ESC = 0x1B,
    SEQUENCE_PARAMETERS = 3,
    SEQUENCE_PARTS = 3,
};

/* ESC introducer prefix part:part;part:part final */
struct sequence {
    char introducer; /* '[' or 'O' */
    char prefix;
    char final; /* 0 if it was broken off */
    int parameters[SEQUENCE_PARAMETERS][SEQUENCE_PARTS];
};

/* `bytes` begin with ESC. Returns the sequence's size, or 0 if it isn't all there. */
size_t sequence_scan(struct sequence *sequence, const uint8_t *bytes, size_t size);

/* Fills in what it says of the key. False if it is none that the game knows. */
bool sequence_name_key(const struct sequence *sequence, struct key *key);

/* ESC [ < button ; column ; row, and M for a press or m for a release. False for anything else. */
bool sequence_name_mouse(const struct sequence *sequence, struct key *key);
