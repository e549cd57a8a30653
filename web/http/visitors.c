#include "web/http/visitors.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "service/throttle.h"

enum {
    /* A page with its files is about five requests, and a class may share an address. */
    REQUEST_BURST = 600,
    REQUEST_INTERVAL_MS = 25,
    /* So that no address has more than a tenth of the thread for long. */
    REQUEST_CPU_NS = REQUEST_INTERVAL_MS * NS_PER_MS / 10,

    IP_BITS = 128,
};

void visitors_init(struct visitors *visitors, const struct visitor_rules *rules)
{
    *visitors = (struct visitors){rules, throttle_new(REQUEST_BURST, REQUEST_INTERVAL_MS)};
}

void visitors_destroy(struct visitors *visitors)
{
    throttle_free(visitors->throttle);
}

static bool is_proxy(const struct visitors *visitors, const struct address *peer)
{
    return proxies_contain(&visitors->rules->proxies, peer);
}

int visitors_most_connections(const struct visitors *visitors, const struct address *peer)
{
    return is_proxy(visitors, peer) ? 0 : visitors->rules->max_per_address;
}

struct forwarding {
    const struct visitors *visitors;
    struct address peer;
    struct address nearest; /* of those named so far that are no proxy's */
};

/* Each proxy adds the address that it was reached from, so all before the last stranger is hearsay.
 * Some add "unknown" or an address with a port, and then the visitor counts as the proxy. */
static enum MHD_Result read_forwarded(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value)
{
    (void)kind;
    struct forwarding *forwarding = context;
    if (strcasecmp(name, "X-Forwarded-For") != 0 || value == NULL) {
        return MHD_YES;
    }

    while (*value != '\0') {
        char item[ADDRESS_TEXT_SIZE + sizeof "/128"];
        size_t length = strcspn(value, ",");
        text_clean(item, ADDRESS_TEXT_SIZE, value, length);
        value += length + strspn(value + length, ", ");

        struct network network;
        TEXT_APPEND(item, "%s", strchr(item, ':') != NULL ? "/128" : "");
        if (!network_parse(&network, text_trim(item)) || network.bits != IP_BITS) {
            forwarding->nearest = forwarding->peer;
            continue;
        }

        struct address named = {0};
        memcpy(named.ip, network.ip, IP_SIZE);
        if (!is_proxy(forwarding->visitors, &named)) {
            forwarding->nearest = named;
        }
    }
    return MHD_YES;
}

void visitors_identify(const struct visitors *visitors, const struct address *peer,
                       struct http_request *request)
{
    static const char host_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:[]";
    const char *host = request_header(request, MHD_HTTP_HEADER_HOST);
    bool is_host = host[strspn(host, host_characters)] == '\0' && strlen(host) < HOST_SIZE;
    request->host = is_host ? host : "";

    struct forwarding forwarding = {visitors, *peer, *peer};
    if (is_proxy(visitors, peer)) {
        MHD_get_connection_values(request->connection, MHD_HEADER_KIND, read_forwarded,
                                  &forwarding);
        request->is_secure = strcasecmp(request_header(request, "X-Forwarded-Proto"), "https") == 0;
    }
    request->visitor = forwarding.nearest;
}

bool visitors_may_ask(struct visitors *visitors, const struct http_request *request)
{
    uint8_t origin[IP_SIZE];
    address_origin(&request->visitor, origin);
    return visitors->rules->max_per_address == 0 ||
           throttle_admit(visitors->throttle, origin, clock_now_ms());
}

void visitors_charge(struct visitors *visitors, const struct http_request *request, int64_t cpu_ns)
{
    uint8_t origin[IP_SIZE];
    address_origin(&request->visitor, origin);
    throttle_charge(visitors->throttle, origin, cpu_ns / REQUEST_CPU_NS, clock_now_ms());
}
