/* The settings that each of a room's presets starts from. */
#pragma once

#include "base/config/setting.h"
#include "room/settings/room_settings.h"

/* `classic` is the shard's defaults. For any other preset, the rules must have the expansion. */
struct room_settings room_preset_settings(enum room_preset preset, const struct ruleset *rules,
                                          const struct room_settings *classic);

/* After one row has been changed: brings the others into line with it. */
void room_preset_follow_change(struct room_settings *settings, const struct setting *changed,
                               const struct ruleset *rules, const struct room_settings *classic,
                               int member_count);
