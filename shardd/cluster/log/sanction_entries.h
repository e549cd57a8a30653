/* The entries for bans and mutes. The subject is the target. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind sanction_entry, sanction_keys_entry, sanction_gone_entry;
