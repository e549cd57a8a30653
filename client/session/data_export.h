/* Gathers what a shard stores about the player, part by part. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "base/path.h"
#include "proto/message.h"

enum dossier_state {
    DOSSIER_NONE,
    DOSSIER_DUE,
    DOSSIER_ASKED,
    DOSSIER_WHOLE
};

/* A zeroed one is empty. */
struct dossier {
    enum dossier_state state;
    struct ask_export next;
    int64_t due_ms;
    json_t *sections;
    size_t size;
};

void dossier_begin(struct dossier *dossier);
void dossier_clear(struct dossier *dossier);

/* False if it makes no sense, or there is no end to it. */
bool dossier_take_part(struct dossier *dossier, const struct export_part *part, int64_t now_ms);

/* Writes it into the user's data folder, and says where. */
bool dossier_save(const struct dossier *dossier, struct path *path, struct error *error);
