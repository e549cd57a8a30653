/* The site's styles, scripts and pictures. They are read once, so no request names a path on the
 * disk. */
#pragma once

#include "base/error.h"
#include "web/http/exchange.h"

struct static_files {
    struct static_file *all;
    int count;
};

/* Adds those in a folder whose endings it knows. A folder that isn't there has none. */
bool static_files_load(struct static_files *files, const char *folder, struct error *error);
void static_files_free(struct static_files *files);

bool static_files_have(const struct static_files *files, const char *name);

/* False if there is none of that name. */
bool static_files_serve(const struct static_files *files, const char *name,
                        struct http_reply *reply);
