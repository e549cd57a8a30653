#include "client/native/check.h"

#include <stdio.h>

#include "base/clock.h"
#include "client/native/bare_login.h"
#include "client/native/known_shards.h"
#include "client/replay/replay_verify.h"

static bool log_in(const struct launch *launch, struct error *error)
{
    struct bare_login login;
    struct client_config config = {
        .purpose = LOGIN_CHECK, .fetching = launch->fetches_assets ? FETCH_TO_CACHE : FETCH_CACHED};
    if (!bare_login_open(&login, launch, config, error)) {
        return false;
    }

    struct client *client = login.link.client;
    while (client->logins == 0 && client->stage != CLIENT_CLOSED) {
        link_wait(&login.link, NEVER_MS);
    }

    known_shards_advise(client, login.address);
    bool succeeded = client->logins > 0 ? known_shards_pin(&client->config, login.address, error)
                                        : FAIL(error, "%s", client->farewell_text);
    if (succeeded) {
        const struct welcome *welcome = &client->welcome;
        printf("Logged in to %s as %s (%s, %s).\n", welcome->shard.name, welcome->record.name,
               welcome->registered_now ? "newly registered" : "known",
               welcome->claimed ? "claimed" : "unclaimed");
    }
    bare_login_close(&login);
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
    return launch->replay != NULL ? verify(launch->replay, error) : log_in(launch, error);
}
