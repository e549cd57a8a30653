#include "shardd/common/redis_url.h"

#include "base/text.h"
#include "proto/transport/address.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "redis://"

static void decode_percents(char *text)
{
    for (char *at = strchr(text, '%'); at != NULL; at = strchr(at + 1, '%')) {
        if (isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *at = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            memmove(at + 1, at + 3, strlen(at + 3) + 1);
        }
    }
}

bool redis_url_parse(struct redis_url *url, const char *text, struct error *error)
{
    char parts[REDIS_URL_SIZE];
    TEXT_COPY(parts, text);
    char *host = strncasecmp(parts, SCHEME, strlen(SCHEME)) == 0 ? parts + strlen(SCHEME) : NULL;
    char *mark = host != NULL ? strrchr(host, '@') : NULL;
    char *colon = mark != NULL ? memchr(host, ':', (size_t)(mark - host)) : NULL;
    if (host == NULL || (mark != NULL && colon == NULL)) {
        return FAIL(error, "expected redis://[[user]:password@]host[:port]");
    }

    *url = (struct redis_url){0};
    if (mark != NULL) {
        *mark = '\0';
        *colon = '\0';
        TEXT_COPY(url->user, host);
        TEXT_COPY(url->password, colon + 1);
        decode_percents(url->user);
        decode_percents(url->password);
        host = mark + 1;
    }

    const char *slash = strchr(host, '/');
    if (slash != NULL && strcmp(slash, "/") != 0 && strcmp(slash, "/0") != 0) {
        return FAIL(error, "only database 0 can be used");
    }
    host[strcspn(host, "/")] = '\0';
    TEXT_COPY(url->address, host);
    return address_check(host, error) || FAIL(error, "expected host or host:port at the end");
}
