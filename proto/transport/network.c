#include "proto/transport/network.h"

#include <arpa/inet.h>
#include <string.h>

#include "base/text.h"

enum {
    IPV4_AT = 12,
    IPV4_FROM_BIT = 8 * IPV4_AT,
    ALL_BITS = 8 * IP_SIZE,
    SUBSCRIBER_BITS = 64
};

struct network network_of(const uint8_t ip[IP_SIZE], int bits)
{
    struct network network = {.bits = bits};
    memcpy(network.ip, ip, (size_t)bits / 8);
    if (bits % 8 != 0) {
        network.ip[bits / 8] = (uint8_t)(ip[bits / 8] & 0xFF00 >> bits % 8);
    }
    return network;
}

struct network network_around(const struct address *address)
{
    return network_of(address->ip, address_is_ipv4(address) ? ALL_BITS : SUBSCRIBER_BITS);
}

bool network_parse(struct network *network, const char *text)
{
    char copy[ADDRESS_TEXT_SIZE];
    TEXT_COPY(copy, text);
    char *length = copy;
    const char *host = strsep(&length, "/");

    struct address address = {.ip = {[10] = 0xFF, [11] = 0xFF}};
    bool is_ipv4 = inet_pton(AF_INET, host, address.ip + IPV4_AT) == 1;
    int first_bit = is_ipv4 ? IPV4_FROM_BIT : 0;
    int64_t bits = 0;
    if ((!is_ipv4 && inet_pton(AF_INET6, host, address.ip) != 1) ||
        (length != NULL && !text_to_int(length, 0, ALL_BITS - first_bit, &bits))) {
        return false;
    }

    *network =
        length != NULL ? network_of(address.ip, first_bit + (int)bits) : network_around(&address);
    return true;
}

static struct address first_address(const uint8_t ip[IP_SIZE])
{
    struct address address = {0};
    memcpy(address.ip, ip, IP_SIZE);
    return address;
}

/* IPv4 addresses are held within ::/64, but must not match an IPv6 range. */
bool network_contains(const struct network *network, const uint8_t ip[IP_SIZE])
{
    struct address first = first_address(network->ip);
    struct address address = first_address(ip);
    return address_is_ipv4(&first) == address_is_ipv4(&address) &&
           memcmp(network_of(ip, network->bits).ip, network->ip, IP_SIZE) == 0;
}

void network_format(const struct network *network, char text[ADDRESS_TEXT_SIZE])
{
    struct address first = first_address(network->ip);
    address_format(&first, text);
    text_append(text, ADDRESS_TEXT_SIZE, "/%d",
                network->bits - (address_is_ipv4(&first) ? IPV4_FROM_BIT : 0));
}
