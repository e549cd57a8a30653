#include "gateway/worker/sandbox.h"

#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* By name, since each architecture has only some of them. */
static const char *const allowed_calls[] = {
    /* Descriptors */
    "close", "epoll_ctl", "epoll_pwait", "epoll_pwait2", "epoll_wait", "getpeername", "getsockname",
    "getsockopt", "poll", "ppoll", "ppoll_time64", "read", "recv", "recvfrom", "recvmmsg",
    "recvmmsg_time64", "recvmsg", "send", "sendmmsg", "sendmsg", "sendto", "setsockopt", "shutdown",
    "write", "writev",
    /* Memory */
    "brk", "futex", "futex_time64", "madvise", "mremap", "munmap",
    /* Time and chance */
    "clock_gettime", "clock_gettime64", "clock_nanosleep", "clock_nanosleep_time64", "getrandom",
    "gettimeofday", "time", "timerfd_settime", "timerfd_settime64",
    /* Itself */
    "exit", "exit_group", "getpid", "gettid", "restart_syscall", "rt_sigprocmask", "rt_sigreturn"};

static const char *const mapping_calls[] = {"mmap", "mmap2", "mprotect"};

static int add_rules(scmp_filter_ctx filter)
{
    int failure = 0;
    for (int i = 0; i < COUNT_OF(allowed_calls) && failure == 0; i++) {
        int call = seccomp_syscall_resolve_name(allowed_calls[i]);
        failure = seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0);
    }
    for (int i = 0; i < COUNT_OF(mapping_calls) && failure == 0; i++) {
        int call = seccomp_syscall_resolve_name(mapping_calls[i]);
        failure = seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1,
                                   SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0));
    }

    /* For abort(). */
    return failure != 0 ? failure
                        : seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1,
                                           SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid()));
}

bool sandbox_enter(struct error *error)
{
    if (HULLDOWN_SANITIZED) {
        return true;
    }

    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int failure = filter != NULL ? add_rules(filter) : -ENOMEM;
    if (failure == 0) {
        failure = seccomp_load(filter);
    }
    seccomp_release(filter);
    return failure == 0 ||
           FAIL(error, "can't filter a worker's system calls: %s", strerror(-failure));
}
