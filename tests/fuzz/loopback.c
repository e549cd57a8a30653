#include "tests/fuzz/loopback.h"

#include <signal.h>
#include <sys/socket.h>

#include "tests/support/test.h"

int loopback_open(int type, struct address *address)
{
    struct error error;
    struct address_list wanted;
    assert_true(address_resolve(&wanted, "127.0.0.1:0", 0, &error));
    int fd = address_bind(&wanted.addresses[0], type, &error);
    assert_true(fd >= 0 && (type != SOCK_STREAM || listen(fd, SOMAXCONN) == 0));

    signal(SIGPIPE, SIG_IGN);
    *address = address_of_socket(fd);
    return fd;
}

struct hosting *loopback_hosting(void)
{
    static struct library library;
    static struct hosting *hosting;
    if (hosting == NULL) {
        struct error error;
        struct client_config login = {
            .library = &library, .key = key_generate(), .addresses.count = 1};
        loopback_open(SOCK_DGRAM, &login.addresses.addresses[0]);
        assert_true(library_open(&library, ASSETS_DIR, &error));
        hosting = hosting_open(&login, &error);
        assert_non_null(hosting);
    }
    return hosting;
}

void loopback_turn(struct hosting *hosting)
{
    event_base_loop(hosting->loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    schedule_run(&hosting->schedule);
    uplink_flush(&hosting->uplink);
}
