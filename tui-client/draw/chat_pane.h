/* A conversation, newest at the bottom, with each line's age and sender. */
#pragma once

#include "proto/chat.h"
#include "tui-client/term/canvas.h"

/* Shows lines `first` to before `end`, or as many of the last of them as fit. Each row is cleared
 * to `ground` only as far as its text goes, so that it can lie over the map. */
void chat_pane_draw(struct canvas *canvas, struct rect area, const struct chat *chat, int first,
                    int end, int32_t own_id, int64_t wall_s, enum ink ground);
