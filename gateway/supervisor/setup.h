/* Everything that the gateway does before it reads from any client. */
#pragma once

#include "gateway/worker/gateway.h"

/* Loads the keys and the assets, binds the ports, and then gives up root. Close it either way. */
bool setup_open(struct gateway *gateway, const struct gateway_options *options,
                struct error *error);
void setup_close(struct gateway *gateway);
