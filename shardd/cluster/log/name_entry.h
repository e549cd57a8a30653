/* The entry that brings a player into the cluster, and settles a clash over their name. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind name_entry, name_lost_entry;
