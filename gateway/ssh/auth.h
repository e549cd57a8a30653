/* Who the peer is. A key that the name accepts makes them its holder, and otherwise they are let in
 * without a prompt, as a guest; the shard then decides what a guest may be called.
 *
 * The "none" method is denied, because clients try it first and key holders would become guests. */
#pragma once

#include "gateway/ssh/session.h"

void auth_install(struct session *session);
