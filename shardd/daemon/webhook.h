/* Makes one HTTP post at a time. Each has a thread of its own, since libcurl's lookups can hold up
 * even its non-blocking calls. */
#pragma once

#include <event2/event.h>

#include "shardd/common/host.h"

struct webhook_post;

typedef void post_handler(void *context, const struct post_answer *answer);

/* NULL if it can't. The handler is called on the loop, when the post is gone. */
struct webhook_post *webhook_post_start(struct event_base *loop, const char *url, const char *body,
                                        post_handler *handle, void *context);

/* It may take a second, or as long as a lookup that is under way. Takes NULL too. */
void webhook_post_cancel(struct webhook_post *post);
