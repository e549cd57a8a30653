#include "shardd/admin/moderation_commands.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "shardd/admin/invocation/authority.h"
#include "shardd/admin/invocation/duration.h"
#include "shardd/records/sanction_rows.h"
#include "shardd/records/standings.h"
#include "shardd/shard/departure.h"

/* What the first word asks for, and its text without the tag. */
struct target {
    enum {
        TARGET_NAME,
        TARGET_ERASED,
        TARGET_KEY,
        TARGET_ADDRESS
    } kind;
    const char *text;
};

static struct target target_of(const char *word)
{
    static const char *const tags[] = {
        [TARGET_NAME] = "name:",
        [TARGET_ERASED] = "erased:",
        [TARGET_KEY] = "key:",
        [TARGET_ADDRESS] = "address:",
    };
    for (int kind = 0; kind < COUNT_OF(tags); kind++) {
        if (strncasecmp(word, tags[kind], strlen(tags[kind])) == 0) {
            return (struct target){kind, word + strlen(tags[kind])};
        }
    }

    struct network network;
    return (struct target){network_parse(&network, word) ? TARGET_ADDRESS : TARGET_NAME, word};
}

static bool read_subject(struct invocation *invocation)
{
    subject_read(&invocation->subject, &invocation->shard->players,
                 target_of(invocation->arguments[0]).text, invocation->arguments,
                 invocation->argument_count);
    return true;
}

/* For a key, a range or a hash that is written out. */
static bool aim_at_literal(struct sanction *sanction, struct target target)
{
    uint8_t bytes[KEY_SIZE];
    struct network network;
    if (target.kind == TARGET_KEY && key_parse(bytes, target.text)) {
        sanction_target_key(sanction, bytes);
    } else if (target.kind == TARGET_ADDRESS && network_parse(&network, target.text)) {
        sanction_target_network(sanction, &network);
    } else if (target.kind == TARGET_ERASED && key_parse(bytes, target.text)) {
        TEXT_FORMAT(sanction->target, "erased:%s", target.text);
    }
    return sanction->target[0] != '\0';
}

static void add_keys(struct invocation *invocation, const struct reading *reading, bool with_stored)
{
    sanction_add_key(&invocation->sanction, reading->credential.key);
    if (with_stored) {
        sanction_rows_add_keys(invocation->database, &invocation->sanction, reading->account);
    }
}

/* Someone who is online under a name without holding it doesn't bring its keys into this. */
static bool aim_at_keys(struct invocation *invocation, const struct reading *reading)
{
    add_keys(invocation, reading, !reading->is_online || reading->holds_key);
    if (invocation->sanction.key_count == 0) {
        return FAIL(&invocation->error, "%s is a guest, and has no key", reading->name.shown);
    }
    sanction_target_key(&invocation->sanction, invocation->sanction.keys[0]);
    return true;
}

/* A name that nobody has is the first word, unless the command takes nothing but a name. Returns
 * how many words the target took, or 0 with the error set. */
static int aim(struct invocation *invocation, bool takes_every_word)
{
    struct subject *subject = &invocation->subject;
    struct target target = target_of(invocation->arguments[0]);
    bool mutes = strstr(invocation->command->name, "mute") != NULL;
    invocation->sanction = (struct sanction){.kind = mutes ? SANCTION_MUTE : SANCTION_BAN,
                                             .made_s = invocation->now_s};
    if (aim_at_literal(&invocation->sanction, target)) {
        return 1;
    }

    const struct reading *reading = NULL;
    subject_look_up(subject, invocation->database);
    if (subject->count > 0 && takes_every_word) {
        reading = &subject->readings[subject->count - 1];
    } else if (!subject_choose(subject, &reading, &invocation->error)) {
        return 0;
    }

    if (target.kind == TARGET_NAME && subject->count > 0) {
        reading = reading != NULL ? reading : &subject->readings[0];
        invocation->name = reading->name;
        invocation->about = reading->account;
        sanction_target_name(&invocation->sanction, reading->name.folded);
        add_keys(invocation, reading, true);
        return reading->word_count;
    }
    if (target.kind == TARGET_KEY && reading != NULL && reading->account != 0) {
        invocation->about = reading->account;
        return aim_at_keys(invocation, reading) ? reading->word_count : 0;
    }
    /* A seat that has been restored after a crash may have no address. */
    if (target.kind == TARGET_ADDRESS && reading != NULL && reading->is_online &&
        !sodium_is_zero(reading->address.ip, IP_SIZE)) {
        invocation->about = reading->account;
        struct network network = network_around(&reading->address);
        sanction_target_network(&invocation->sanction, &network);
        return reading->word_count;
    }

    static const char *const complaints[] = {
        [TARGET_NAME] = "is not a name, an address range, key:... or address:...",
        [TARGET_ERASED] = "is not a hash as 'bans' prints it",
        [TARGET_KEY] = "is neither a key of 64 hex digits nor a player",
        [TARGET_ADDRESS] = "is neither an address range nor someone online",
    };
    invocation->wrong_usage = target.kind == TARGET_NAME;
    error_set(&invocation->error, "'%s' %s", target.text, complaints[target.kind]);
    return 0;
}

/* A duration that is mistyped or out of place must not pass for a reason, and last for ever. */
static bool check_reason(struct invocation *invocation, int first)
{
    const char *word = first < invocation->argument_count ? invocation->arguments[first] : "";
    if (isdigit((unsigned char)word[strspn(word, "-.")])) {
        return COMMAND_MISUSE(
            invocation, "expected a duration such as 90s, 30m, 12h, 7d, 2w or 1y, not '%s'", word);
    }

    char reason[COMMAND_LINE_SIZE];
    char duration[DURATION_TEXT_SIZE];
    const char *words[MAX_COMMAND_WORDS];
    int count = 0;
    char *rest = reason;
    command_join(invocation, first, reason, sizeof reason);
    while (rest != NULL && count < MAX_COMMAND_WORDS) {
        words[count++] = strsep(&rest, " ");
    }
    if (!duration_find(words, count, duration)) {
        return true;
    }

    char who[2 * NAME_SIZE] = "";
    for (int i = 0; i < first; i++) {
        TEXT_APPEND(who, "%s%s", i > 0 ? " " : "", invocation->arguments[i]);
    }
    const char *quote = strchr(who, ' ') != NULL ? "\"" : "";
    return COMMAND_MISUSE(invocation,
                          "the time comes straight after the name: %s %s%s%s %s REASON. Write "
                          "'forever' for no end, and quote a name with blanks in it",
                          invocation->command->name, quote, who, quote, duration);
}

static bool read_term(struct invocation *invocation, int first)
{
    struct sanction *sanction = &invocation->sanction;
    int64_t seconds = 0;
    if (first < invocation->argument_count &&
        duration_parse(invocation->arguments[first], &seconds)) {
        first++;
    } else if (!check_reason(invocation, first)) {
        return false;
    }
    sanction->expires_s = seconds != 0 ? sanction->made_s + seconds : 0;

    char reason[COMMAND_LINE_SIZE];
    command_join(invocation, first, reason, sizeof reason);
    TEXT_COPY(sanction->reason, reason);
    return strlen(reason) < REASON_SIZE ||
           COMMAND_MISUSE(invocation, "a reason has at most %d bytes", REASON_SIZE - 1);
}

/* Whom an address covers is known only on the main loop. */
static bool check_addresses(struct invocation *invocation)
{
    struct target target = target_of(invocation->arguments[0]);
    struct network network;
    if (target.kind != TARGET_ADDRESS) {
        return true;
    }
    if (network_parse(&network, target.text)) {
        return authority_check_network(invocation, &network);
    }

    for (int i = 0; i < invocation->subject.count; i++) {
        const struct reading *reading = &invocation->subject.readings[i];
        network = network_around(&reading->address);
        if (reading->is_online && !authority_check_network(invocation, &network)) {
            return false;
        }
    }
    return true;
}

static bool prepare_sanction(struct invocation *invocation)
{
    sanctions_expire(&invocation->shard->players.sanctions, invocation->now_s);
    if (invocation->shard->players.sanctions.count >= MAX_SANCTIONS) {
        return FAIL(&invocation->error, "there are already %d bans and mutes; lift some first",
                    MAX_SANCTIONS);
    }
    return read_subject(invocation) && check_addresses(invocation);
}

static void warn_of_unknown_name(struct invocation *invocation)
{
    const struct name *name = &invocation->name;
    invocation->warning[0] = '\0';
    if (name->shown[0] == '\0' || standings_find(invocation->database, name->shown) != 0) {
        return;
    }

    char nearest[NAME_SIZE];
    subject_find_nearest(invocation->database, name, nearest);
    TEXT_FORMAT(invocation->warning, "nobody has the name '%s'", name->shown);
    if (nearest[0] != '\0') {
        TEXT_APPEND(invocation->warning, "; did you mean '%s'?", nearest);
    }
}

static bool save(struct invocation *invocation)
{
    int word_count = aim(invocation, false);
    if (word_count == 0 || !authority_check_target(invocation) ||
        !read_term(invocation, word_count) || !authority_check_term(invocation)) {
        return false;
    }

    warn_of_unknown_name(invocation);
    sanction_rows_save(invocation->database, &invocation->sanction);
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
    return json_pack("{ss ss so so ss si}", "kind", sanction_kind_name(sanction->kind), "target",
                     sanction->target, "made", time_json(sanction->made_s), "expires",
                     time_json(sanction->expires_s), "reason", sanction->reason, "keys",
                     sanction->key_count);
}

static json_t *impose(struct invocation *invocation)
{
    struct shard *shard = invocation->shard;
    const struct sanction *sanction = &invocation->sanction;
    sanctions_add(&shard->players.sanctions, sanction);

    int affected = 0;
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        struct suspect suspect = {player->folded, &player->credential, &player->address};
        if (sanctions_covers(sanction, &suspect)) {
            affected++;
        }
    }
    departure_enforce_bans(shard);

    json_t *value = sanction_json(sanction);
    json_object_del(value, "keys"); /* so that the CSV's columns stay where they were */
    json_object_set_new(value, "players_online", json_integer(affected));
    json_object_set_new(value, "keys", json_integer(sanction->key_count));
    if (invocation->warning[0] != '\0') {
        json_object_set_new(value, "warning", json_string(invocation->warning));
    }
    return value;
}

/* The targets under which the same player may be listed. Returns false after the last. */
static bool aim_at_alias(const struct invocation *invocation, int index, struct sanction *alias)
{
    *alias = invocation->sanction;
    if (index == 0) {
        return true;
    }
    if (invocation->name.folded[0] != '\0') {
        sanction_target_erased(alias, invocation->name.folded);
        return index == 1;
    }
    if (index < alias->key_count) {
        sanction_target_key(alias, invocation->sanction.keys[index]);
    }
    return index < alias->key_count;
}

static bool unsave(struct invocation *invocation)
{
    int word_count = aim(invocation, true);
    if (word_count == 0 || !authority_check_target(invocation) ||
        !authority_check_lifting(invocation)) {
        return false;
    }
    if (word_count < invocation->argument_count) {
        return COMMAND_MISUSE(invocation, "usage: %s WHO", invocation->command->name);
    }

    bool found = false;
    struct sanction alias;
    for (int i = 0; aim_at_alias(invocation, i, &alias); i++) {
        found = sanction_rows_delete(invocation->database, &alias, invocation->now_s) || found;
    }
    return found ||
           FAIL(&invocation->error, "there is no %s on %s; 'bans' lists them",
                sanction_kind_name(invocation->sanction.kind), invocation->sanction.target);
}

static json_t *lift(struct invocation *invocation)
{
    struct sanction alias;
    for (int i = 0; aim_at_alias(invocation, i, &alias); i++) {
        sanctions_remove(&invocation->shard->players.sanctions, &alias);
    }
    return command_done("Lifted the %s on %s.", sanction_kind_name(invocation->sanction.kind),
                        invocation->sanction.target);
}

static json_t *list(struct invocation *invocation)
{
    const struct sanctions *sanctions = &invocation->shard->players.sanctions;
    json_t *rows = json_array();
    for (int i = sanctions->count - 1; i >= 0; i--) {
        if (sanction_is_in_force(&sanctions->all[i], context_wall_s(&invocation->shard->context))) {
            json_array_append_new(rows, sanction_json(&sanctions->all[i]));
        }
    }
    return rows;
}

const struct command moderation_commands[] = {
    {"ban", "WHO [TIME] [REASON]", "keep out a name, an address range, or key:NAME", 1, ANY_NUMBER,
     COMMAND_MODERATES, impose, prepare_sanction, save},
    {"unban", "WHO", "lift a ban", 1, ANY_NUMBER, COMMAND_MODERATES, lift, read_subject, unsave},
    {"mute", "WHO [TIME] [REASON]", "keep them out of chat, for a TIME such as 30m or 7d", 1,
     ANY_NUMBER, COMMAND_MODERATES | COMMAND_FOR_JUNIORS, impose, prepare_sanction, save},
    {"unmute", "WHO", "lift a mute", 1, ANY_NUMBER, COMMAND_MODERATES, lift, read_subject, unsave},
    {"bans", "", "the bans and mutes in force, newest first", .traits = COMMAND_IN_CHAT, list},
    {NULL},
};
