/* The hashes by which the shard knows a player's SSH key. */
#pragma once

#include <libssh/libssh.h>

#include "proto/message.h"

/* Sets the voucher's `has_key`, `fingerprint` and `certified_key`. False if the key is unreadable.
 */
bool fingerprint_read(struct voucher *voucher, ssh_key key);
