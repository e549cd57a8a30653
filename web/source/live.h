/* What is happening on the shard now. The games' thread asks the shard as any client could, at most
 * once a second and only while pages want it, and hands each answer to the server's thread. */
#pragma once

#include "gateway/hosting/hosting.h"
#include "web/source/survey.h"

struct live;

/* On the games' thread, while the server's doesn't run. NULL if there is no descriptor to spare. */
struct live *live_open(struct hosting *hosting);
void live_close(struct live *live);

/* On the server's thread. It waits a moment if all that it has is old. The survey lasts until the
 * next call. */
const struct survey *live_survey(struct live *live);

/* As the shard last said, without waiting for it. It knows before a stalled database does. */
bool live_says_private(struct live *live);
