/* Where things are: beside the running program, or in the user's XDG folders. */
#pragma once

#include <limits.h>

/* A path by value. An overlong one is never cut to a valid path: opening it fails. */
struct path {
    char text[PATH_MAX + 1];
};

enum user_folder {
    USER_CONFIG,
    USER_DATA,
    USER_CACHE
};

struct path path_of(const char *text);
struct path path_join(const char *folder, const char *name);

/* A path relative to the folder that holds this program. */
struct path path_beside_program(const char *relative);

/* The assets that were installed with this program. */
struct path path_default_assets(void);

/* Hulldown's own folder of that kind, which may not exist yet. */
struct path path_user_folder(enum user_folder folder);

/* The data folder that the shard and its tools use when given none. */
struct path path_default_shard_data(void);

/* The same, or else that of the packaged service if only that exists. */
struct path path_likely_shard_data(void);
