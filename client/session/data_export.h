/* Gathers what a shard stores about the player, part by part. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "base/path.h"
#include "proto/message.h"

enum data_export_state {
    DATA_EXPORT_NONE,
    DATA_EXPORT_DUE,
    DATA_EXPORT_ASKED,
    DATA_EXPORT_WHOLE
};

/* A zeroed one is empty. */
struct data_export {
    enum data_export_state state;
    struct ask_export next;
    int64_t due_ms;
    json_t *sections;
    size_t size;
};

void data_export_begin(struct data_export *export);
void data_export_clear(struct data_export *export);

/* False if it makes no sense, or there is no end to it. */
bool data_export_take_part(struct data_export *export, const struct export_part *part,
                           int64_t now_ms);

/* Writes it into the user's data folder, and says where. */
bool data_export_save(const struct data_export *export, struct path *path, struct error *error);
