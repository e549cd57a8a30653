#include "tests/support/web.h"

struct website *website_start(const struct shardd *shardd, const char *const *flags)
{
    WAIT_UNTIL(strcmp(shardd_sql(shardd, "SELECT count(*) FROM shard_facts"), "1") == 0)

    struct website *website = test_alloc(sizeof *website);
    website->process =
        process_start(args_join(ARGS("hulldown-web", "--listen", "127.0.0.1:0", "--server",
                                     shardd->address, "--shard-data", shardd->data),
                                flags));
    const char *port = process_await_error_text(website->process, "listening on TCP 127.0.0.1:");
    website->port = (int)strtol(port, NULL, 10);
    website->url = test_text("http://127.0.0.1:%d", website->port);
    return website;
}

struct fetched website_ask(const struct website *website, const char *path,
                           const char *const *flags)
{
    char *whole =
        process_run(args_join(ARGS("curl", "--silent", "--include", "--path-as-is", "--globoff",
                                   "--noproxy", "*", test_text("%s%s", website->url, path)),
                              flags))
            ->out;
    char *end = strstr(whole, "\r\n\r\n");
    if (end == NULL) {
        return (struct fetched){0, "", ""};
    }

    *end = '\0';
    return (struct fetched){(int)strtol(whole + strlen("HTTP/1.1 "), NULL, 10), whole,
                            end + strlen("\r\n\r\n")};
}

struct fetched website_get(const struct website *website, const char *path)
{
    return website_ask(website, path, NULL);
}

json_t *website_json(const struct website *website, const char *path)
{
    struct fetched fetched = website_get(website, path);
    assert_int_equal(fetched.status, 200);
    return test_json(fetched.body);
}
