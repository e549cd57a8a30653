/* Takes browsers from the server's thread to the games' thread, and admits as many as it may. */
#pragma once

#include "gateway/hosting/hosting.h"
#include "web/play/destination.h"

struct play_desk;

/* On the games' thread. With `max_per_address` 0, an address has no limit. NULL on failure. */
struct play_desk *play_desk_open(struct hosting *hosting, int max_players, int max_per_address);

/* On the server's thread. Answers a request for the game's socket. */
void play_desk_receive(struct play_desk *desk, const struct http_request *request,
                       const struct destination *destination, struct http_reply *reply);

/* Before the server stops. Runs the games' thread until all have left, with their seats held. */
void play_desk_send_all_away(struct play_desk *desk);

/* After it has stopped. */
void play_desk_close(struct play_desk *desk);
