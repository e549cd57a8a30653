/* The ClearSilver templates, each parsed once, inside layout.html. On the server's thread.
 *
 * `var` escapes what it prints. `alt`, `uvar`, `evar` and `lvar` don't, so no template uses them.
 * Of a model, null, false and "" are left out, which `if:?key` tests; a plain `if:key` is also
 * false for 0, and so for a player who is named 0. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"

struct templates {
    struct page_template *all;
    int count;
};

/* Each .html file in the folder is a page, but for the layout. */
bool templates_load(struct templates *templates, const char *folder, struct error *error);
void templates_free(struct templates *templates);

/* Appends the page of that file name. */
bool templates_render(const struct templates *templates, const char *name, json_t *model,
                      struct buffer *output, struct error *error);
