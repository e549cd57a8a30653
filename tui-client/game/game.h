/* One player's terminal game: bytes, datagrams and the time go in, and datagrams and a canvas come
 * out. It has no global state, and does no input or output but through its host, so one process can
 * run many.
 *
 * After any event: game_advance(), and then, if game_frame_is_due(), either game_draw() and
 * game_note_frame_shown(), or game_defer_frame(). Sleep until game_due_ms(). */
#pragma once

#include "tui-client/draw/painter.h"
#include "tui-client/game/mouse.h"
#include "tui-client/term/term.h"

/* It starts zeroed, and must not move. Set it up with app_init() and term_resize(). */
struct game {
    struct app app;
    struct term term;
    struct map_cache maps;
    struct mouse mouse;

    /* For a far terminal, frames of a moving screen fall on multiples of the gap after the phase.
     * So a host can have many games draw in one wake. With a gap of 0 the screen has its way. */
    int frame_gap_ms;
    int frame_phase_ms;

    int64_t drawn_ms;
    int64_t frame_due_ms;
    int64_t send_due_ms;
};

void game_destroy(struct game *game);

/* From the terminal. Returns how many it took; offer the rest after game_advance(). */
size_t game_take_bytes(struct game *game, const uint8_t *bytes, size_t size, int64_t now_ms);

/* From the shard. Returns whether it should be acted on at once, and not with the next frame. */
bool game_take_datagram(struct game *game, struct datagram *datagram);

/* Instead, for a host that gives datagrams to the client itself. */
void game_note_datagram(struct game *game);

/* Ends the game so that the player's seat is held, since leaving wasn't their choice. */
void game_lose_terminal(struct game *game);

/* Acts on keys and on what the shard has said, and sends what is due. */
void game_advance(struct game *game, int64_t now_ms, int64_t wall_s);
int64_t game_due_ms(const struct game *game);

/* As after a change of size. */
void game_want_frame(struct game *game);
bool game_frame_is_due(const struct game *game);

/* For a terminal that can't take a frame now. */
void game_defer_frame(struct game *game);

/* Into `term.canvas`. */
void game_draw(struct game *game);
void game_note_frame_shown(struct game *game);
