/* The gateway's first process, which lasts until it is told to stop. After SIGTERM the workers stay
 * while they have players, so those outlast a restart. SIGINT ends their games too. */
#pragma once

#include "gateway/worker/gateway.h"

bool supervisor_run(struct gateway *gateway, struct error *error);
