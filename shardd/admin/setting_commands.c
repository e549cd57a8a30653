#include "shardd/admin/setting_commands.h"

#include "base/text.h"

#include <string.h>

static void add_setting(json_t *object, const struct setting *setting,
                        const struct settings *settings)
{
    char text[SETTING_TEXT_SIZE];
    setting_format(setting, settings, text);

    if (strcmp(setting->key, "redis") == 0) {
        text_hide_password(text);
    } else if (strcmp(setting->key, "webhook") == 0) {
        text_hide_web_address(text);
    }

    json_t *value;
    switch (setting->type) {
    case SETTING_NUMBER:
        value = json_integer(setting_number(setting, settings));
        break;
    case SETTING_SWITCH:
        value = json_boolean(setting_number(setting, settings));
        break;
    default:
        value = json_string(text);
        break;
    }
    json_object_set_new(object, setting->key, value);
}

static json_t *get(struct invocation *invocation)
{
    const struct setting *wanted = NULL;
    if (invocation->argument_count > 0 &&
        (wanted = setting_find(&settings_table, invocation->arguments[0], &invocation->error)) ==
            NULL) {
        return NULL;
    }

    json_t *object = json_object();
    for (const struct setting *row = settings_table.rows;
         row < settings_table.rows + settings_table.count; row++) {
        if (wanted == NULL || row == wanted) {
            add_setting(object, row, &invocation->shard->context.settings);
        }
    }
    return object;
}

static bool commit(struct invocation *invocation, const struct settings *changed)
{
    struct shard *shard = invocation->shard;
    if (changed->port != shard->context.settings.port && shard->controls->port_is_fixed) {
        return FAIL(&invocation->error, "systemd holds the port; change it in the socket unit");
    }
    if (changed->port != shard->context.settings.port && shard->context.stage != SHARD_STOPPED) {
        return FAIL(&invocation->error, "the port can't change while it is open; run 'stop' first");
    }
    if (strcmp(changed->redis, shard->context.settings.redis) != 0 ||
        strcmp(changed->shard_id, shard->context.settings.shard_id) != 0) {
        return FAIL(&invocation->error, "redis and shard_id are read when shardd starts; put them "
                                        "in the settings file, and start it again");
    }
    if (strcmp(changed->assets, shard->context.settings.assets) != 0 ||
        strcmp(changed->mods, shard->context.settings.mods) != 0) {
        return FAIL(&invocation->error,
                    "put assets and mods in the settings file, and run 'reload'");
    }
    if (strcmp(changed->metrics_listen, shard->context.settings.metrics_listen) != 0 &&
        !shard->controls->serve_metrics(shard->controls, changed->metrics_listen,
                                        &invocation->error)) {
        return false;
    }

    shard->context.settings = *changed;
    shard->context.settings_version++;
    return true;
}

/* Whatever is meant for the webhook is a secret, even under a mistyped key or as a bad URL. */
static bool hide_secrets(struct invocation *invocation)
{
    for (int i = 0; i < invocation->argument_count; i++) {
        const char *word = invocation->arguments[i];
        bool is_webhook = strncasecmp(word, "webhook", strlen("webhook")) == 0;
        TEXT_APPEND(invocation->audited, "%s%s", i > 0 ? " " : "", is_webhook ? "webhook *" : word);
        if (is_webhook && i == 0) {
            break;
        }
    }

    text_hide_web_address(invocation->audited);
    if (strcasestr(invocation->audited, "redis") != NULL) {
        text_hide_password(invocation->audited);
    }
    return true;
}

static json_t *set(struct invocation *invocation)
{
    char value[COMMAND_LINE_SIZE];
    struct settings changed = invocation->shard->context.settings;
    command_join(invocation, 1, value, sizeof value);

    bool valid = setting_assign(&settings_table, &changed, invocation->arguments[0], value,
                                &invocation->error);
    return valid && commit(invocation, &changed) ? get(invocation) : NULL;
}

/* The shard may not be allowed to read the file, so shardctl adds its lines as KEY=VALUE. */
static json_t *load_cfg(struct invocation *invocation)
{
    struct settings changed = invocation->shard->context.settings;
    for (int i = 1; i < invocation->argument_count; i++) {
        if (!settings_assign(&changed, invocation->arguments[i], &invocation->error)) {
            return NULL;
        }
    }
    return commit(invocation, &changed)
               ? command_done("Applied %d settings from %s.", invocation->argument_count - 1,
                              invocation->arguments[0])
               : NULL;
}

static json_t *reload(struct invocation *invocation)
{
    struct controls *controls = invocation->shard->controls;
    return controls->reload(controls, &invocation->error)
               ? command_done("Reloaded. Running matches keep what they began with, and port, "
                              "redis and shard_id change only at a start.")
               : NULL;
}

const struct command setting_commands[] = {
    {"get", "[KEY]", "one setting or all; a KEY alone does the same", 0, 1, .run = get},
    {"set", "KEY VALUE", "change one until the next reload; so does KEY VALUE", 2, ANY_NUMBER,
     COMMAND_ACTS, set, hide_secrets},
    {"load_cfg", "FILE", "the same, for each setting in a file", 1, ANY_NUMBER, COMMAND_ACTS,
     load_cfg, hide_secrets},
    {"reload", "", "read the settings and assets again, for new matches", .traits = COMMAND_ACTS,
     reload},
    {NULL},
};
