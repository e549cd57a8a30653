/* The difference between two views, in bits. The older view is first carried forward by a small
 * fixed rule, so that whatever kept to its course costs one bit.
 *
 * That rule repeats a little of the simulation on purpose. The simulation may change between
 * releases, and decoding must not. */
#pragma once

#include "proto/encoding/bits.h"
#include "room/sim/world.h"

void delta_carry(struct world *view, int32_t to_tick);

/* Writes what turns `base` into `target`, and changes `base` just as reading it will. */
void delta_write(struct bit_writer *writer, struct world *base, const struct world *target);
void delta_read(struct bit_reader *reader, struct world *base);
