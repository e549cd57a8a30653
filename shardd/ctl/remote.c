#include "shardd/ctl/remote.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "shardd/admin/admin_socket.h"

enum {
    PATIENCE_S = 30
};

static bool send_request(int fd, const json_t *request)
{
    char *line = json_dumps(request, JSON_COMPACT);
    bool sent = line != NULL &&
                send(fd, line, strlen(line), MSG_NOSIGNAL) == (ssize_t)strlen(line) &&
                send(fd, "\n", 1, MSG_NOSIGNAL) == 1;
    free(line);
    return sent;
}

static size_t receive(void *buffer, size_t size, void *fd)
{
    return (size_t)read(*(int *)fd, buffer, size);
}

json_t *remote_ask(const char *data_folder, const json_t *request, bool *wrong_usage,
                   struct error *error)
{
    int fd = admin_socket_open(data_folder, ADMIN_SOCKET_CONNECT);
    if (fd < 0 && (errno == ENOENT || errno == ECONNREFUSED)) {
        error_set(error, "no shard is running on %s; start one, or give its folder with --data",
                  data_folder);
        return NULL;
    }
    if (fd < 0) {
        error_set(error, "can't reach the shard on %s: %s%s", data_folder, strerror(errno),
                  errno == EACCES ? "; use sudo, or join the group of its admin.sock" : "");
        return NULL;
    }

    struct timeval patience = {.tv_sec = PATIENCE_S};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    json_t *answer = send_request(fd, request)
                         ? json_load_callback(receive, &fd, JSON_DISABLE_EOF_CHECK, NULL)
                         : NULL;
    close(fd);

    const char *reason = json_string_value(json_object_get(answer, "error"));
    json_t *value = json_incref(json_object_get(answer, "value"));
    error_set(error, "%s", reason != NULL ? reason : "the shard didn't answer");
    *wrong_usage = json_is_true(json_object_get(answer, "wrong_usage"));
    json_decref(answer);
    return value;
}
