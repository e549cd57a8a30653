/* One remote player's game: the same code as `hulldown`, with its keys and its frames as bytes. */
#pragma once

#include <jansson.h>

#include "client/session/intent.h"
#include "gateway/hosting/hosting.h"
#include "room/settings/playlist.h"
#include "tui-client/stream/stream.h"

/* The player's connection, of whatever kind. None of its functions may free the game. */
struct outlet {
    /* Whether all that was written has left. Until then frames are skipped. */
    bool (*is_drained)(struct outlet *outlet);
    void (*write)(struct outlet *outlet, const uint8_t *bytes, size_t size);

    /* The terminal is as it was, and nothing more will be written. */
    void (*finish)(struct outlet *outlet, int exit_status);

    /* A browser's, and otherwise NULL. Gives the player a file, or returns false for now. */
    bool (*download)(struct outlet *outlet, const char *file_name, json_t *contents);
};

struct game_request {
    struct client_config login;
    enum intent intent;
    enum playlist playlist;
    char room[NAME_SIZE]; /* or for INTENT_JOIN, a player */
    struct match_id replay;
    struct terminal_profile terminal;
};

struct app_login;
struct hosted_game;

struct hosted_game *hosted_game_start(struct hosting *hosting, const struct game_request *request,
                                      struct outlet *outlet);

/* If it hasn't finished, the player's seat is held. */
void hosted_game_free(struct hosted_game *hosted);

/* Beyond a limit, what the game has yet to read is dropped. */
void hosted_game_type(struct hosted_game *hosted, const uint8_t *bytes, size_t size);
void hosted_game_resize(struct hosted_game *hosted, int columns, int rows);

const struct app_login *hosted_game_login(const struct hosted_game *hosted);

/* Why it finished with a status other than 0. */
const char *hosted_game_failure(const struct hosted_game *hosted);

/* Has it finish soon, with the seat held. */
void hosted_game_interrupt(struct hosted_game *hosted);
