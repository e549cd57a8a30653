#include "shardd/common/settings.h"

#include <string.h>

#include "base/text.h"
#include "proto/transport/address.h"
#include "room/settings/room_settings.h"
#include "shardd/common/redis_url.h"

static bool check_address(const char *text, struct error *error)
{
    return settings_is_off(text) || address_check(text, error);
}

static bool check_redis(const char *text, struct error *error)
{
    struct redis_url url;
    return settings_is_off(text) || redis_url_parse(&url, text, error);
}

/* The URL is a secret, so the error doesn't repeat it. */
static bool check_webhook(const char *text, struct error *error)
{
    const char *scheme_end = strstr(text, "://");
    bool is_http = strncasecmp(text, "https://", strlen("https://")) == 0 ||
                   strncasecmp(text, "http://", strlen("http://")) == 0;
    return settings_is_off(text) ||
           (is_http && strcspn(scheme_end + strlen("://"), "/") > 0 && strchr(text, ' ') == NULL) ||
           FAIL(error,
                "expected off, or a URL that begins with https:// or http:// and has no blank");
}

static const char *const access_names[] = {
    [ACCESS_OPEN] = "open", [ACCESS_INVITE] = "invite", NULL};

#define KEY(member) SETTING_AT(struct settings, member)
static const struct setting rows[] = {
    {KEY(name), SETTING_TEXT, "Hulldown", .help = "the shard's name, shown to players"},
    {KEY(motd), SETTING_TEXT, "", .help = "a message on the shard screen"},
    {KEY(public_address), SETTING_TEXT, "", .help = "the address to give to players"},
    {KEY(operator_contact), SETTING_TEXT, "", .help = "how players can reach you"},
    {KEY(port), SETTING_NUMBER, "7440", 0, 65535, .help = "the UDP port; 0 picks a free one"},
    {KEY(max_players), SETTING_NUMBER, "10000", 1, 1000000, .help = "players on the whole shard"},
    {KEY(max_rooms), SETTING_NUMBER, "2000", 1, 100000, .help = "rooms on the whole shard"},
    {KEY(max_per_address), SETTING_NUMBER, "32", 0, 1000000,
     .help = "players from one address; 0 lifts its limits"},
    {KEY(room_size), SETTING_NUMBER, "6", 2, MAX_ROOM_POINTS, .help = "vehicles in a new room"},
    {KEY(rounds), SETTING_NUMBER, "5", 0, MAX_ROUNDS,
     .help = "rounds in a new room; 0 for no limit"},
    {KEY(time_per_round), SETTING_NUMBER, "120", 1, MAX_ROUND_S,
     .help = "seconds a round, in a new room"},
    {KEY(freeze_time), SETTING_NUMBER, "3", 0, MAX_FREEZE_S,
     .help = "seconds before a round, in a new room"},
    {KEY(quick_wait), SETTING_NUMBER, "5", 0, 600,
     .help = "seconds that quick play waits for people"},
    {KEY(reconnect_grace), SETTING_NUMBER, "60", 0, 3600,
     .help = "seconds that a dropped player's seat is held"},
    {KEY(idle_seconds), SETTING_NUMBER, "90", 0, 86400,
     .help = "seconds that an idle player may hold others up; 0 for ever"},
    {KEY(max_rewind_ms), SETTING_NUMBER, "200", 0, 1000,
     .help = "how far back a late order may act"},
    {KEY(claim_names), SETTING_SWITCH, "true", .help = "whether a name's first key claims it"},
    {KEY(access), SETTING_CHOICE, "open", 0, ACCESS_INVITE, .choices = access_names,
     .help = "with invite, a new name needs a code"},
    {KEY(report_days), SETTING_NUMBER, "30", 1, 36500,
     .help = "how long reports and address hashes are kept"},
    {KEY(resume_matches), SETTING_SWITCH, "true", .help = "whether matches go on after a crash"},
    {KEY(war), SETTING_SWITCH, "true", .help = "whether battles decide a shared map"},
    {KEY(season_days), SETTING_NUMBER, "28", 1, 3650, .help = "how long a new season lasts"},
    {KEY(programs_anywhere), SETTING_SWITCH, "false",
     .help = "whether programs may enter quick play and the war"},
    {KEY(record_replays), SETTING_SWITCH, "true", .help = "whether new matches are recorded"},
    {KEY(replay_megabytes), SETTING_NUMBER, "1024", 1, 1000000,
     .help = "all replays together; the oldest go first"},
    {KEY(replay_days), SETTING_NUMBER, "30", 1, 36500, .help = "how long a replay is kept"},
    {KEY(status_query), SETTING_SWITCH, "true",
     .help = "whether the game port answers server lists"},
    {KEY(metrics_listen), SETTING_TEXT, "off", .help = "an address for /metrics and /healthz",
     check_address},
    {KEY(webhook), SETTING_TEXT, "off", .help = "a URL that is told of events, such as Discord's",
     check_webhook},
    {KEY(redis), SETTING_TEXT, "off",
     .help = "redis://[[user]:password@]host:port, to join a cluster", check_redis},
    {KEY(shard_id), SETTING_TEXT, "off", .help = "this shard's own name in the cluster"},
    {KEY(assets), SETTING_TEXT, "", .help = "a folder of assets, instead of the installed ones"},
    {KEY(mods), SETTING_TEXT, "", .help = "folders to lay over the assets, with : between them"},
};

const struct setting_table settings_table = {rows, COUNT_OF(rows)};

bool settings_is_off(const char *value)
{
    static const struct setting as_switch = {"", .type = SETTING_SWITCH};
    struct error ignored;
    bool on = true;
    return value[0] == '\0' || (setting_parse(&as_switch, &on, value, &ignored) && !on);
}

bool settings_take_entry(struct settings *settings, const struct keyfile_entry *entry,
                         struct error *error)
{
    const struct setting *setting = setting_find(&settings_table, entry->key, error);
    if (setting == NULL) {
        return false;
    }

    /* A text that has a check is an address, which is not prose and may hold a password. */
    if (setting->type == SETTING_TEXT && setting->check == NULL) {
        keyfile_warn_if_cut(entry);
    }
    return setting_parse(setting, settings, entry->value, error);
}

/* Section headings are the admin's own way to group things, and mean nothing here. */
static bool take_entry(void *settings, const struct keyfile_entry *entry, struct error *error)
{
    return settings_take_entry(settings, entry, error);
}

bool settings_assign(struct settings *settings, const char *assignment, struct error *error)
{
    char text[2 * SETTING_TEXT_SIZE];
    TEXT_COPY(text, assignment);
    char *value = text;
    char *key = strsep(&value, "=");
    if (value == NULL) {
        text_hide_web_address(key);
        return FAIL(error, "expected KEY=VALUE, not '%s'", key);
    }
    return setting_assign(&settings_table, settings, text_trim(key), text_trim(value), error);
}

bool settings_load(struct settings *settings, const struct settings_source *source,
                   struct error *error)
{
    struct settings loaded = {0};
    setting_apply_defaults(&settings_table, &loaded);
    if (source->file != NULL && !keyfile_read(source->file, take_entry, &loaded, error)) {
        return false;
    }

    for (int i = 0; i < source->assignment_count; i++) {
        if (!settings_assign(&loaded, source->assignments[i], error)) {
            error_prefix(error, "--set");
            return false;
        }
    }
    if (!settings_is_off(loaded.redis) &&
        (loaded.shard_id[0] == '\0' || strcasecmp(loaded.shard_id, "off") == 0)) {
        return FAIL(error, "with redis, also set shard_id to a name that no other shard has");
    }

    *settings = loaded;
    return true;
}
