/* What stands before a chat line's text: its channel, and whom it is from or went to. */
#pragma once

#include "client/model/banner.h"

enum {
    CHAT_LABEL_SIZE = NAME_SIZE + 32
};

struct chat_label {
    char text[CHAT_LABEL_SIZE]; /* such as "[private] to bob: " */
    enum tone tone;             /* TONE_PLAIN for another player's words to everyone */
};

struct chat_label chat_label_of(const struct chat_line *line, int32_t own_id);
