/* hulldown-web as an HTTP server: its headers, its limits, and requests that make no sense. */
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/web.h"

enum {
    MORE_THAN_A_BURST = 3000
};

static int connect_to(const struct website *web)
{
    struct sockaddr_in address = {AF_INET, htons((uint16_t)web->port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

/* Returns the statuses, a line each. */
static const char *ask_often(const struct website *web, const char *header)
{
    return process_run(ARGS("curl", "--silent", "--noproxy", "*", "--header", header, "--output",
                            "/dev/null", "--write-out", "%{http_code}\n",
                            test_text("%s/api/top?n=[1-%d]", web->url, MORE_THAN_A_BURST)))
        ->out;
}

TEST(every_reply_has_a_strict_policy_and_a_file_is_sent_only_once)
{
    const struct website *web = website_start(shardd_start(NULL), NULL);
    static const char *const paths[] = {"/", "/api/top", "/nothing", "/static/robots.txt"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const char *headers = website_get(web, paths[i]).headers;
        assert_contains(headers, "Content-Security-Policy: default-src 'none'");
        assert_contains(headers, "nosniff");
        assert_lacks(headers, "unsafe");
    }

    const char *tag = strstr(website_get(web, "/robots.txt").headers, "ETag: ") + strlen("ETag: ");
    struct fetched again =
        website_ask(web, "/robots.txt",
                    ARGS("-H", test_text("If-None-Match: %.*s", (int)strcspn(tag, "\r"), tag)));
    assert_int_equal(again.status, 304);
    assert_string_equal(again.body, "");
}

TEST(a_request_that_makes_no_sense_gets_a_clear_refusal)
{
    const struct website *web = website_start(shardd_start(NULL), NULL);
    assert_int_equal(website_ask(web, "/api/top", ARGS("--data", "x=1")).status, 405);
    assert_int_equal(website_ask(web, "/api/top", ARGS("-X", "GET", "--data", "x=1")).status, 400);
    assert_int_equal(website_get(web, "/api/players/a%0d%0aSet-Cookie:x").status, 400);
    assert_contains(website_get(web, "/api/players/%ff%fe").body, "{\"error\":");
    assert_int_equal(website_get(web, test_text("/players/%02000d", 0)).status, 400);
    assert_int_equal(website_get(web, "/static/../templates/layout.html").status, 404);
    assert_int_equal(website_get(web, "/api/top?by=%ff&period=%00").status, 200);
    assert_int_equal(website_ask(web, "/", ARGS("-H", test_text("Cookie: %060000d", 0))).status,
                     431);
    assert_int_equal(website_ask(web, "/api/top", ARGS("--head")).status, 200);
}

static bool is_cut(int fd)
{
    char byte;
    return recv(fd, &byte, 1, MSG_DONTWAIT) == 0;
}

TEST(slow_connections_give_way_to_a_new_one_the_stalest_first)
{
    struct shardd *shardd = shardd_start(NULL);
    static const char *const limits[] = {"--max-per-address", "--max-connections"};
    for (int i = 0; i < COUNT_OF(limits); i++) {
        const struct website *web = website_start(shardd, ARGS(limits[i], "2"));
        int silent[] = {connect_to(web), connect_to(web)};
        const char *const *from = i == 0 ? NULL : ARGS("--interface", "127.0.0.2");
        assert_int_equal(website_ask(web, "/api/top", from).status, 200);
        WAIT_UNTIL(is_cut(silent[0]))
        assert_false(is_cut(silent[1]));
        close(silent[0]);
        close(silent[1]);
    }
}

TEST(requests_are_counted_by_a_forwarded_address_only_if_a_proxy_names_it)
{
    struct shardd *shardd = shardd_start(NULL);
    const struct website *direct = website_start(shardd, NULL);
    assert_contains(ask_often(direct, "X-Forwarded-For: 192.0.2.1"), "200\n429\n");
    assert_contains(ask_often(direct, "X-Forwarded-For: 192.0.2.2"), "429\n");

    const struct website *proxied = website_start(shardd, ARGS("--proxy-from", "127.0.0.1"));
    assert_contains(ask_often(proxied, "X-Forwarded-For: 192.0.2.9, 2001:db8::1"), "200\n429\n");
    const char *other = ask_often(proxied, "X-Forwarded-For: 2001:db8::1, 192.0.2.9");
    assert_true(strstr(other, "429") - other > (long)strlen("200\n") * 500);
}

TEST(a_proxy_that_names_no_address_does_not_vouch_for_the_one_before)
{
    const struct website *site =
        website_start(shardd_start(NULL), ARGS("--proxy-from", "127.0.0.1"));
    assert_contains(ask_often(site, "X-Forwarded-For: 192.0.2.9, unknown"), "200\n429\n");
    const char *owner = ask_often(site, "X-Forwarded-For: 192.0.2.9");
    assert_true(strstr(owner, "429") - owner > (long)strlen("200\n") * 500);
}

TEST(it_says_what_it_lacks_and_exits)
{
    struct process *web = process_run(ARGS("hulldown-web", "--shard-data", test_path("none")));
    assert_int_equal(web->status, 1);
    assert_contains(web->err, "start the shard first");
    assert_int_equal(process_run(ARGS("hulldown-web", "--proxy-from", "nginx"))->status, 2);
}
