/* The folder that holds a shard's database, keys and admin socket, and the lock that keeps a second
 * shard out of it. */
#pragma once

#include "base/path.h"
#include "proto/transport/key.h"

struct data_folder {
    struct path path;
    int lock_fd;
    bool had_key; /* so a shard has run here before */
    struct key_pair shard_key;
    struct gateway_pass gateway;
};

/* Makes the folder and the keys if they are missing, but no shard.key beside a database. The lock
 * lasts until the process ends. */
bool data_folder_open(struct data_folder *folder, const char *path, struct error *error);

/* The same, where an earlier binary has taken the lock. */
bool data_folder_inherit(struct data_folder *folder, const char *path, int lock_fd,
                         struct error *error);

/* Before the database is opened, which would make an empty one. */
void data_folder_warn_of_lost_database(const struct data_folder *folder);
