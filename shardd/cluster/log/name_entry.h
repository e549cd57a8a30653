/* The entries that bring a player into the cluster, rename them, and settle a clash of names. */
#pragma once

#include "shardd/cluster/log/entry_kind.h"

extern const struct entry_kind name_entry, name_lost_entry, rename_entry;
