#include "client/native/check.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "client/native/known_shards.h"
#include "client/native/options_file.h"
#include "client/net/link.h"
#include "client/replay/replay_verify.h"

static bool log_in(const struct launch *launch, const char *address, struct client_config *config,
                   struct error *error)
{
    struct link link;
    if (!known_shards_prepare(config, address, error) ||
        known_shards_load_own_key(&config->key, error) != OWN_KEY_LOADED ||
        !link_open(&link, config, launch->simulates ? &launch->faults : NULL, error)) {
        return false;
    }

    struct client *client = link.client;
    while (client->logins == 0 && client->stage != CLIENT_CLOSED) {
        link_wait(&link, NEVER_MS);
    }

    known_shards_advise(client, address);
    bool succeeded = client->logins > 0 ? known_shards_pin(&client->config, address, error)
                                        : FAIL(error, "%s", client->farewell_text);
    if (succeeded) {
        const struct welcome *welcome = &client->welcome;
        printf("Logged in to %s as %s (%s, %s).\n", welcome->shard.name, welcome->record.name,
               welcome->registered_now ? "newly registered" : "known",
               welcome->claimed ? "claimed" : "unclaimed");
    }
    link_close(&link, FAREWELL_LEAVING);
    return succeeded;
}

static bool verify(const char *path, struct error *error)
{
    struct replay *replay = replay_load(path, error);
    int hashes = replay != NULL ? replay_verify(replay, error) : -1;
    if (hashes >= 0) {
        printf("All %d state hashes match, over %d ticks%s.\n", hashes, replay->last_tick,
               replay->is_whole ? "" : "; the replay is cut short there");
    }
    replay_free(replay);
    return hashes >= 0;
}

bool check_run(const struct launch *launch, struct error *error)
{
    if (launch->replay != NULL) {
        return verify(launch->replay, error);
    }

    struct options options;
    struct library library;
    options_init(&options);
    if (!options_load(&options, error) || !library_open(&library, launch->assets, error)) {
        return false;
    }

    struct client_config config = {.library = &library,
                                   .purpose = LOGIN_CHECK,
                                   .fetching =
                                       launch->fetches_assets ? FETCH_TO_CACHE : FETCH_CACHED};
    TEXT_COPY(config.name, launch->name != NULL ? launch->name : options_player_name(&options));
    TEXT_COPY(config.code, launch->code != NULL ? launch->code : "");
    bool succeeded = log_in(launch, launch->address != NULL ? launch->address : options.home_shard,
                            &config, error);
    library_close(&library);
    return succeeded;
}
