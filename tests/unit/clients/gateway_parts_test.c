/* The gateway's reading of PROXY headers, its sharing of the processor, and its sandbox. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "gateway/supervisor/proxy_header.h"
#include "gateway/worker/sandbox.h"
#include "tests/support/test.h"

#define V2 "\r\n\r\n\0\r\nQUIT\n"
#define READ_HEADER(literal) read_header(literal, sizeof(literal) - 1)

/* Checks that every shorter part waits, and that what follows the header is left. */
static const char *read_header(const char *header, size_t header_size)
{
    uint8_t bytes[MAX_PROXY_HEADER];
    struct arrival arrival = {.port = 1};
    memcpy(bytes, header, header_size);
    memset(bytes + header_size, 'S', 8);

    size_t size = header_size + 8;
    if (proxy_header_read(bytes, &size, &arrival) != PROXY_COMPLETE) {
        return "refused";
    }
    assert_int_equal(size, header_size);
    for (size_t part = 0; part < header_size; part++) {
        size = part;
        assert_int_equal(proxy_header_read(bytes, &size, &arrival), PROXY_INCOMPLETE);
    }

    char text[ADDRESS_TEXT_SIZE];
    address_format(&arrival.from, text);
    return arrival.port == 1 ? "unchanged" : test_text("%s to %d", text, arrival.port);
}

TEST(both_versions_of_the_proxy_header_give_the_players_address)
{
    assert_string_equal(READ_HEADER("PROXY TCP4 192.0.2.7 192.0.2.1 40000 22\r\n"),
                        "192.0.2.7:40000 to 22");
    assert_string_equal(READ_HEADER("PROXY TCP6 2001:db8::7 2001:db8::1 1 65535\r\n"),
                        "[2001:db8::7]:1 to 65535");
    assert_string_equal(READ_HEADER(V2 "\x21\x11\0\x0c\xc0\0\x02\x07\xc0\0\x02\x01\x9c\x40\0\x16"),
                        "192.0.2.7:40000 to 22");
    assert_string_equal(READ_HEADER(V2 "\x21\x21\0\x28"
                                       "\x20\x01\x0d\xb8\0\0\0\0\0\0\0\0\0\0\0\x07"
                                       "\x20\x01\x0d\xb8\0\0\0\0\0\0\0\0\0\0\0\x01"
                                       "\0\x01\0\x16\x04\0\x01\0"),
                        "[2001:db8::7]:1 to 22");
}

TEST(a_health_checks_header_names_nobody)
{
    assert_string_equal(READ_HEADER("PROXY UNKNOWN\r\n"), "unchanged");
    assert_string_equal(READ_HEADER("PROXY UNKNOWN ::1 ::1 1 2\r\n"), "unchanged");
    assert_string_equal(READ_HEADER(V2 "\x20\0\0\0"), "unchanged");
    assert_string_equal(READ_HEADER(V2 "\x20\xff\0\0"), "unchanged");
    assert_string_equal(READ_HEADER(V2 "\x21\0\0\0"), "unchanged");
}

TEST(anything_else_is_no_proxy_header)
{
    assert_string_equal(READ_HEADER("SSH-2.0-OpenSSH_9.2\r\n"), "refused");
    assert_string_equal(READ_HEADER("PROXY TCP4 192.0.2.7 192.0.2.1 40000\r\n"), "refused");
    assert_string_equal(READ_HEADER("PROXY TCP4 ::1 ::1 1 2\r\n"), "refused");
    assert_string_equal(READ_HEADER("PROXY TCP4 192.0.2.7 192.0.2.1 65536 22\r\n"), "refused");
    assert_string_equal(READ_HEADER("PROXY TCP4 192.0.2.7 192.0.2.1 1 22 more\r\n"), "refused");
    assert_string_equal(READ_HEADER(V2 "\x21\x11\0\x04\xc0\0\x02\x07"), "refused");
    assert_string_equal(READ_HEADER(V2 "\x31\x11\0\0"), "refused");
    assert_string_equal(READ_HEADER(V2 "\x21\x41\0\0"), "refused");
    assert_string_equal(READ_HEADER(V2 "\x21\x13\0\0"), "refused");
}

struct runner {
    struct task task;
    int turns;
    int64_t work_ns;
};

static void work_and_ask_again(struct task *task, int64_t now_ms)
{
    struct runner *runner = CONTAINER_OF(task, struct runner, task);
    runner->turns++;
    for (int64_t until_ns = clock_thread_cpu_ns() + runner->work_ns;
         clock_thread_cpu_ns() < until_ns;) {
    }
    schedule_wake(task);
}

TEST(a_task_that_uses_up_its_share_rests_while_the_others_run)
{
    struct schedule schedule = {0};
    struct runner hog = {.work_ns = 300 * (int64_t)NS_PER_MS};
    struct runner modest = {0};
    schedule_add(&schedule, &hog.task, work_and_ask_again);
    schedule_add(&schedule, &modest.task, work_and_ask_again);

    int64_t began_ns = clock_now_ns();
    schedule_run(&schedule);
    assert_true(hog.task.rested_ns - began_ns >= 10 * hog.work_ns);

    /* On a busy machine, much of that rest has passed while it waited for the processor. */
    hog.task.rested_ns += clock_now_ns() - began_ns;
    for (int i = 0; i < 10; i++) {
        schedule_run(&schedule);
    }
    assert_int_equal(hog.turns, 1);
    assert_int_equal(modest.turns, 11);
    schedule_destroy(&schedule);
}

static bool is_denied(long result)
{
    return result == -1 && errno == EPERM;
}

TEST(in_the_sandbox_files_sockets_programs_and_other_processes_are_out_of_reach)
{
    if (SANITIZERS[0] != '\0') {
        skip();
    }

    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        struct error error;
        bool is_confined =
            sandbox_enter(&error) && is_denied(open("/dev/null", O_RDONLY)) &&
            is_denied(socket(AF_INET, SOCK_STREAM, 0)) && is_denied(kill(parent, 0)) &&
            is_denied(execl("/bin/false", "false", NULL)) && is_denied(fork()) &&
            mmap(NULL, 1, PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED &&
            mmap(NULL, 1, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
        _exit(is_confined ? EXIT_SUCCESS : EXIT_FAILURE);
    }

    int status;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}
