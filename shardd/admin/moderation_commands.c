/* Commands that make, lift and list bans and mutes. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "shardd/admin/command.h"
#include "shardd/player.h"
#include "shardd/session.h"

enum {
    LONGEST_S = INT32_MAX
};

static const char *after_tag(const char *text, const char *tag)
{
    return strncasecmp(text, tag, strlen(tag)) == 0 ? text + strlen(tag) : NULL;
}

static const struct player *find_online(struct invocation *invocation, const char *name)
{
    char folded[NAME_KEY_SIZE];
    return name_fold(folded, name) ? player_find(invocation->shard, folded) : NULL;
}

static bool read_key(struct invocation *invocation, const char *text)
{
    uint8_t key[KEY_SIZE];
    const struct player *player = find_online(invocation, text);

    if (player != NULL && player->credential.kind == CREDENTIAL_NONE) {
        return FAIL(&invocation->error, "%s is a guest, and has no key", player->name);
    }
    if (player == NULL && !key_parse(key, text)) {
        return FAIL(&invocation->error, "'%s' is neither a key of 64 hex digits nor someone online",
                    text);
    }
    sanction_target_key(&invocation->sanction, player != NULL ? player->credential.key : key);
    return true;
}

static bool read_network(struct invocation *invocation, const char *text)
{
    struct network network;
    if (!network_parse(&network, text)) {
        const struct player *player = find_online(invocation, text);
        if (player == NULL) {
            return FAIL(&invocation->error, "'%s' is neither an address range nor someone online",
                        text);
        }
        network = network_around(&player->address);
    }
    sanction_target_network(&invocation->sanction, &network);
    return true;
}

static bool read_target(struct invocation *invocation)
{
    const char *text = invocation->arguments[0];
    const char *rest;
    struct network network;
    invocation->sanction.kind =
        strstr(invocation->command->name, "mute") != NULL ? SANCTION_MUTE : SANCTION_BAN;
    invocation->sanction.made_s = shard_wall_s(invocation->shard);

    if ((rest = after_tag(text, "key:")) != NULL) {
        return read_key(invocation, rest);
    }
    if ((rest = after_tag(text, "address:")) != NULL || network_parse(&network, text)) {
        return read_network(invocation, rest != NULL ? rest : text);
    }

    rest = after_tag(text, "name:");
    if (!name_parse(&invocation->name, rest != NULL ? rest : text)) {
        return COMMAND_MISUSE(invocation,
                              "'%s' is not a name, an address range, key:... or address:...", text);
    }
    sanction_target_name(&invocation->sanction, invocation->name.folded);
    return true;
}

/* Returns 0 for anything but a whole number with one of these units, or with none for seconds. */
static int64_t read_duration_s(const char *text)
{
    static const struct {
        const char *unit;
        int seconds;
    } units[] = {{"s", 1},     {"m", 60},        {"h", 3600},
                 {"d", 86400}, {"w", 7 * 86400}, {"y", 365 * 86400}};

    char *unit;
    int64_t count = strtoll(text, &unit, 10);
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (strcasecmp(unit, units[i].unit) == 0 && count > 0 &&
            count <= LONGEST_S / units[i].seconds) {
            return count * units[i].seconds;
        }
    }
    return 0;
}

static bool prepare_sanction(struct invocation *invocation)
{
    struct sanction *sanction = &invocation->sanction;
    if (!read_target(invocation)) {
        return false;
    }

    /* A mistyped duration must not pass for a reason, and last for ever. */
    const char *second = invocation->argument_count > 1 ? invocation->arguments[1] : "";
    bool has_duration = isdigit((unsigned char)second[second[0] == '-']) != 0;
    if (has_duration && read_duration_s(second) == 0) {
        return COMMAND_MISUSE(invocation,
                              "expected a duration such as 90s, 30m, 12h, 7d, 2w or 1y, not '%s'",
                              second);
    }
    sanction->expires_s = has_duration ? sanction->made_s + read_duration_s(second) : 0;

    char reason[COMMAND_LINE_SIZE];
    command_join(invocation, has_duration || strcasecmp(second, "forever") == 0 ? 2 : 1, reason,
                 sizeof reason);
    TEXT_COPY(sanction->reason, reason);
    if (strlen(reason) >= REASON_SIZE) {
        return COMMAND_MISUSE(invocation, "a reason has at most %d bytes", REASON_SIZE - 1);
    }

    sanctions_expire(&invocation->shard->sanctions, sanction->made_s);
    return invocation->shard->sanctions.count < MAX_SANCTIONS ||
           FAIL(&invocation->error, "there are already %d bans and mutes; lift some first",
                MAX_SANCTIONS);
}

static bool save(struct invocation *invocation)
{
    sanction_save(invocation->database, &invocation->sanction);
    return true;
}

static json_t *time_json(int64_t wall_s)
{
    char text[CLOCK_TEXT_SIZE];
    clock_format(wall_s, text);
    return wall_s != 0 ? json_string(text) : json_null();
}

static json_t *sanction_json(const struct sanction *sanction)
{
    return json_pack("{ss ss so so ss}", "kind", sanction_kind_name(sanction->kind), "target",
                     sanction->target, "made", time_json(sanction->made_s), "expires",
                     time_json(sanction->expires_s), "reason", sanction->reason);
}

static json_t *impose(struct invocation *invocation)
{
    struct shard *shard = invocation->shard;
    const struct sanction *sanction = &invocation->sanction;
    sanctions_add(&shard->sanctions, sanction);

    int affected = 0;
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        affected += sanction_applies(
            sanction, &(struct suspect){player->folded, &player->credential, &player->address});
    }
    player_enforce_bans(shard);

    json_t *value = sanction_json(sanction);
    json_object_set_new(value, "players_online", json_integer(affected));
    return value;
}

static bool unsave(struct invocation *invocation)
{
    const struct sanction *sanction = &invocation->sanction;
    return sanction_delete(invocation->database, sanction) ||
           FAIL(&invocation->error, "there is no %s on %s; 'bans' lists them",
                sanction_kind_name(sanction->kind), sanction->target);
}

static json_t *lift(struct invocation *invocation)
{
    const struct sanction *sanction = &invocation->sanction;
    sanctions_remove(&invocation->shard->sanctions, sanction);
    return command_done("Lifted the %s on %s.", sanction_kind_name(sanction->kind),
                        sanction->target);
}

static json_t *list(struct invocation *invocation)
{
    const struct sanctions *sanctions = &invocation->shard->sanctions;
    json_t *rows = json_array();
    for (int i = sanctions->count - 1; i >= 0; i--) {
        if (sanction_is_in_force(&sanctions->all[i], shard_wall_s(invocation->shard))) {
            json_array_append_new(rows, sanction_json(&sanctions->all[i]));
        }
    }
    return rows;
}

const struct command moderation_commands[] = {
    {"ban", "WHO [TIME] [REASON]", "keep out a name, an address range, or key:NAME", 1, ANY_NUMBER,
     COMMAND_MODERATES, impose, prepare_sanction, save},
    {"unban", "WHO", "lift a ban", 1, 1, COMMAND_MODERATES, lift, read_target, unsave},
    {"mute", "WHO [TIME] [REASON]", "keep them out of chat, for a TIME such as 30m or 7d", 1,
     ANY_NUMBER, COMMAND_MODERATES, impose, prepare_sanction, save},
    {"unmute", "WHO", "lift a mute", 1, 1, COMMAND_MODERATES, lift, read_target, unsave},
    {"bans", "", "the bans and mutes in force, newest first", .traits = COMMAND_IN_CHAT, list},
    {NULL},
};
