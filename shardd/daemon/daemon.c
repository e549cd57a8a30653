#include "shardd/daemon/daemon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "service/metrics_server.h"
#include "service/systemd.h"
#include "shardd/backup/data_files.h"
#include "shardd/daemon/admin_server.h"
#include "shardd/daemon/daemon_host.h"
#include "shardd/daemon/daemon_loop.h"
#include "shardd/daemon/daemon_state.h"
#include "shardd/daemon/data_folder.h"
#include "shardd/daemon/port.h"
#include "shardd/daemon/redis.h"
#include "shardd/daemon/upgrade.h"
#include "shardd/recovery/room_restore.h"
#include "shardd/runtime/runtime.h"
#include "shardd/store/schema.h"
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/handover_load.h"

static void collect_fds(struct upgrade *ongoing, struct upgrade_state *upgrade_state)
{
    struct daemon *daemon = CONTAINER_OF(ongoing, struct daemon, upgrade);
    udp_flush(&daemon->port.sender);
    upgrade_state->fds[HANDED_LOCK] = daemon->folder.lock_fd;
    upgrade_state->fds[HANDED_PORT] = daemon->port.socket.fd;
    upgrade_state->fds[HANDED_ADMIN] = admin_server_fd(daemon->admin);
    upgrade_state->fds[HANDED_METRICS] = metrics_server_fd(daemon->metrics);
    upgrade_state->port_is_fixed = daemon->controls.port_is_fixed;
}

static bool bind_port(struct daemon *daemon, const struct settings *settings, struct error *error)
{
    int fd = daemon->upgrade_state.fds[HANDED_PORT];
    if (!daemon->upgrade_state.is_given && !systemd_take_socket(SOCK_DGRAM, &fd, error)) {
        return false;
    }
    if (fd < 0) {
        return daemon->upgrade_state.is_trial ||
               port_bind(&daemon->port, daemon->options->listen, settings->port, error);
    }

    udp_adopt(&daemon->port.socket, fd);
    daemon->port.is_inherited =
        !daemon->upgrade_state.is_given || daemon->upgrade_state.port_is_fixed;
    daemon->controls.port_is_fixed = daemon->port.is_inherited;
    return true;
}

static bool open_store(struct daemon *daemon, struct error *error)
{
    struct database database;
    struct path path = path_join(daemon->folder.path.text, DATABASE_FILE);
    const struct upgrade_state *upgrade_state = &daemon->upgrade_state;
    data_folder_warn_of_lost_database(&daemon->folder);

    bool opened = !upgrade_state->is_given  ? schema_open(&database, path.text, error)
                  : upgrade_state->is_trial ? schema_rehearse(&database, path.text, error)
                                            : schema_reopen(&database, path.text, error);
    daemon->store = opened ? store_new(&database, error) : NULL;
    return daemon->store != NULL;
}

/* All that a trial does. */
static bool make_shard(struct daemon *daemon, struct error *error)
{
    const struct daemon_options *options = daemon->options;
    const struct upgrade_state *upgrade_state = &daemon->upgrade_state;
    struct settings settings;
    daemon->catalog = options_load(options, &settings, error);

    bool has_folder =
        daemon->catalog != NULL &&
        (upgrade_state->is_given ? data_folder_inherit(&daemon->folder, options->data,
                                                       upgrade_state->fds[HANDED_LOCK], error)
                                 : data_folder_open(&daemon->folder, options->data, error));
    if (!has_folder || !bind_port(daemon, &settings, error) || !open_store(daemon, error)) {
        return false;
    }

    struct shard_setup setup = {&daemon->host,   &daemon->controls, &settings,
                                daemon->catalog, daemon->store,     &daemon->folder.shard_key};
    daemon->shard = runtime_new_shard(&setup, error);
    return daemon->shard != NULL &&
           (!upgrade_state->is_given || handover_load(daemon->shard, upgrade_state->state.bytes,
                                                      upgrade_state->state.size, error));
}

static bool join_cluster(struct daemon *daemon, struct error *error)
{
    if (settings_is_off(daemon->shard->context.settings.redis)) {
        return cluster_start(daemon->shard->cluster, NULL, error);
    }

    daemon->shard->context.now_ms = clock_now_ms();
    struct address listening = address_of_socket(daemon->port.socket.fd);
    daemon->redis = redis_open(daemon->loop, &daemon->shard->context, daemon->shard->cluster,
                               &listening, daemon->events[ON_WORK], error);
    return daemon->redis != NULL &&
           cluster_start(daemon->shard->cluster, redis_port_of(daemon->redis), error);
}

/* After an upgrade the rooms are here already, and a note can only be from before it. */
static void recover(struct daemon *daemon)
{
    struct shard *shard = daemon->shard;
    struct path note = path_join(daemon->folder.path.text, FAULT_NOTE_FILE);
    struct crash crash = {0};
    crash.has_faulted = fault_read_note(note.text, &crash.suspect);
    fault_drop_note(note.text);
    fault_watch(note.text);

    if (!daemon->upgrade_state.is_given) {
        shard->context.now_ms = clock_now_ms();
        room_restore_all(&shard->checkpoints, &shard->people.parties, crash);
    }
}

static bool start(struct daemon *daemon, struct error *error)
{
    struct shard *shard = daemon->shard;
    const int *fds = daemon->upgrade_state.fds;
    if (!daemon_loop_make_events(daemon, error) || !join_cluster(daemon, error)) {
        return false;
    }

    daemon->watch = folder_watch_new(daemon->loop, &daemon->folder, daemon->store, error);
    if (daemon->watch == NULL) {
        return false;
    }

    memcpy(shard->logins.gateway_key, daemon->folder.gateway.key.public, KEY_SIZE);
    daemon->port.shard = shard;
    daemon->port.after_reading = daemon->events[ON_WORK];
    daemon->upgrade = (struct upgrade){shard, daemon->loop, daemon->events[ON_WORK],
                                       daemon->options->arguments, collect_fds};
    daemon->admin = admin_server_open(daemon->loop, shard, daemon->folder.path.text,
                                      fds[HANDED_ADMIN], daemon->events[ON_WORK], error);
    if (daemon->admin == NULL) {
        return false;
    }

    if (!settings_is_off(shard->context.settings.metrics_listen) &&
        (daemon->metrics = daemon_host_open_metrics(daemon, shard->context.settings.metrics_listen,
                                                    fds[HANDED_METRICS], error)) == NULL) {
        return false;
    }

    /* Late, so that a start which fails has no threads to stop and doesn't count as a crash. */
    if (!daemon_host_listen(daemon, error)) {
        return false;
    }
    recover(daemon);
    return store_start(daemon->store, error);
}

static bool serve(struct daemon *daemon, struct error *error)
{
    if (!start(daemon, error)) {
        freeze_stop_matches(daemon->shard);
        freeze_abandon(daemon->shard);
        return false;
    }
    if (daemon->upgrade_state.is_given) {
        freeze_thaw(daemon->shard);
        upgrade_complete(&daemon->upgrade_state);
    }

    systemd_say_ready();
    event_active(daemon->events[ON_WORK], EV_READ, 0);
    event_base_dispatch(daemon->loop);

    int lost = daemon->shard->rounds.unsaved;
    struct error trouble;
    if (lost > 0 && store_files_state(daemon->store, &trouble) == FILES_DETACHED) {
        return FAIL(error, "%d rounds could not be saved in place, because %s", lost, trouble.text);
    }
    return lost == 0 ||
           FAIL(error, "%d rounds could not be saved, because the database took no writes", lost);
}

static void stop(struct daemon *daemon)
{
    webhook_post_cancel(daemon->post);
    redis_close(daemon->redis);
    upgrade_cancel(&daemon->upgrade);
    folder_watch_free(daemon->watch);
    metrics_server_close(daemon->metrics);
    port_close(&daemon->port);
    if (daemon->admin != NULL) {
        admin_server_close(daemon->admin);
    }
    for (int i = 0; i < EVENT_COUNT; i++) {
        if (daemon->events[i] != NULL) {
            event_free(daemon->events[i]);
        }
    }

    if (daemon->loop != NULL) {
        event_base_free(daemon->loop);
    }
    if (daemon->shard != NULL) {
        runtime_free_shard(daemon->shard);
    }
    if (daemon->store != NULL) {
        store_free(daemon->store);
    }
    catalog_free(daemon->catalog);
    free(daemon);
}

bool daemon_run(const struct daemon_options *options, struct error *error)
{
    struct daemon *daemon = memory_new(1, sizeof *daemon);
    daemon_host_connect(daemon);
    daemon->options = options;
    daemon->port.socket.fd = -1;
    daemon->waiting.timer_ms = NEVER_MS;

    /* A reader that goes away, or a file size limit, is an error to handle and no reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    /* Each match has a timer. */
    file_raise_limit();

    bool succeeded = upgrade_state_take(&daemon->upgrade_state, error);

    /* The running shard reads only a few lines from a trial, and warnings could crowd out the
     * verdict. They are logged after the upgrade. */
    if (daemon->upgrade_state.is_trial) {
        log_set_level(LOG_LEVEL_ERROR);
    }
    succeeded = succeeded && make_shard(daemon, error);
    upgrade_state_release(&daemon->upgrade_state);
    if (succeeded && daemon->upgrade_state.is_trial) {
        freeze_abandon(daemon->shard);
        puts(TRIAL_VERDICT);
    } else if (succeeded) {
        succeeded = serve(daemon, error);
    }

    stop(daemon);
    return succeeded;
}
