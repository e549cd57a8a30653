/* The inside of the daemon, shared by its parts. */
#pragma once

#include "room/match/match_thread.h"
#include "shardd/daemon/data_folder.h"
#include "shardd/daemon/folder_watch.h"
#include "shardd/daemon/heap.h"
#include "shardd/daemon/options.h"
#include "shardd/daemon/port.h"
#include "shardd/daemon/upgrade.h"
#include "shardd/daemon/webhook.h"
#include "shardd/upgrade/upgrade_state.h"

enum daemon_event {
    ON_TIMER,
    ON_WORK,
    ON_WATCHDOG,
    ON_MAIL,
    ON_JOB,
    ON_TERM,
    ON_INT,
    ON_HANGUP,
    ON_UPGRADE,
    EVENT_COUNT
};

/* Owned by the main loop. */
struct daemon {
    struct host host;
    struct controls controls;
    const struct daemon_options *options;
    struct data_folder folder;
    struct folder_watch *watch;
    struct catalog *catalog;
    struct store *store;
    struct shard *shard;
    struct port port;
    struct phases phases;
    struct heap heap;
    struct upgrade_state upgrade_state;
    struct upgrade upgrade;
    struct admin_server *admin;
    struct metrics_server *metrics;
    struct redis *redis;
    struct webhook_post *post; /* that is under way, or NULL */

    struct event_base *loop;
    struct event *events[EVENT_COUNT];
    struct {
        int64_t timer_ms;
        int64_t exiting_since_ms;
        bool is_stuck;
    } waiting;
};
