#include "web/play/handshake.h"

#include <nettle/sha1.h>
#include <sodium.h>
#include <string.h>

#include "base/text.h"

/* From RFC 6455. */
#define ACCEPT_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum {
    NONCE_LENGTH = 24, /* 16 bytes in base64 */
    ACCEPT_SIZE = sodium_base64_ENCODED_LEN(SHA1_DIGEST_SIZE, sodium_base64_VARIANT_ORIGINAL),
};

static bool origin_is(const struct http_request *request, const char *scheme)
{
    char own[sizeof "https://" + HOST_SIZE];
    TEXT_FORMAT(own, "%s://%s", scheme, request->host);
    return request->host[0] != '\0' && strcasecmp(request_header(request, "Origin"), own) == 0;
}

/* A proxy that isn't trusted may have spoken TLS without our knowing. */
static bool comes_from_own_page(const struct http_request *request)
{
    return origin_is(request, "https") || (!request->is_secure && origin_is(request, "http"));
}

static void prove_nonce(const char *nonce, char accept[ACCEPT_SIZE])
{
    struct sha1_ctx state;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&state);
    sha1_update(&state, strlen(nonce), (const uint8_t *)nonce);
    sha1_update(&state, strlen(ACCEPT_SUFFIX), (const uint8_t *)ACCEPT_SUFFIX);
    sha1_digest(&state, sizeof digest, digest);
    sodium_bin2base64(accept, ACCEPT_SIZE, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
}

bool handshake_answer(const struct http_request *request, struct http_reply *reply,
                      MHD_UpgradeHandler take_socket, void *context)
{
    const char *nonce = request_header(request, "Sec-WebSocket-Key");
    if (strcasecmp(request_header(request, MHD_HTTP_HEADER_UPGRADE), "websocket") != 0 ||
        strcmp(request_header(request, "Sec-WebSocket-Version"), "13") != 0 ||
        strlen(nonce) != NONCE_LENGTH) {
        http_reply_text(reply, MHD_HTTP_BAD_REQUEST,
                        "Expected a WebSocket of version 13. A proxy must pass on Upgrade.");
        return false;
    }
    if (!comes_from_own_page(request)) {
        http_reply_text(reply, MHD_HTTP_FORBIDDEN,
                        "Only this site's own pages may open the game. A proxy must pass on Host.");
        return false;
    }

    char accept[ACCEPT_SIZE];
    prove_nonce(nonce, accept);
    reply->upgrade = MHD_create_response_for_upgrade(take_socket, context);
    MHD_add_response_header(reply->upgrade, MHD_HTTP_HEADER_UPGRADE, "websocket");
    MHD_add_response_header(reply->upgrade, "Sec-WebSocket-Accept", accept);
    return true;
}
