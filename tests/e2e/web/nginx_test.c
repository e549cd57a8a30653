/* The example in ops/nginx, under a real nginx and in front of a real site. */
#include <unistd.h>

#include "proto/transport/address.h"
#include "tests/support/web.h"

#define NAME "hulldown.example.org"
#define CERTIFICATES "/etc/letsencrypt/live/" NAME

enum {
    /* Of the requests that an address may make at once. */
    HALF_A_BURST = 300,
    MANY_BURSTS = 20000,
};

struct proxy {
    struct website *site;
    struct website secure, plain;
};

static int bind_free_port(struct website *website, const char *scheme)
{
    struct address_list any;
    struct error error;
    assert_true(address_resolve(&any, "127.0.0.1:0", 0, &error));
    int fd = address_bind(&any.addresses[0], SOCK_STREAM, &error);
    website->port = address_of_socket(fd).port;
    website->url = test_text("%s://" NAME ":%d", scheme, website->port);
    return fd;
}

/* Only its addresses and its certificate change. */
static void copy_example(struct proxy *proxy)
{
    int held[] = {bind_free_port(&proxy->secure, "https"), bind_free_port(&proxy->plain, "http")};
    const char *const edits[][2] = {
        {"server 127.0.0.1:8080", test_text("server 127.0.0.1:%d", proxy->site->port)},
        {"listen 80;", test_text("listen 127.0.0.1:%d;", proxy->plain.port)},
        {"listen 443 ", test_text("listen 127.0.0.1:%d ", proxy->secure.port)},
        {"listen [::]:80;", ""},
        {"listen [::]:443 ssl;", ""},
        {CERTIFICATES "/fullchain.pem", test_path("certificate")},
        {CERTIFICATES "/privkey.pem", test_path("key")},
    };
    test_write("hulldown.conf", test_read(SOURCE_DIR "/ops/nginx/hulldown.conf"));
    for (int i = 0; i < COUNT_OF(edits); i++) {
        test_edit("hulldown.conf", edits[i][0], edits[i][1]);
    }
    close(held[0]);
    close(held[1]);
}

static const char *const *curl_flags(const struct website *website)
{
    return args_join(ARGS("--cacert", test_path("certificate")),
                     ARGS("--resolve", test_text(NAME ":%d:127.0.0.1", website->port)));
}

static struct fetched ask(const struct website *website, const char *path, const char *const *flags)
{
    return website_ask(website, path, args_join(curl_flags(website), flags));
}

static struct proxy start_proxy(void)
{
    struct proxy proxy = {website_start(shardd_start(NULL), ARGS("--proxy-from", "127.0.0.1"))};
    copy_example(&proxy);
    process_run(ARGS("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                     "ec_paramgen_curve:P-256", "-nodes", "-subj", test_text("/CN=%s", NAME),
                     "-keyout", test_path("key"), "-out", test_path("certificate")));

    const char *settings = test_write(
        "nginx.conf", "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
                      "http { access_log off; client_body_temp_path tmp; proxy_temp_path tmp;\n"
                      "       fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;\n"
                      "       include hulldown.conf; }\n");
    struct process *found = process_run(ARGS(test_text("%s/ops/tools", SOURCE_DIR), "nginx"));
    assert_int_equal(found->status, 0);
    process_start(
        ARGS(strsep(&found->out, "\n"), "-e", "stderr", "-p", test_path(""), "-c", settings));
    WAIT_UNTIL(ask(&proxy.secure, "/api/status", NULL).status == 200)
    return proxy;
}

/* Whether any of so many requests from a loopback address, which claims another, is one too many.
 */
static bool is_limited(const struct proxy *proxy, const char *from, const char *claim, int count)
{
    const char *statuses =
        process_run(
            args_join(ARGS("curl", "--silent", "--noproxy", "*", "--fail", "--fail-early",
                           "--output", "/dev/null", "--write-out", "%{http_code} ", "--interface",
                           from, "--header", test_text("X-Forwarded-For: %s", claim),
                           test_text("%s/robots.txt?[1-%d]", proxy->secure.url, count)),
                      curl_flags(&proxy->secure)))
            ->out;
    bool was_limited = strstr(statuses, "429") != NULL;
    assert_true(was_limited || strlen(statuses) == (size_t)count * strlen("200 "));
    return was_limited;
}

TEST(a_page_and_the_api_arrive_over_https_and_plain_http_leads_there)
{
    struct proxy proxy = start_proxy();
    struct fetched page = ask(&proxy.secure, "/", NULL);
    assert_int_equal(page.status, 200);
    assert_contains(page.headers, "Content-Security-Policy");
    assert_contains(page.body, "</html>");
    assert_true(json_is_array(test_json(ask(&proxy.secure, "/api/top", NULL).body)));
    assert_contains(ask(&proxy.plain, "/top", NULL).headers, "Location: https://" NAME "/top");
}

TEST(limits_count_the_visitor_and_neither_the_proxy_nor_whom_they_claim_to_be)
{
    struct proxy proxy = start_proxy();
    assert_true(is_limited(&proxy, "127.0.0.2", "127.0.0.3", MANY_BURSTS));
    assert_true(is_limited(&proxy, "127.0.0.2", "127.0.0.4", HALF_A_BURST));
    assert_false(is_limited(&proxy, "127.0.0.3", "127.0.0.2", HALF_A_BURST));
}

/* curl would stay for as long as the socket does, so it is left running and its trace is read. */
static const char *open_socket(const struct proxy *proxy, const char *origin)
{
    struct process *curl = process_start(args_join(
        ARGS("curl", "--silent", "--verbose", "--noproxy", "*", "--header", "Connection: Upgrade",
             "--header", "Upgrade: websocket", "--header", "Sec-WebSocket-Version: 13", "--header",
             "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==", "--header",
             test_text("Origin: %s", origin), test_text("%s/play/socket", proxy->secure.url)),
        curl_flags(&proxy->secure)));
    WAIT_UNTIL(strstr(test_read(curl->err_path), "\n< \r\n") != NULL)
    return test_read(curl->err_path);
}

TEST(a_websocket_gets_through_from_the_sites_own_https_pages)
{
    struct proxy proxy = start_proxy();
    const char *trace = open_socket(&proxy, proxy.secure.url);
    assert_contains(trace, "< HTTP/1.1 101");
    assert_contains(trace, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");

    /* Only X-Forwarded-Proto tells the site that this is another origin. */
    assert_contains(open_socket(&proxy, test_text("http://" NAME ":%d", proxy.secure.port)),
                    "< HTTP/1.1 403");
}
