/* Real programs, run from tests. Each is ended by its id when the test is over. */
#pragma once

#include <sys/types.h>

#include "tests/support/test.h"

enum {
    PROCESS_PATIENCE_MS = 60000
};

#define ARGS(...)         \
    (const char *const[]) \
    {                     \
        __VA_ARGS__, NULL \
    }

struct process {
    pid_t pid;  /* 0 once it has been waited for */
    int status; /* its exit status, or 128 and a signal's number */
    char *out_path;
    char *err_path;
    char *out; /* once it has ended */
    char *err;
};

struct shardd {
    struct process *process;
    char *data;
    char *address;
    int port;
};

/* Leading "KEY=VALUE" words go into its environment. Our own programs are found by their names. */
struct process *process_start(const char *const *arguments);
_Noreturn void process_exec(const char *const *arguments);
struct process *process_adopt(pid_t pid);

bool process_has_ended(struct process *process);
struct process *process_wait(struct process *process);
struct process *process_stop(struct process *process, int signal_number);
struct process *process_run(const char *const *arguments);

/* Waits until it has written this on standard error, and returns what follows. */
const char *process_await_error_text(struct process *process, const char *text);
int process_count_threads(const struct process *process, const char *name_prefix);
pid_t process_find_thread(const struct process *process, const char *name_prefix);
pid_t process_first_child(pid_t parent);

/* A number from its /proc status, such as "VmRSS:" in KiB. */
long process_status_number(const struct process *process, const char *label);

/* On a free loopback port, unless the arguments say otherwise. They may be NULL. */
struct shardd *shardd_start(const char *const *arguments);
struct shardd *shardd_start_from(const char *program, const char *const *arguments);
struct process *shardctl(const struct shardd *shardd, const char *const *words);
json_t *shardctl_json(const struct shardd *shardd, const char *const *words);

/* With short rounds, and no limits per address. */
struct shardd *shardd_start_for_load(const char *const *arguments);

/* Takes --json for granted. */
struct process *load_start(const struct shardd *shardd, const char *const *arguments);

/* Waits for it to succeed. */
const json_t *load_figures(struct process *load);

/* Through the sqlite3 shell, without the last line end. */
char *shardd_sql(const struct shardd *shardd, const char *query);

/* Joins two lists of arguments, either of which may be NULL. */
const char *const *args_join(const char *const *first, const char *const *second);

/* Lets a moment pass, reading any terminals meanwhile. False once the deadline has passed. */
bool process_pause(int64_t deadline_ms);

/* HULLDOWN_TEST_PATIENCE_MS makes a test that is being mended give up sooner. */
int64_t process_deadline_ms(void);

#define WAIT_UNTIL(condition)                                          \
    for (int64_t deadline_ms = process_deadline_ms(); !(condition);) { \
        if (!process_pause(deadline_ms)) {                             \
            fail_msg("never happened: %s", #condition);                \
        }                                                              \
    }
