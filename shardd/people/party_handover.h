/* The parties' part of an upgrade. It comes after the players'. */
#pragma once

#include "shardd/common/handover_records.h"
#include "shardd/people/parties.h"

bool party_handover_save(struct parties *parties, struct buffer *state);
bool party_handover_load(struct parties *parties, const struct players *players,
                         const struct record *record);
