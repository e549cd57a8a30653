#include "client/app/sink_host.h"

static struct sink_host *host_of(const struct app *app)
{
    return CONTAINER_OF(app->host, struct sink_host, host);
}

static struct client *open_client(struct app *app, struct error *error)
{
    (void)error;
    struct client_config config = host_of(app)->config;
    TEXT_COPY(config.name, app->login.name);
    TEXT_COPY(config.code, app->login.code);
    return client_new(&config, app->now_ms);
}

static void close_client(struct app *app)
{
    if (app->client != NULL) {
        client_close(app->client, app->farewell, host_of(app)->sink);
        client_free(app->client);
    }
}

static int64_t send_datagrams(struct app *app)
{
    return client_advance(app->client, app->now_ms, host_of(app)->sink);
}

void sink_host_init(struct sink_host *host, const struct client_config *config, struct sink *sink)
{
    *host = (struct sink_host){
        .host = {.is_remote = true,
                 .connect = open_client,
                 .disconnect = close_client,
                 .send = send_datagrams},
        .config = *config,
        .sink = sink,
    };
}
