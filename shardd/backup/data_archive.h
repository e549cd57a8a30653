/* An archive: a folder with all that a shard needs, under the names that its data folder uses. */
#pragma once

#include "base/error.h"

/* Whether or not the shard is running. The folder appears only when it is whole, checked and on the
 * disk, and takes the place of nothing but an empty one. */
bool data_archive_write(const char *data_folder, const char *archive, struct error *error);
