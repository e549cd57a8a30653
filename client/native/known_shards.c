#include "client/native/known_shards.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

enum {
    LABEL_SIZE = HOST_SIZE + 16
};

static struct path file_in_data_folder(const char *name)
{
    struct path folder = path_user_folder(USER_DATA);
    return path_join(folder.text, name);
}

/* The same however the address was typed. */
static void make_label(char label[LABEL_SIZE], const char *address)
{
    char host[HOST_SIZE] = "";
    int port = DEFAULT_SHARD_PORT;
    struct error ignored;
    address_split(address, host, &port, &ignored);
    text_format(label, LABEL_SIZE, strchr(host, ':') != NULL ? "[%s]:%d" : "%s:%d", host, port);
}

static bool look_up(const char *address, uint8_t key[KEY_SIZE])
{
    char label[LABEL_SIZE];
    make_label(label, address);
    struct path path = file_in_data_folder("known_shards");
    FILE *file = fopen(path.text, "re");
    if (file == NULL) {
        return false;
    }

    char line[LABEL_SIZE + 2 * KEY_TEXT_SIZE];
    bool found = false;
    while (!found && fgets(line, sizeof line, file) != NULL) {
        char *rest = text_trim(line);
        const char *name = strsep(&rest, " \t");
        found = rest != NULL && strcasecmp(name, label) == 0 && key_parse(key, text_trim(rest));
    }
    fclose(file);
    return found;
}

bool known_shards_resolve(struct address_list *addresses, const char *address, struct error *error)
{
    if (!address_resolve(addresses, address, DEFAULT_SHARD_PORT, error)) {
        return false;
    }
    return !address_is_any(&addresses->addresses[0]) ||
           address_resolve(addresses, "localhost", addresses->addresses[0].port, error);
}

bool known_shards_prepare(struct client_config *config, const char *address, struct error *error)
{
    config->knows_shard_key = look_up(address, config->shard_key);
    return known_shards_resolve(&config->addresses, address, error);
}

enum own_key known_shards_load_own_key(struct key_pair *key, struct error *error)
{
    struct path folder = path_user_folder(USER_DATA);
    struct path path = file_in_data_folder("client.key");
    if (file_make_folder(folder.text, 0700, error) && key_load_or_create(key, path.text, error)) {
        return OWN_KEY_LOADED;
    }
    return file_exists(path.text) ? OWN_KEY_UNREADABLE : OWN_KEY_UNSAVED;
}

bool known_shards_pin(const struct client_config *config, const char *address, struct error *error)
{
    uint8_t pinned[KEY_SIZE];
    if (!config->knows_shard_key || look_up(address, pinned)) {
        return true;
    }

    char label[LABEL_SIZE];
    char key[KEY_TEXT_SIZE];
    make_label(label, address);
    key_format(config->shard_key, key);

    struct path path = file_in_data_folder("known_shards");
    FILE *file = fopen(path.text, "ae");
    bool written = file != NULL && fprintf(file, "%s %s\n", label, key) > 0;
    written = (file != NULL && fclose(file) == 0) && written;
    return written || FAIL(error, "can't write %s: %s", path.text, strerror(errno));
}

void known_shards_advise(struct client *client, const char *address)
{
    if (client->farewell == REFUSAL_SHARD_KEY_CHANGED) {
        char label[LABEL_SIZE];
        make_label(label, address);
        struct path path = file_in_data_folder("known_shards");
        TEXT_FORMAT(client->farewell_text,
                    "%s If its operator confirms a new key, delete the line for %s from %s and "
                    "connect again.",
                    refusal_text(REFUSAL_SHARD_KEY_CHANGED), label, path.text);
    }
}
