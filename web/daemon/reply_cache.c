#include "web/daemon/reply_cache.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"

enum {
    KEPT_MS = 1000,
    LARGEST_KEPT = 256 * 1024
};

void reply_cache_init(struct reply_cache *cache)
{
    _Static_assert(sizeof cache->hash_key == crypto_shorthash_KEYBYTES, "it holds a key");
    crypto_shorthash_keygen(cache->hash_key);
}

void reply_cache_destroy(struct reply_cache *cache)
{
    for (int i = 0; i < CACHED_REPLIES; i++) {
        buffer_release(&cache->places[i].reply.body);
    }
}

/* With its size, so that no two lists of texts make the same bytes. */
static void add_text(struct buffer *whole, const char *text)
{
    size_t size = text != NULL ? strlen(text) : 0;
    buffer_append(whole, &size, sizeof size);
    buffer_append(whole, text != NULL ? text : "", size);
}

static enum MHD_Result add_argument(void *whole, enum MHD_ValueKind kind, const char *key,
                                    const char *value)
{
    (void)kind;
    add_text(whole, key);
    add_text(whole, value);
    return MHD_YES;
}

uint64_t reply_cache_key(const struct reply_cache *cache, const struct http_request *request)
{
    struct buffer whole = {0};
    add_text(&whole, request->is_secure ? "https" : "http");
    add_text(&whole, request->host);
    add_text(&whole, request->path);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_argument, &whole);

    uint64_t key;
    crypto_shorthash((uint8_t *)&key, whole.bytes, whole.size, cache->hash_key);
    buffer_release(&whole);
    return key;
}

static void copy_reply(struct http_reply *to, const struct http_reply *from)
{
    buffer_release(&to->body);
    *to = *from;
    to->body = (struct buffer){0};
    buffer_append(&to->body, from->body.bytes, from->body.size);
}

bool reply_cache_find(const struct reply_cache *cache, uint64_t key, struct http_reply *reply)
{
    const struct cached_reply *place = &cache->places[key % CACHED_REPLIES];
    bool is_found = place->key == key && clock_now_ms() < place->until_ms;
    if (is_found) {
        copy_reply(reply, &place->reply);
    }
    return is_found;
}

void reply_cache_keep(struct reply_cache *cache, uint64_t key, const struct http_reply *reply)
{
    struct cached_reply *place = &cache->places[key % CACHED_REPLIES];
    if (reply->status == MHD_HTTP_OK && reply->large_body == NULL &&
        reply->body.size <= LARGEST_KEPT) {
        place->key = key;
        place->until_ms = clock_now_ms() + KEPT_MS;
        copy_reply(&place->reply, reply);
    }
}
