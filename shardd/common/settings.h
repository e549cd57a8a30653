/* The shard's settings. One table drives the file, --set, `shardctl get` and `set`, and the help.
 */
#pragma once

#include "base/config/keyfile.h"
#include "base/config/setting.h"
#include "proto/message.h"

enum access {
    ACCESS_OPEN,
    ACCESS_INVITE
};

struct settings {
    char name[NAME_SIZE];
    char motd[NOTICE_SIZE];
    char public_address[256];
    char operator_contact[256];
    int32_t port;
    int32_t max_players;
    int32_t max_rooms;
    int32_t max_per_address;
    int32_t room_size;
    int32_t rounds;
    int32_t time_per_round;
    int32_t freeze_time;
    int32_t quick_wait;
    int32_t reconnect_grace;
    int32_t idle_seconds;
    int32_t max_rewind_ms;
    bool claim_names;
    int32_t access;
    int32_t report_days;
    bool resume_matches;
    bool war;
    int32_t season_days;
    bool programs_anywhere;
    bool record_replays;
    int32_t replay_megabytes;
    int32_t replay_days;
    bool status_query;
    char metrics_listen[256];
    char webhook[SETTING_TEXT_SIZE];
    char redis[256];
    char shard_id[64];
    char assets[SETTING_TEXT_SIZE];
    char mods[SETTING_TEXT_SIZE];
};

/* Where settings come from, kept so that a reload reads the same again. Later ones win. */
struct settings_source {
    const char *file;         /* or NULL */
    const char **assignments; /* "key=value" */
    int assignment_count;
};

extern const struct setting_table settings_table;

/* Changes nothing when it fails. */
bool settings_load(struct settings *settings, const struct settings_source *source,
                   struct error *error);
bool settings_assign(struct settings *settings, const char *assignment, struct error *error);

/* One line of a file. Logs a warning if a comment may have cut its text short. */
bool settings_take_entry(struct settings *settings, const struct keyfile_entry *entry,
                         struct error *error);

/* For a setting that is either an address or off, in any of the ways to say that. */
bool settings_is_off(const char *value);
