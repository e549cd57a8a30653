/* A terminal game whose shard is the test: it is handed messages, and its requests are kept. */
#pragma once

#include "client/app/sink_host.h"
#include "tests/support/pty.h"
#include "tui-client/game/game.h"

enum {
    STAGED_OWN_ID = 7,
    STAGED_IDLE_SECONDS = 90
};

struct staged_game {
    struct game game;
    struct sink_host host;
    struct sink sink;
    struct library library;
    struct client *client;
    int64_t now_ms;
    int64_t last_line_id;

    int requests[MESSAGE_TYPE_LIMIT]; /* how many of each it has sent */
    struct say last_said;
    struct ask_people last_people_question;
    struct ask_replay last_replay_question;
    struct join_war last_join_war;
};

/* "alice" on the shard screen of a shard of that revision, at 80 x 24. It lasts for the test. */
struct staged_game *staged_game_new(enum protocol_revision revision);

/* Each runs the game afterwards. */
void staged_game_take(struct staged_game *staged, const struct message *message);
void staged_game_type(struct staged_game *staged, const char *keys);
void staged_game_click(struct staged_game *staged, const char *text);
void staged_game_wait(struct staged_game *staged, int ms);
void staged_game_hear(struct staged_game *staged, enum chat_channel channel, const char *sender,
                      const char *text);

/* A quick room with bob and a bot in it. */
void staged_game_enter_room(struct staged_game *staged, int id);
void staged_game_begin_match(struct staged_game *staged, bool only_watches);

/* Lasts for the test. */
const char *staged_game_screen(struct staged_game *staged);
