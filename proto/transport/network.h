/* A range of addresses, such as 192.0.2.0/24. */
#pragma once

#include "proto/transport/address.h"

struct network {
    uint8_t ip[IP_SIZE];
    int bits; /* of the IPv6 form */
};

/* An address without a length is one IPv4 address, or an IPv6 /64. It never looks a name up. */
bool network_parse(struct network *network, const char *text);

struct network network_of(const uint8_t ip[IP_SIZE], int bits);
struct network network_around(const struct address *address);
bool network_contains(const struct network *network, const uint8_t ip[IP_SIZE]);
void network_format(const struct network *network, char text[ADDRESS_TEXT_SIZE]);
