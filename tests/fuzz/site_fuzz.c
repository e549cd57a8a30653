/* HTTP from a trusted proxy, through the real server and routes, to a database with a past. */
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/loopback.h"
#include "tests/support/war.h"
#include "web/daemon/router.h"
#include "web/play/desk.h"

/* The seeds put this wherever a page might repeat it. */
#define MARKUP "<mark-up"

enum {
    MOST_CALLERS = 8,
    SAVED_WITHIN_MS = 2000,
};

static struct router router;
static struct address address;

static void fight_a_battle(void)
{
    struct rig *rig =
        rig_open("quick_wait=0 freeze_time=0", 1, test_text("%s/shard.db", fuzz_folder()));
    struct peer *peers[] = {rig_player(rig, "alice"), rig_player(rig, "Bob Lee")};
    peer_go_to_war(peers[0], NULL, GRANITE);
    peer_go_to_war(peers[1], NULL, ZEPHYR);
    peers_fight(peers, COUNT_OF(peers), GRANITE);
    rig_run(rig, SAVED_WITHIN_MS);
    rig_close(rig);
}

static struct http_server *open_site(void)
{
    static struct visitor_rules rules = {.proxies.count = 1};
    struct error error;
    struct site *site = &router.site;
    site->live = live_open(loopback_hosting());
    site->play = play_desk_open(loopback_hosting(), MOST_CALLERS, 0);

    fight_a_battle();
    archive_init(&site->archive, fuzz_folder());
    reply_cache_init(&router.cache);
    assert_true(archive_refresh(&site->archive) &&
                network_parse(rules.proxies.ranges, "127.0.0.1") &&
                templates_load(&site->templates, SOURCE_DIR "/web/templates", &error) &&
                static_files_load(&site->files, SOURCE_DIR "/web/static", &error));

    struct server_setup setup = {loopback_open(SOCK_STREAM, &address),
                                 MOST_CALLERS,
                                 MOST_CALLERS,
                                 &rules,
                                 router_serve,
                                 router_refuse_briefly,
                                 &router};
    return http_server_start(&setup, &error);
}

static int call(const void *bytes, size_t size)
{
    struct sockaddr_in to = {AF_INET, htons(address.port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(fd, (struct sockaddr *)&to, sizeof to), 0);
    send(fd, bytes, size, 0);
    return fd;
}

/* Meanwhile this is the games' thread. */
static void read_to_end(int fd, struct buffer *replies)
{
    for (ssize_t count = 1; count > 0;) {
        uint8_t bytes[BUFSIZ];
        loopback_turn(loopback_hosting());
        if (poll(&(struct pollfd){fd, POLLIN}, 1, 1) > 0) {
            count = recv(fd, bytes, sizeof bytes, 0);
            buffer_append(replies, bytes, (size_t)MAX(count, 0));
        }
    }
    close(fd);
}

static bool has(const struct buffer *replies, const char *text)
{
    return replies->size > 0 && memmem(replies->bytes, replies->size, text, strlen(text)) != NULL;
}

static void assert_still_serves(void)
{
    static const char request[] = "GET /robots.txt HTTP/1.0\r\n\r\n";
    struct buffer reply = {0};
    read_to_end(call(request, strlen(request)), &reply);
    assert_true(has(&reply, " 200 OK"));
    buffer_release(&reply);
}

void fuzz_one(struct bit_reader *input)
{
    static struct http_server *server;
    server = server != NULL ? server : open_site();
    assert_non_null(server);

    /* libmicrohttpd overlooks an end that comes with the last bytes, until its time runs out. */
    int fd = call(input->bytes, input->size);
    assert_still_serves();
    shutdown(fd, SHUT_WR);

    struct buffer replies = {0};
    read_to_end(fd, &replies);
    assert_false(has(&replies, "records can't be read") || has(&replies, "records can&#39;t"));
    assert_true(!has(&replies, MARKUP) || has(&replies, "Content-Type: application/json") ||
                has(&replies, "Content-Type: text/plain"));
    buffer_release(&replies);
}
