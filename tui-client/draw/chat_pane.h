/* A conversation, newest at the bottom, with each line's age and sender. */
#pragma once

#include "proto/chat.h"
#include "tui-client/term/canvas.h"

/* Shows as many of the last lines as fit. Each row is cleared
 * to `ground` only as far as its text goes, so that it can lie over the map. */
void chat_pane_draw(struct canvas *canvas, struct rect area, const struct chat *chat,
                    int32_t own_id, int64_t wall_s, enum ink ground);
