/* What a chat service answers to a post. */
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "shardd/daemon/webhook.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/loopback.h"

static void take_answer(void *context, const struct post_answer *answer)
{
    assert_between(answer->retry_after_ms, 0, (double)S_PER_DAY * MS_PER_S);
    assert_true(answer->status != 0 || answer->failure != NULL);
}

void fuzz_one(struct bit_reader *input)
{
    static struct address address;
    static int listener = -1;
    if (listener < 0) {
        setenv("no_proxy", "*", 1);
        listener = loopback_open(SOCK_STREAM, &address);
    }

    struct event_base *loop = event_base_new();
    const char *url = test_text("http://127.0.0.1:%d/api/webhooks/1", address.port);
    assert_non_null(webhook_post_start(loop, url, "{}", take_answer, NULL));

    poll(&(struct pollfd){listener, POLLIN}, 1, -1);
    int fd = accept(listener, NULL, NULL);
    send(fd, input->bytes, input->size, 0);
    shutdown(fd, SHUT_WR);
    event_base_dispatch(loop);

    close(fd);
    event_base_free(loop);
}
