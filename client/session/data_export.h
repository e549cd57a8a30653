/* Gathers what a shard stores about the player, part by part. */
#pragma once

#include <jansson.h>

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

/* False if the part is malformed, or the export has grown too large. */
bool data_export_take_part(struct data_export *export, const struct export_part *part,
                           int64_t now_ms);
