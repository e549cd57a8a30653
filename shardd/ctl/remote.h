/* Asks the running shard, through its admin socket. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* Returns the answer's value, or NULL. */
json_t *remote_ask(const char *data_folder, const json_t *request, bool *wrong_usage,
                   struct error *error);
