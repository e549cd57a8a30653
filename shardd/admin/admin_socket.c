#include "shardd/admin/admin_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    SOCKET_MODE = 0660,
    BACKLOG = 16
};

static bool listen_at(int fd, const struct sockaddr_un *name)
{
    /* Nobody can connect before listen(), so the mode is set in time. */
    unlink(name->sun_path);
    return bind(fd, (const struct sockaddr *)name, sizeof *name) == 0 &&
           chmod(name->sun_path, SOCKET_MODE) == 0 && listen(fd, BACKLOG) == 0;
}

int admin_socket_open(const char *data_folder, enum admin_socket_role role)
{
    int folder = open(data_folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return -1;
    }

    /* A socket's path holds only 107 bytes, so the folder is named by its descriptor. */
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    snprintf(name.sun_path, sizeof name.sun_path, "/proc/self/fd/%d/" ADMIN_SOCKET_NAME, folder);

    bool listens = role == ADMIN_SOCKET_LISTEN;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | (listens ? SOCK_NONBLOCK : 0), 0);
    bool opened =
        fd >= 0 && (listens ? listen_at(fd, &name)
                            : connect(fd, (const struct sockaddr *)&name, sizeof name) == 0);
    int failure = errno;
    close(folder);
    if (!opened && fd >= 0) {
        close(fd);
    }
    errno = failure;
    return opened ? fd : -1;
}
