/* A standing room's rules: as an admin types them, and as its next match has them. */
#pragma once

#include "shardd/rooms/room.h"

/* From words such as "rounds=3". What they don't name comes from the preset or the region. */
bool house_rules_parse(struct house_rules *rules, const struct rooms *rooms,
                       const char *const *words, int count, struct error *error);

bool house_rules_has_key(const char *key);

/* The numbers, and whatever else differs from a classic room, as they would be typed. */
void house_rules_format(const struct house_rules *rules, char text[SETTING_TEXT_SIZE]);

/* NO_REGION if they name none, or the assets no longer have it. */
int house_rules_region(const struct house_rules *rules, const struct catalog *catalog);

/* With the newest assets. False, with the shard's defaults, if those can't meet them. */
bool house_rules_settings(const struct house_rules *rules, const struct rooms *rooms,
                          struct room_settings *settings);

/* The first row in which they differ, or NULL. */
const struct setting *house_rules_compare(const struct room_settings *one,
                                          const struct room_settings *other);
