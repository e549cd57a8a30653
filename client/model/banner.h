/* A line of text with a tone, which each display turns into a colour. */
#pragma once

#include "client/match/play.h"

enum tone {
    TONE_PLAIN,
    TONE_OWN,
    TONE_GOOD,
    TONE_WAITING,
    TONE_BAD,
    TONE_ALLY,
    TONE_ENEMY,
    TONE_COUNT
};

struct banner {
    enum tone tone;
    char text[FEED_TEXT_SIZE];
};
