/* Network addresses as small comparable values. IPv4 is held in its IPv6 form, ::ffff:a.b.c.d. */
#pragma once

#include <stdint.h>
#include <sys/socket.h>

#include "base/error.h"

enum {
    DEFAULT_SHARD_PORT = 7440,
    ADDRESS_TEXT_SIZE = 64,
    HOST_SIZE = 256,
    MAX_RESOLVED = 8,
    IP_SIZE = 16
};

struct address {
    uint8_t ip[IP_SIZE];
    uint32_t scope; /* the interface of a link-local address */
    uint16_t port;
};

struct address_list {
    struct address addresses[MAX_RESOLVED];
    int count;
};

/* Takes `host`, `host:port`, `[v6]:port` or a bare IPv6 address. `*port` stays if none is given. */
bool address_split(const char *text, char host[HOST_SIZE], int *port, struct error *error);

/* Whether it is written as an address, whatever it names. */
bool address_check(const char *text, struct error *error);

/* Looks the host up, which can block. No host at all means every address of this machine. */
bool address_resolve(struct address_list *list, const char *text, int default_port,
                     struct error *error);

bool address_equal(const struct address *a, const struct address *b);
bool address_is_ipv4(const struct address *address);
bool address_is_any(const struct address *address);

/* What limits count by: an IPv4 address, or the IPv6 /64 that one subscriber usually holds. */
void address_origin(const struct address *address, uint8_t origin[IP_SIZE]);

/* With its port, unless that is 0. */
void address_format(const struct address *address, char text[ADDRESS_TEXT_SIZE]);

struct address address_from_socket(const struct sockaddr *from);

/* The one that a socket is bound to. */
struct address address_of_socket(int fd);

/* In the form that a socket of this family takes. Returns the size. */
socklen_t address_to_socket(const struct address *address, int family, struct sockaddr *to);

/* Opens a socket of `type` bound to the address; the any-address takes both families where the host
 * has them. Returns the descriptor, non-blocking, or -1. */
int address_bind(const struct address *address, int type, struct error *error);
