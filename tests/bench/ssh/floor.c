/* The least that serving a moving picture over libssh costs: one thread and no game. Every 55 ms
 * each session is sent a frame of 400 bytes and a cursor query.
 *
 * It takes no arguments, and logs the port that it listens on. */
#include "base/clock.h"
#include "base/memory.h"
#include "proto/transport/address.h"

#include <err.h>
#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <string.h>
#include <sys/epoll.h>

#define CURSOR_QUERY "\x1b[6n"

enum {
    FRAME_MS = 55,
    FRAME_SIZE = 400,
    /* Sessions take turns, so that the frames are spread over the period. */
    TURNS = 5,
    MAX_VISITS = 4096,
    MAX_EVENTS = 256,
    BACKLOG = 512,
};

struct visit {
    ssh_session session;
    ssh_event event;
    ssh_channel channel;
    struct ssh_server_callbacks_struct server_callbacks;
    struct ssh_channel_callbacks_struct channel_callbacks;
    bool is_playing;
};

struct server {
    ssh_bind acceptor;
    int listener;
    int poller;
    int count;
    struct visit visits[MAX_VISITS];
};

static int on_login(ssh_session session, const char *user, void *visit)
{
    return SSH_AUTH_SUCCESS;
}

static int on_pty(ssh_session session, ssh_channel channel, const char *term, int columns, int rows,
                  int width, int height, void *visit)
{
    return SSH_OK;
}

static int on_shell(ssh_session session, ssh_channel channel, void *context)
{
    struct visit *visit = context;
    visit->is_playing = true;
    return SSH_OK;
}

static int on_data(ssh_session session, ssh_channel channel, void *data, uint32_t size,
                   int is_stderr, void *visit)
{
    return (int)size;
}

static ssh_channel on_channel(ssh_session session, void *context)
{
    struct visit *visit = context;
    visit->channel = ssh_channel_new(session);
    visit->channel_callbacks = (struct ssh_channel_callbacks_struct){
        .userdata = visit,
        .channel_pty_request_function = on_pty,
        .channel_shell_request_function = on_shell,
        .channel_data_function = on_data,
    };
    ssh_callbacks_init(&visit->channel_callbacks);
    ssh_set_channel_callbacks(visit->channel, &visit->channel_callbacks);
    return visit->channel;
}

static void admit(struct server *server)
{
    int fd = accept4(server->listener, NULL, NULL, SOCK_NONBLOCK);
    if (fd < 0 || server->count == MAX_VISITS) {
        errx(1, "can't take connection %d", server->count + 1);
    }
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));

    struct visit *visit = &server->visits[server->count++];
    visit->session = ssh_new();
    ssh_bind_accept_fd(server->acceptor, visit->session, fd);
    visit->server_callbacks = (struct ssh_server_callbacks_struct){
        .userdata = visit,
        .auth_none_function = on_login,
        .channel_open_request_session_function = on_channel,
    };
    ssh_callbacks_init(&visit->server_callbacks);
    ssh_set_server_callbacks(visit->session, &visit->server_callbacks);

    /* This only starts the exchange. Polling finishes it. */
    ssh_set_blocking(visit->session, 0);
    ssh_handle_key_exchange(visit->session);
    visit->event = ssh_event_new();
    ssh_event_add_session(visit->event, visit->session);
    ssh_event_dopoll(visit->event, 0);
    epoll_ctl(server->poller, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.ptr = visit}});
}

static void serve_input(struct server *server, int wait_ms)
{
    struct epoll_event ready[MAX_EVENTS];
    int count = epoll_wait(server->poller, ready, MAX_EVENTS, wait_ms);
    for (int i = 0; i < count; i++) {
        struct visit *visit = ready[i].data.ptr;
        if (visit == NULL) {
            admit(server);
        } else if (ssh_event_dopoll(visit->event, 0) == SSH_ERROR) {
            epoll_ctl(server->poller, EPOLL_CTL_DEL, ssh_get_fd(visit->session), NULL);
            visit->is_playing = false;
        }
    }
}

static void send_frames(struct server *server, int turn)
{
    char frame[FRAME_SIZE + sizeof CURSOR_QUERY];
    memset(frame, '.', FRAME_SIZE);
    memcpy(frame + FRAME_SIZE, CURSOR_QUERY, sizeof CURSOR_QUERY);
    for (int i = turn; i < server->count; i += TURNS) {
        if (server->visits[i].is_playing) {
            ssh_channel_write(server->visits[i].channel, frame, sizeof frame - 1);
        }
    }
}

static void start_listening(struct server *server)
{
    ssh_key key;
    if (ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) != SSH_OK) {
        errx(1, "can't make a host key");
    }
    server->acceptor = ssh_bind_new();
    ssh_bind_options_set(server->acceptor, SSH_BIND_OPTIONS_IMPORT_KEY, key);

    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->listener = socket(AF_INET, SOCK_STREAM, 0);
    if (server->listener < 0 ||
        bind(server->listener, (struct sockaddr *)&loopback, sizeof loopback) != 0 ||
        listen(server->listener, BACKLOG) != 0) {
        err(1, "can't listen");
    }

    server->poller = epoll_create1(0);
    epoll_ctl(server->poller, EPOLL_CTL_ADD, server->listener,
              &(struct epoll_event){.events = EPOLLIN});
    warnx("listening on TCP 127.0.0.1:%d", address_of_socket(server->listener).port);
}

int main(void)
{
    static struct server server;
    signal(SIGPIPE, SIG_IGN);
    start_listening(&server);

    int64_t due_ms = clock_now_ms();
    for (int turn = 0;; turn = (turn + 1) % TURNS) {
        do {
            int64_t wait_ms = due_ms - clock_now_ms();
            serve_input(&server, (int)MAX(wait_ms, 0));
        } while (clock_now_ms() < due_ms);

        send_frames(&server, turn);
        due_ms += FRAME_MS / TURNS;
    }
}
