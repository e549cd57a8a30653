/* The entries for a change to a player's choices, rights, keys and code. The subject is the uid. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind choices_entry, admin_entry, key_entry, key_gone_entry, code_entry,
    code_gone_entry;
