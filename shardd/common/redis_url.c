#include "shardd/common/redis_url.h"

#include "base/text.h"
#include "proto/transport/address.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "redis://"
#define TLS_SCHEME "rediss://"
#define CA_OPTION "?ca="

static void decode_percents(char *text)
{
    for (char *at = strchr(text, '%'); at != NULL; at = strchr(at + 1, '%')) {
        if (isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *at = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            memmove(at + 1, at + 3, strlen(at + 3) + 1);
        }
    }
}

/* NULL unless the text begins so. */
static char *after_prefix(char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Cuts it off the text. */
static bool take_option(struct redis_url *url, char *text, struct error *error)
{
    char *option = strchr(text, '?');
    if (option == NULL) {
        return true;
    }

    const char *path = after_prefix(option, CA_OPTION);
    if (!url->uses_tls || path == NULL || path[0] != '/') {
        return FAIL(error, "the only option is ?ca=/PATH, after rediss://");
    }
    TEXT_COPY(url->ca_file, path);
    decode_percents(url->ca_file);
    *option = '\0';
    return true;
}

static bool check_tls_is_built(struct error *error)
{
#ifdef HULLDOWN_REDIS_TLS
    (void)error;
    return true;
#else
    return FAIL(error, "this shardd was built without TLS; for rediss://, build it where hiredis "
                       "has TLS, as on Debian 13");
#endif
}

bool redis_url_parse(struct redis_url *url, const char *text, struct error *error)
{
    char parts[REDIS_URL_SIZE];
    TEXT_COPY(parts, text);
    char *tls_host = after_prefix(parts, TLS_SCHEME);
    char *host = tls_host != NULL ? tls_host : after_prefix(parts, SCHEME);
    char *mark = host != NULL ? strrchr(host, '@') : NULL;
    char *colon = mark != NULL ? memchr(host, ':', (size_t)(mark - host)) : NULL;
    if (host == NULL || (mark != NULL && colon == NULL)) {
        return FAIL(error, "expected redis://[[user]:password@]host[:port], or rediss:// for TLS");
    }

    *url = (struct redis_url){.uses_tls = tls_host != NULL};
    if (mark != NULL) {
        *mark = '\0';
        *colon = '\0';
        TEXT_COPY(url->user, host);
        TEXT_COPY(url->password, colon + 1);
        decode_percents(url->user);
        decode_percents(url->password);
        host = mark + 1;
    }

    if (!take_option(url, host, error) || (url->uses_tls && !check_tls_is_built(error))) {
        return false;
    }

    const char *slash = strchr(host, '/');
    if (slash != NULL && strcmp(slash, "/") != 0 && strcmp(slash, "/0") != 0) {
        return FAIL(error, "only database 0 can be used");
    }
    host[strcspn(host, "/")] = '\0';
    TEXT_COPY(url->address, host);
    return address_check(host, error) || FAIL(error, "expected host or host:port at the end");
}
