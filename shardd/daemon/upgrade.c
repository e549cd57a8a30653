#include "shardd/daemon/upgrade.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/admin/command_run.h"
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/handover_save.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TRIAL_PATIENCE_S = 10,
    TRIAL_FD = 3
};

/* As it was given to exec, so that a symbolic link is followed afresh. */
static const char *own_path(void)
{
    return (const char *)getauxval(AT_EXECFN); /* NOLINT(performance-no-int-to-ptr) */
}

/* A signal that came between the two binaries would otherwise kill the second. */
static void hold_signals(int how)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGHUP);
    sigaddset(&held, SIGUSR2);
    pthread_sigmask(how, &held, NULL);
}

/* One allocation, to be freed. */
static char **environment_naming(int fd)
{
    enum {
        ENTRY_SIZE = 64
    };
    size_t count = 0;
    while (environ[count] != NULL) {
        count++;
    }

    char **entries = memory_new(1, (count + 2) * sizeof(char *) + ENTRY_SIZE);
    memcpy(entries, environ, count * sizeof(char *));
    entries[count] = (char *)&entries[count + 2];
    text_format(entries[count], ENTRY_SIZE, UPGRADE_STATE_VARIABLE "=%d", fd);
    return entries;
}

static void fail(struct upgrade *upgrade, struct invocation *invocation)
{
    struct error cause = invocation->error;
    error_set(&invocation->error, "%s. The running version plays on", cause.text);
    command_conclude(invocation);
    event_active(upgrade->after_failure, EV_READ, 0);
}

/* Returns the handover's descriptor with the shard frozen, or -1 with it running. */
static int freeze_and_write(struct upgrade *upgrade, struct upgrade_state *upgrade_state,
                            struct error *error)
{
    upgrade_state->frozen_ms = clock_now_ms();
    struct controls *controls = upgrade->shard->controls;
    if (!controls->check_files(controls, error) || !freeze_shard(upgrade->shard, error)) {
        return -1;
    }

    int fd = handover_save(upgrade->shard, &upgrade_state->state, error)
                 ? upgrade_state_write(upgrade_state, error)
                 : -1;
    upgrade_state_release(upgrade_state);
    if (fd < 0) {
        freeze_thaw(upgrade->shard);
    }
    return fd;
}

static bool is_as_tried(const struct upgrade *upgrade)
{
    struct stat now;
    const struct stat *tried = &upgrade->tried;
    return stat(own_path(), &now) == 0 && now.st_ino == tried->st_ino &&
           now.st_dev == tried->st_dev && now.st_ctim.tv_sec == tried->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == tried->st_ctim.tv_nsec;
}

/* Returns only if it fails. Nothing is sealed between the writing and the exec, so the new binary's
 * first nonces are unused. */
static void hand_over(struct upgrade *upgrade, struct invocation *invocation)
{
    struct upgrade_state upgrade_state = {0};
    upgrade->collect_fds(upgrade, &upgrade_state);
    upgrade_state.fds[HANDED_ASKER] = invocation->asker.fd > 0 ? invocation->asker.fd : -1;

    hold_signals(SIG_BLOCK);
    int fd = freeze_and_write(upgrade, &upgrade_state, &invocation->error);
    if (fd >= 0) {
        char **environment = environment_naming(fd);
        fcntl(fd, F_SETFD, 0);
        upgrade_state_pass_fds(&upgrade_state, true);

        error_set(&invocation->error, "%s changed during its trial", own_path());
        if (is_as_tried(upgrade)) {
            execve(own_path(), upgrade->arguments, environment);
            error_set(&invocation->error, "can't run %s: %s", own_path(), strerror(errno));
        }

        upgrade_state_pass_fds(&upgrade_state, false);
        free(environment);
        close(fd);
        freeze_thaw(upgrade->shard);
    }
    hold_signals(SIG_UNBLOCK);
}

/* Returns its wait status. */
static int end_trial(struct upgrade *upgrade)
{
    int status = 0;
    kill(upgrade->trial, SIGKILL);
    waitpid(upgrade->trial, &status, 0);

    int output = event_get_fd(upgrade->on_output);
    event_free(upgrade->on_output);
    close(output);
    upgrade->invocation = NULL;
    return status;
}

static void explain_failure(struct upgrade *upgrade, bool timed_out, int status,
                            struct error *error)
{
    char words[sizeof upgrade->output];
    text_clean(words, sizeof words, upgrade->output, upgrade->output_size);

    if (timed_out) {
        error_set(error, "it took over %d s", TRIAL_PATIENCE_S);
    } else if (words[0] != '\0') {
        error_set(error, "%s", text_trim(words));
    } else if (WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL) {
        error_set(error, "%s", strsignal(WTERMSIG(status)));
    } else {
        error_set(error, "it is not a shardd");
    }
    error_prefix(error, "%s failed its trial", own_path());
}

static void on_output(evutil_socket_t fd, short what, void *context)
{
    struct upgrade *upgrade = context;
    struct invocation *invocation = upgrade->invocation;
    ssize_t size = (what & EV_READ) ? read(fd, upgrade->output + upgrade->output_size,
                                           sizeof upgrade->output - 1 - upgrade->output_size)
                                    : 0;
    if (size > 0) {
        upgrade->output_size += (size_t)size;
        return;
    }

    int status = end_trial(upgrade);
    upgrade->output[upgrade->output_size] = '\0';
    if (strstr(upgrade->output, TRIAL_VERDICT) != NULL) {
        log_info("admin %s: upgrade", invocation->asker.name);
        upgrade->shard->context.now_ms = clock_now_ms();
        hand_over(upgrade, invocation);
    } else {
        explain_failure(upgrade, (what & EV_READ) == 0, status, &invocation->error);
    }
    fail(upgrade, invocation);
}

static bool start_trial(struct upgrade *upgrade, int handover_fd, struct error *error)
{
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        return FAIL(error, "can't start a trial: %s", strerror(errno));
    }

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, handover_fd, TRIAL_FD);

    char **environment = environment_naming(TRIAL_FD);
    int failure =
        posix_spawn(&upgrade->trial, own_path(), &actions, NULL, upgrade->arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    free(environment);
    close(output[1]);
    if (failure != 0) {
        close(output[0]);
        return FAIL(error, "can't run %s: %s", own_path(), strerror(failure));
    }

    upgrade->output_size = 0;
    upgrade->on_output =
        event_new(upgrade->loop, output[0], EV_READ | EV_PERSIST, on_output, upgrade);
    event_add(upgrade->on_output, &(struct timeval){.tv_sec = TRIAL_PATIENCE_S});
    return true;
}

static bool try_binary(struct upgrade *upgrade, struct error *error)
{
    if (upgrade->invocation != NULL) {
        return FAIL(error, "an upgrade is already under way");
    }
    if (stat(own_path(), &upgrade->tried) != 0) {
        return FAIL(error, "can't run %s: %s", own_path(), strerror(errno));
    }

    struct upgrade_state upgrade_state = {.is_trial = true};
    for (int i = 0; i < HANDED_COUNT; i++) {
        upgrade_state.fds[i] = -1;
    }
    int fd = freeze_and_write(upgrade, &upgrade_state, error);
    if (fd < 0) {
        return false;
    }

    freeze_thaw(upgrade->shard);
    bool started = start_trial(upgrade, fd, error);
    close(fd);
    return started;
}

void upgrade_begin(struct upgrade *upgrade, struct invocation *invocation)
{
    if (try_binary(upgrade, &invocation->error)) {
        upgrade->invocation = invocation;
    } else {
        fail(upgrade, invocation);
    }
}

void upgrade_cancel(struct upgrade *upgrade)
{
    struct invocation *invocation = upgrade->invocation;
    if (invocation != NULL) {
        end_trial(upgrade);
        error_set(&invocation->error, "the shard is exiting");
        command_conclude(invocation);
    }
}

void upgrade_complete(const struct upgrade_state *upgrade_state)
{
    int paused_ms = (int)(clock_now_ms() - upgrade_state->frozen_ms);
    hold_signals(SIG_UNBLOCK);
    log_info("upgraded to %s; play paused for %d ms", HULLDOWN_VERSION, paused_ms);

    int asker = upgrade_state->fds[HANDED_ASKER];
    if (asker >= 0) {
        json_t *reply = command_reply(NULL, command_done("Upgraded to %s. Play paused for %d ms.",
                                                         HULLDOWN_VERSION, paused_ms));
        json_dumpfd(reply, asker, JSON_COMPACT);
        dprintf(asker, "\n");
        json_decref(reply);
        close(asker);
    }
}
