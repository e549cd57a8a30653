/* Short connections to the shard, which register no name and replace no login. */
#pragma once

#include "client/net/link.h"

/* Blocks. Close the link whatever the outcome. */
bool inquiry_open(struct link *link, const struct client_config *config, enum login_purpose purpose,
                  struct error *error);
bool inquiry_ask(struct link *link, enum message_type type, const void *body, struct error *error);

/* Why there is no answer. */
void inquiry_explain(const struct client *client, struct error *error);
