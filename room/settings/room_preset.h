/* The settings that each of a room's presets starts from. */
#pragma once

#include "room/settings/room_settings.h"

/* `classic` is the shard's defaults. For any other preset, the rules must have the expansion. */
struct room_settings room_preset_settings(enum room_preset preset, const struct ruleset *rules,
                                          const struct room_settings *classic);
