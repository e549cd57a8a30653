#include "tests/support/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "tests/support/pty.h"

enum {
    PAUSE_MS = 15
};

int64_t process_deadline_ms(void)
{
    const char *patience_ms = getenv("HULLDOWN_TEST_PATIENCE_MS");
    return clock_now_ms() +
           (patience_ms != NULL ? strtol(patience_ms, NULL, 10) : PROCESS_PATIENCE_MS);
}

bool process_pause(int64_t deadline_ms)
{
    pty_read_all(PAUSE_MS);
    if (clock_now_ms() < deadline_ms) {
        return true;
    }

    pty_print_all();
    return false;
}

static void end_process(void *thing)
{
    struct process *process = thing;
    if (process->pid > 0) {
        kill(process->pid, SIGKILL);
        waitpid(process->pid, NULL, 0);
    }
}

struct process *process_adopt(pid_t pid)
{
    struct process *process = test_alloc(sizeof *process);
    assert_true(pid > 0);
    process->pid = pid;
    test_defer(end_process, process);
    return process;
}

void process_exec(const char *const *arguments)
{
    for (; strchr(*arguments, '=') != NULL; arguments++) {
        putenv((char *)*arguments);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);

    struct path own = path_join(BIN_DIR, arguments[0]);
    execvp(arguments[0][0] != '/' && file_exists(own.text) ? own.text : arguments[0],
           (char *const *)arguments);
    perror(arguments[0]);
    _exit(127);
}

struct process *process_start(const char *const *arguments)
{
    static int count;
    char *out_path = test_write(test_text("out-%d", ++count), "");
    char *err_path = test_write(test_text("err-%d", count), "");

    pid_t pid = fork();
    if (pid == 0) {
        setsid();
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(open(out_path, O_WRONLY | O_APPEND), STDOUT_FILENO);
        dup2(open(err_path, O_WRONLY | O_APPEND), STDERR_FILENO);
        process_exec(arguments);
    }

    struct process *process = process_adopt(pid);
    process->out_path = out_path;
    process->err_path = err_path;
    return process;
}

bool process_has_ended(struct process *process)
{
    int status;
    if (process->pid > 0 && waitpid(process->pid, &status, WNOHANG) == process->pid) {
        process->pid = 0;
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        if (process->out_path != NULL) {
            process->out = test_read(process->out_path);
            process->err = test_read(process->err_path);
            assert_lacks(process->err, "Sanitizer");
            assert_lacks(process->err, "runtime error");
        }
    }
    return process->pid == 0;
}

struct process *process_wait(struct process *process)
{
    WAIT_UNTIL(process_has_ended(process))
    return process;
}

struct process *process_stop(struct process *process, int signal_number)
{
    if (!process_has_ended(process)) {
        kill(process->pid, signal_number);
    }
    return process_wait(process);
}

struct process *process_run(const char *const *arguments)
{
    return process_wait(process_start(arguments));
}

const char *process_await_error_text(struct process *process, const char *text)
{
    const char *found = NULL;
    bool ended = false;
    WAIT_UNTIL((ended = process_has_ended(process),
                found = strstr(test_read(process->err_path), text)) != NULL ||
               ended)
    assert_contains(test_read(process->err_path), text);
    return found + strlen(text);
}

/* Returns their count. */
static int find_threads(const struct process *process, const char *name_prefix, pid_t *last)
{
    const char *folder = test_text("/proc/%d/task", (int)process->pid);
    DIR *tasks = opendir(folder);
    int count = 0;
    for (const struct dirent *task; tasks != NULL && (task = readdir(tasks)) != NULL;) {
        struct error ignored;
        size_t size;
        char *name =
            task->d_name[0] != '.'
                ? file_read(test_text("%s/%s/comm", folder, task->d_name), 64, &size, &ignored)
                : NULL;
        if (name != NULL && strncmp(name, name_prefix, strlen(name_prefix)) == 0) {
            *last = (pid_t)strtol(task->d_name, NULL, 10);
            count++;
        }
        free(name);
    }
    if (tasks != NULL) {
        closedir(tasks);
    }
    return count;
}

int process_count_threads(const struct process *process, const char *name_prefix)
{
    pid_t ignored;
    return find_threads(process, name_prefix, &ignored);
}

pid_t process_find_thread(const struct process *process, const char *name_prefix)
{
    pid_t thread = 0;
    assert_true(find_threads(process, name_prefix, &thread) > 0);
    return thread;
}

const char *const *args_join(const char *const *first, const char *const *second)
{
    const char **joined = test_alloc(128 * sizeof *joined);
    int count = 0;
    for (; first != NULL && *first != NULL; first++) {
        joined[count++] = *first;
    }
    for (; second != NULL && *second != NULL; second++) {
        joined[count++] = *second;
    }
    return joined;
}

/* A clean exit is part of every test, since that is when the sanitizers report. */
static void stop_shardd(void *thing)
{
    struct shardd *shardd = thing;
    if (shardd->process->pid > 0) {
        assert_int_equal(process_stop(shardd->process, SIGTERM)->status, 0);
    }
}

struct shardd *shardd_start_from(const char *program, const char *const *arguments)
{
    struct shardd *shardd = test_alloc(sizeof *shardd);
    shardd->data = test_path("shard");
    for (int i = 0; arguments != NULL && arguments[i] != NULL; i++) {
        shardd->data =
            strcmp(arguments[i], "--data") == 0 ? test_text("%s", arguments[i + 1]) : shardd->data;
    }

    shardd->process = process_start(
        args_join(ARGS(program, "--data", shardd->data, "--listen", "127.0.0.1:0"), arguments));
    const char *address = process_await_error_text(shardd->process, "listening on UDP ");
    shardd->address = test_text("%.*s", (int)strcspn(address, ","), address);
    shardd->port = (int)strtol(strrchr(shardd->address, ':') + 1, NULL, 10);
    test_defer(stop_shardd, shardd);
    return shardd;
}

struct shardd *shardd_start(const char *const *arguments)
{
    return shardd_start_from("shardd", arguments);
}

struct process *shardctl(const struct shardd *shardd, const char *const *words)
{
    return process_run(args_join(ARGS("shardctl", "--data", shardd->data), words));
}

json_t *shardctl_json(const struct shardd *shardd, const char *const *words)
{
    const struct process *ctl = shardctl(shardd, args_join(ARGS("--json"), words));
    assert_string_equal(ctl->err, "");
    assert_int_equal(ctl->status, 0);
    return test_json(ctl->out);
}

char *shardd_sql(const struct shardd *shardd, const char *query)
{
    const struct process *shell = process_run(
        ARGS("sqlite3", "-cmd", ".timeout 10000", test_text("%s/shard.db", shardd->data), query));
    assert_string_equal(shell->err, "");
    return text_trim(shell->out);
}

pid_t process_first_child(pid_t parent)
{
    return (pid_t)strtol(
        test_read(test_text("/proc/%d/task/%d/children", (int)parent, (int)parent)), NULL, 10);
}

long process_status_number(const struct process *process, const char *label)
{
    const char *line = strstr(test_read(test_text("/proc/%d/status", (int)process->pid)), label);
    return line != NULL ? strtol(line + strlen(label), NULL, 10) : -1;
}

struct shardd *shardd_start_for_load(const char *const *arguments)
{
    return shardd_start(args_join(
        ARGS("--set", "max_per_address=0", "--set", "time_per_round=2", "--set", "freeze_time=0"),
        arguments));
}

struct process *load_start(const struct shardd *shardd, const char *const *arguments)
{
    return process_start(args_join(ARGS("hulldown-load", shardd->address, "--json"), arguments));
}

const json_t *load_figures(struct process *load)
{
    assert_string_equal(process_wait(load)->err, "");
    assert_int_equal(load->status, 0);
    return test_json(load->out);
}
