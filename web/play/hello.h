/* A browser's first message: who is playing, and on how large a screen. */
#pragma once

#include <jansson.h>

#include "gateway/hosting/hosted_game.h"

/* Fills in the request's name, key and terminal. The error is for the visitor. */
bool hello_read(struct game_request *request, json_t *hello, struct error *error);
