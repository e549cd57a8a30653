#include "base/process/child.h"

#include <errno.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    CHILD_FD = STDERR_FILENO + 1
};

pid_t child_fork(const char *name, int *fd, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        error_set(error, "can't start a process: %s", strerror(errno));
        return -1;
    }

    pid_t child = fork();
    if (child == 0) {
        *fd = dup2(ends[1], CHILD_FD);
        closefrom(CHILD_FD + 1);
        prctl(PR_SET_NAME, name);
        return 0;
    }

    if (child < 0) {
        error_set(error, "can't start a process: %s", strerror(errno));
        close(ends[0]);
    } else {
        *fd = ends[0];
    }
    close(ends[1]);
    return child;
}
