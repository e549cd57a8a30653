#include "gateway/hosting/hosting.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"

enum {
    /* With so many, waking for each key and datagram costs more than waking on every beat. */
    GAMES_WORTH_BATCHING = 20
};

static void do_nothing(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what, (void)context;
}

static struct event_base *new_loop(void)
{
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NOLOCK);
    struct event_base *loop = event_base_new_with_config(config);
    event_config_free(config);
    return loop;
}

bool hosting_load_pass(struct client_config *login, const char *path, struct error *error)
{
    struct gateway_pass pass;
    if (!file_exists(path)) {
        return FAIL(error,
                    "there is no %s; start the shard first, and name the gateway.key in its data "
                    "folder with --gateway-key",
                    path);
    }
    if (!key_load_pass(&pass, path, error)) {
        return false;
    }

    login->key = pass.key;
    login->knows_shard_key = true;
    memcpy(login->shard_key, pass.shard_key, KEY_SIZE);
    return true;
}

struct hosting *hosting_open(const struct client_config *login, struct error *error)
{
    struct event_base *loop = new_loop();
    if (loop == NULL) {
        error_set(error, "can't start the event loop");
        return NULL;
    }

    memory_keep_blocks_sparse();
    struct hosting *hosting = memory_new(1, sizeof *hosting);
    hosting->loop = loop;
    hosting->on_due = evtimer_new(loop, do_nothing, NULL);
    hosting->login = *login;
    canvas_resize(&hosting->canvas, HOSTED_MAX_COLUMNS, HOSTED_MAX_ROWS);
    if (!terminal_types_open(&hosting->terminal_types, loop, error) ||
        !uplink_open(&hosting->uplink, loop, error)) {
        hosting_close(hosting);
        return NULL;
    }
    return hosting;
}

void hosting_close(struct hosting *hosting)
{
    uplink_close(&hosting->uplink);
    terminal_types_close(&hosting->terminal_types);
    schedule_destroy(&hosting->schedule);
    canvas_free(&hosting->canvas);
    buffer_release(&hosting->frame);
    event_free(hosting->on_due);
    event_base_free(hosting->loop);
    free(hosting);
}

struct client_config hosting_login_for(const struct hosting *hosting, const struct address *player)
{
    struct client_config login = hosting->login;
    login.fetching = FETCH_TO_MEMORY;
    login.voucher = (struct voucher){.given = true};
    memcpy(login.voucher.ip, player->ip, IP_SIZE);
    return login;
}

bool hosting_can_look_up(const struct hosting *hosting)
{
    return hosting->terminal_types.reader.fd >= 0 && hosting->uplink.resolver.fd >= 0;
}

static void await_events(struct hosting *hosting)
{
    const struct schedule *schedule = &hosting->schedule;
    int64_t now_ns = clock_now_ns();
    int64_t now_ms = now_ns / NS_PER_MS;
    if (schedule->first_due_ms <= now_ms) {
        event_base_loop(hosting->loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
        return;
    }

    if (hosting->figures.games >= GAMES_WORTH_BATCHING && now_ms >= schedule->hurried_until_ms) {
        clock_sleep_until_ns((now_ms / BEAT_MS + 1) * BEAT_MS * NS_PER_MS);
        event_base_loop(hosting->loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
        return;
    }

    if (schedule->first_due_ms != NEVER_MS) {
        int64_t wait_ns = schedule->first_due_ms * NS_PER_MS - now_ns;
        event_add(hosting->on_due,
                  &(struct timeval){wait_ns / NS_PER_S, wait_ns % NS_PER_S / 1000});
    }
    event_base_loop(hosting->loop, EVLOOP_ONCE);
    evtimer_del(hosting->on_due);
}

void hosting_turn(struct hosting *hosting)
{
    await_events(hosting);
    schedule_run(&hosting->schedule);
    uplink_flush(&hosting->uplink);
}
