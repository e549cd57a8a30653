/* A whole world, secrets included, and a sea's terrain, field by field. Neither depends on how the
 * structs are laid out. */
#pragma once

#include "proto/encoding/codec.h"
#include "room/sim/world.h"

/* To read, the world must be freshly made, for the same number of vehicles. Check it afterwards
 * with view_is_sane(). */
codec_visitor world_codec_visit;

/* Only at sea. A land map is an asset. */
codec_visitor world_codec_visit_terrain;
