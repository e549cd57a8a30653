/* Replies that are pages. Of a model, the layout reads:
 *
 *   title     of the page
 *   section   the link of the menu to mark: play, top, war or activity
 *   styles    names of files in static/, besides site.css
 *   scripts   the same, loaded as modules
 *   fills     the page takes all of the window below the menu, and has no footer
 *
 * A template finds `shard` there too, unless the shard is private or its records can't be read. */
#pragma once

#include "web/pages/site.h"

/* Takes the model over. The archive must have been refreshed for this request. */
void page_render(struct site *site, struct http_reply *reply, const char *template_name,
                 json_t *model);

/* The same, but that it says nothing of the shard, and needs no archive. */
void page_render_bare(struct site *site, struct http_reply *reply, const char *template_name,
                      json_t *model);

/* Replaces the reply. */
void page_refuse(struct site *site, struct http_reply *reply, unsigned status, const char *words);
