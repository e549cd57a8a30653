/* Replies that are kept for a second, so that a crowd on one page costs as much as one visitor. It
 * has a fixed number of places. On the server's thread. */
#pragma once

#include "web/http/exchange.h"

enum {
    CACHED_REPLIES = 256
};

struct reply_cache {
    struct cached_reply {
        uint64_t key;
        int64_t until_ms;
        struct http_reply reply;
    } places[CACHED_REPLIES];
    uint8_t hash_key[16];
};

void reply_cache_init(struct reply_cache *cache);
void reply_cache_destroy(struct reply_cache *cache);

/* Of its host, scheme, path and arguments. */
uint64_t reply_cache_key(const struct reply_cache *cache, const struct http_request *request);

/* Each copies the body. */
bool reply_cache_find(const struct reply_cache *cache, uint64_t key, struct http_reply *reply);
void reply_cache_keep(struct reply_cache *cache, uint64_t key, const struct http_reply *reply);
