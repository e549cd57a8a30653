#include "client/native/bare_login.h"

#include "base/text.h"
#include "client/native/known_shards.h"
#include "client/native/options_file.h"

bool bare_login_open(struct bare_login *login, const struct launch *launch,
                     struct client_config config, struct error *error)
{
    struct options *options = &login->options;
    options_init(options);
    if (!options_load(options, error) || !library_open(&login->library, launch->assets, error)) {
        return false;
    }

    login->address = launch->address != NULL ? launch->address : options->home_shard;
    config.library = &login->library;
    TEXT_COPY(config.name, launch->name != NULL ? launch->name : options_player_name(options));
    TEXT_COPY(config.code, launch->code != NULL ? launch->code : "");

    if (!known_shards_prepare(&config, login->address, error) ||
        known_shards_load_own_key(&config.key, error) != OWN_KEY_LOADED ||
        !link_open(&login->link, &config, launch->simulates ? &launch->faults : NULL, error)) {
        library_close(&login->library);
        return false;
    }
    return true;
}

void bare_login_close(struct bare_login *login)
{
    link_close(&login->link, FAREWELL_LEAVING);
    library_close(&login->library);
}
