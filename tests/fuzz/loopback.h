/* Real sockets, for the targets whose input comes through a library that wants one. */
#pragma once

#include "gateway/hosting/hosting.h"

/* Binds a free port, and listens on it if it is a stream's. */
int loopback_open(int type, struct address *address);

/* For games whose shard never answers. It lasts through all inputs. */
struct hosting *loopback_hosting(void);

/* Does what is due, without waiting. */
void loopback_turn(struct hosting *hosting);
