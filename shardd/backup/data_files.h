/* The files of a data folder, which an archive holds under the same names, and how to copy them. */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "base/path.h"
#include "shardd/store/schema.h"

#define SHARD_KEY_FILE "shard.key"
#define GATEWAY_KEY_FILE "gateway.key"
#define REPLAYS_FOLDER "replays"
#define FAULT_NOTE_FILE "fault" /* from a crash until the next start */

/* Keeps shards and other tools out of a folder until the descriptor is closed. Returns -1 with
 * errno set, which is EWOULDBLOCK if one of them has it. */
int data_files_lock(const char *folder);

/* To a new file, with the time of the old, by which replays expire. */
bool data_files_copy(const char *from, const char *to, mode_t mode, struct error *error);

/* Copies a key file between folders, unless it holds no key. */
bool data_files_copy_key(const char *from, const char *to, const char *name, struct error *error);

/* Calls `visit` with the name of each replay in `folder`/replays, until that fails. */
typedef bool replay_visitor(const char *name, void *context, struct error *error);
bool data_files_visit_replays(const char *folder, replay_visitor *visit, void *context,
                              struct error *error);

/* Copies the replays between folders. One that expires meanwhile is left out. */
bool data_files_copy_replays(const char *from, const char *to, struct error *error);

struct path data_files_replay_path(const char *folder, const char *name);

/* Gives a file to the owner of a folder, since root often works on the shard's behalf. */
bool data_files_give(const char *path, const char *folder, struct error *error);

/* Waits until all that was written to this folder's disk is on it. */
bool data_files_sync(const char *folder, struct error *error);
