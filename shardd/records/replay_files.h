/* The replay files, in the folder `replays` beside the database. Only the store thread changes
 * them.
 *
 * A name goes into a file only after the database has recorded where, so no crash can leave one
 * that `forget` wouldn't find. */
#pragma once

#include <sys/uio.h>

#include "base/path.h"
#include "proto/message.h"
#include "room/match/outcome/result.h"
#include "shardd/store/sql.h"

#define REPLAY_SUFFIX ".replay"

enum {
    REPLAY_FILE_NAME_SIZE = 2 * (size_t)MATCH_ID_SIZE + sizeof REPLAY_SUFFIX
};

/* They name no file for a database that has none itself. */
struct path replay_files_folder(struct database *database);
struct path replay_files_path(struct database *database, const uint8_t id[MATCH_ID_SIZE]);

/* The file must be `offset` bytes long, and for 0 it is made. */
bool replay_files_append(struct database *database, const uint8_t id[MATCH_ID_SIZE], int64_t offset,
                         const struct iovec *pieces, int count, struct error *error);

/* In a transaction. After its commit, replay_files_write_names() fills in those from an offset
 * onward. */
void replay_files_note_name(struct database *database, const uint8_t id[MATCH_ID_SIZE],
                            int64_t offset, int64_t account);
void replay_files_write_names(struct database *database, const uint8_t id[MATCH_ID_SIZE],
                              int64_t from);
void replay_files_blank_names(struct database *database, int64_t account);

/* A player's latest matches, of which it returns how many; and those of them that have a file. */
int replay_files_list_matches(struct database *database, int64_t account,
                              struct replay_listing *rows, int most);
void replay_files_list(struct database *database, int64_t account, struct replay_list *list);

/* False unless the file has that part. */
bool replay_files_read(struct database *database, struct replay_part *part);
