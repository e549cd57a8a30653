/* Who a request comes from, and how much each address may ask. On the server's thread. */
#pragma once

#include "service/proxies.h"
#include "web/http/exchange.h"

struct visitor_rules {
    struct proxies proxies;
    int max_per_address; /* connections; 0 lifts every limit on an address */
};

struct visitors {
    const struct visitor_rules *rules;
    struct throttle *throttle;
};

void visitors_init(struct visitors *visitors, const struct visitor_rules *rules);
void visitors_destroy(struct visitors *visitors);

/* 0, for no limit, if it is a proxy. */
int visitors_most_connections(const struct visitors *visitors, const struct address *peer);

/* Fills in who asks, and how they reached the site. */
void visitors_identify(const struct visitors *visitors, const struct address *peer,
                       struct http_request *request);

/* Counts a request, unless it is one too many. */
bool visitors_may_ask(struct visitors *visitors, const struct http_request *request);

/* After it has been served: one that took long counts as several. */
void visitors_charge(struct visitors *visitors, const struct http_request *request, int64_t cpu_ns);
