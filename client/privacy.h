/* What every client tells a player about the data that a shard keeps. docs/privacy.md says the
 * same. */
#pragma once

struct privacy_topic {
    const char *title; /* NULL ends the table */
    const char *text;
};

extern const struct privacy_topic privacy_topics[];
