#include "proto/transport/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum {
    IPV4_AT = 12,
    IPV4_SIZE = 4,
    SUBSCRIBER_PREFIX_SIZE = 8
};

static const uint8_t ipv4_prefix[IPV4_AT] = {[10] = 0xFF, [11] = 0xFF};

bool address_split(const char *text, char host[HOST_SIZE], int *port, struct error *error)
{
    const char *start = text;
    const char *end = strchr(text, '\0');
    const char *colon = strchr(text, ':');

    if (text[0] == '[') {
        start = text + 1;
        end = strchr(text, ']');
        if (end == NULL || (end[1] != '\0' && end[1] != ':')) {
            return FAIL(error, "'%s' is not an address; write [IPv6]:port", text);
        }
        colon = end[1] == ':' ? end + 1 : NULL;
    } else if (colon != strrchr(text, ':')) {
        colon = NULL; /* a bare IPv6 address */
    } else if (colon != NULL) {
        end = colon;
    }

    int64_t given = *port;
    if (colon != NULL && !text_to_int(colon + 1, 0, UINT16_MAX, &given)) {
        return FAIL(error, "the port in '%s' must be a number up to 65535", text);
    }
    *port = (int)given;
    text_clean(host, HOST_SIZE, start, (size_t)(end - start));
    return true;
}

bool address_check(const char *text, struct error *error)
{
    char host[HOST_SIZE];
    int port = 0;
    return address_split(text, host, &port, error);
}

bool address_resolve(struct address_list *list, const char *text, int default_port,
                     struct error *error)
{
    char host[HOST_SIZE];
    int port = default_port;
    if (!address_split(text, host, &port, error)) {
        return false;
    }

    *list = (struct address_list){0};
    if (host[0] == '\0') {
        list->addresses[list->count++].port = (uint16_t)port;
        return true;
    }

    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM};
    struct addrinfo *found;
    int status = getaddrinfo(host, NULL, &hints, &found);

    /* A bare container may have no /etc/hosts. */
    if (status != 0 && strcasecmp(host, "localhost") == 0) {
        status = getaddrinfo("127.0.0.1", NULL, &hints, &found);
    }
    if (status != 0) {
        return FAIL(error, "can't find '%s': %s", host, gai_strerror(status));
    }

    for (const struct addrinfo *at = found; at != NULL && list->count < MAX_RESOLVED;
         at = at->ai_next) {
        list->addresses[list->count] = address_from_socket(at->ai_addr);
        list->addresses[list->count++].port = (uint16_t)port;
    }
    freeaddrinfo(found);
    return true;
}

bool address_equal(const struct address *a, const struct address *b)
{
    return a->port == b->port && a->scope == b->scope && memcmp(a->ip, b->ip, IP_SIZE) == 0;
}

bool address_is_ipv4(const struct address *address)
{
    return memcmp(address->ip, ipv4_prefix, IPV4_AT) == 0;
}

bool address_is_any(const struct address *address)
{
    return memcmp(address->ip, &in6addr_any, IP_SIZE) == 0;
}

void address_origin(const struct address *address, uint8_t origin[IP_SIZE])
{
    memset(origin, 0, IP_SIZE);
    memcpy(origin, address->ip, address_is_ipv4(address) ? IP_SIZE : SUBSCRIBER_PREFIX_SIZE);
}

void address_format(const struct address *address, char text[ADDRESS_TEXT_SIZE])
{
    char ip[INET6_ADDRSTRLEN];
    bool ipv4 = address_is_ipv4(address);
    inet_ntop(ipv4 ? AF_INET : AF_INET6, address->ip + (ipv4 ? IPV4_AT : 0), ip, sizeof ip);

    if (address->port == 0) {
        text_copy(text, ADDRESS_TEXT_SIZE, ip);
    } else {
        text_format(text, ADDRESS_TEXT_SIZE, ipv4 ? "%s:%d" : "[%s]:%d", ip, address->port);
    }
}

struct address address_from_socket(const struct sockaddr *from)
{
    struct address address = {0};
    if (from->sa_family == AF_INET) {
        const struct sockaddr_in *ipv4 = (const struct sockaddr_in *)from;
        memcpy(address.ip, ipv4_prefix, IPV4_AT);
        memcpy(address.ip + IPV4_AT, &ipv4->sin_addr, IPV4_SIZE);
        address.port = ntohs(ipv4->sin_port);
    } else {
        const struct sockaddr_in6 *ipv6 = (const struct sockaddr_in6 *)from;
        memcpy(address.ip, &ipv6->sin6_addr, IP_SIZE);
        address.scope = ipv6->sin6_scope_id;
        address.port = ntohs(ipv6->sin6_port);
    }
    return address;
}

struct address address_of_socket(int fd)
{
    struct sockaddr_in6 name = {0};
    socklen_t size = sizeof name;
    getsockname(fd, (struct sockaddr *)&name, &size);
    return address_from_socket((struct sockaddr *)&name);
}

socklen_t address_to_socket(const struct address *address, int family, struct sockaddr *to)
{
    if (family == AF_INET) {
        struct sockaddr_in *ipv4 = (struct sockaddr_in *)to;
        *ipv4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address->port)};
        memcpy(&ipv4->sin_addr, address->ip + IPV4_AT, IPV4_SIZE);
        return sizeof *ipv4;
    }

    struct sockaddr_in6 *ipv6 = (struct sockaddr_in6 *)to;
    *ipv6 = (struct sockaddr_in6){.sin6_family = AF_INET6,
                                  .sin6_port = htons(address->port),
                                  .sin6_scope_id = address->scope};
    memcpy(&ipv6->sin6_addr, address->ip, IP_SIZE);
    return sizeof *ipv6;
}

static int bind_family(const struct address *address, int family, int type)
{
    int fd = socket(family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0) {
        return -1;
    }

    int off = 0;
    int on = 1;
    if (family == AF_INET6) {
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    }
    if (type == SOCK_STREAM) {
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    }

    struct sockaddr_in6 name;
    socklen_t size = address_to_socket(address, family, (struct sockaddr *)&name);
    if (bind(fd, (struct sockaddr *)&name, size) != 0) {
        int failure = errno;
        close(fd);
        errno = failure;
        return -1;
    }
    return fd;
}

int address_bind(const struct address *address, int type, struct error *error)
{
    int fd = bind_family(address, address_is_ipv4(address) ? AF_INET : AF_INET6, type);
    if (fd < 0 && address_is_any(address) && (errno == EAFNOSUPPORT || errno == EADDRNOTAVAIL)) {
        fd = bind_family(address, AF_INET, type);
    }

    if (fd < 0) {
        const char *reason =
            errno == EADDRINUSE ? "the port is in use by another program" : strerror(errno);
        char text[ADDRESS_TEXT_SIZE];
        address_format(address, text);
        error_set(error, "can't listen on %s: %s", text, reason);
    }
    return fd;
}
