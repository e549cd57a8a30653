#include "shardd/status/status_query.h"

#include "shardd/status/answers.h"

#include <string.h>

static uint64_t keyed_hash(const struct status_query *query, const void *bytes, size_t size)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, bytes, size, query->secret);
    return hash;
}

/* Never all zeros or all ones, which askers send for none. */
static uint32_t challenge_for(const struct status_query *query, const struct address *asker,
                              int64_t period)
{
    struct {
        uint8_t ip[IP_SIZE];
        int64_t port;
        int64_t period;
    } input = {.port = asker->port, .period = period};
    memcpy(input.ip, asker->ip, IP_SIZE);
    return (uint32_t)(1 + keyed_hash(query, &input, sizeof input) % (A2S_NO_CHALLENGE - 1));
}

static bool spend(const struct status_query *query, struct query_budget *budget,
                  const struct datagram *datagram)
{
    uint8_t origin[IP_SIZE];
    address_origin(&datagram->route.remote, origin);
    struct allowance *own = &budget->origins[keyed_hash(query, origin, IP_SIZE) % QUERY_BUCKETS];

    if (!allowance_spend(own, &rate_origin_queries, datagram->arrived_ms)) {
        return false;
    }
    if (!allowance_spend(&budget->shard, &rate_shard_queries, datagram->arrived_ms)) {
        allowance_refund(own, &rate_origin_queries);
        return false;
    }
    return true;
}

static const struct a2s_packet *answer_on(struct status_query *query, const struct rooms *rooms,
                                          enum a2s_topic topic)
{
    if (rooms->context->now_ms >= query->copies_expire_ms) {
        query->copies_expire_ms = rooms->context->now_ms + ANSWERS_LAST_MS;
        answers_build(query->copies, rooms);
    }
    return &query->copies[topic];
}

static void reply(struct sink *sink, const struct datagram *asked, const struct a2s_packet *packet)
{
    sink->send(sink, &asked->route, packet->bytes, packet->size);
}

bool status_query_receive(struct status_query *query, const struct rooms *rooms,
                          const struct datagram *datagram)
{
    struct context *context = rooms->context;
    struct a2s_request request;
    if (!context->settings.status_query ||
        !a2s_read_request(&request, datagram->bytes, datagram->size)) {
        return false;
    }
    if (sodium_is_zero(query->secret, sizeof query->secret)) {
        crypto_shorthash_keygen(query->secret);
    }

    const struct address *asker = &datagram->route.remote;
    int64_t period = datagram->arrived_ms / CHALLENGE_PERIOD_MS;
    uint32_t challenge = challenge_for(query, asker, period);
    bool is_proved = request.challenge == challenge ||
                     request.challenge == challenge_for(query, asker, period - 1);

    if (!spend(query, is_proved ? &query->answers : &query->challenges, datagram)) {
        context->counters.queries_over_limit++;
    } else if (is_proved) {
        context->counters.queries_answered++;
        reply(context->host->sink, datagram, answer_on(query, rooms, request.topic));
    } else {
        struct a2s_packet packet;
        a2s_write_challenge(&packet, challenge);
        context->counters.queries_challenged++;
        reply(context->host->sink, datagram, &packet);
    }
    return true;
}
