/* Whole small files, read with a bound and written so that a crash leaves the old or the new. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

bool file_exists(const char *path);

/* Returns the contents with a NUL after them, to be freed, or NULL. */
char *file_read(const char *path, size_t max_size, size_t *size, struct error *error);

bool file_replace(const char *path, const void *bytes, size_t size, mode_t mode,
                  struct error *error);

/* Like file_replace(), but a file that is already there stays as it is, which is no failure. */
bool file_create(const char *path, const void *bytes, size_t size, mode_t mode,
                 struct error *error);

/* Makes a folder and any missing parents. */
bool file_make_folder(const char *path, mode_t mode, struct error *error);

/* Removes a folder with everything in it, without following links. */
void file_remove_tree(const char *path);

/* Raises the limit on open files as far as the host allows. */
void file_raise_limit(void);
