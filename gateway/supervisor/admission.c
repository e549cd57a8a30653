#include "gateway/supervisor/admission.h"

#include <string.h>

#include "base/memory.h"

enum {
    LEAST_CONNECTION_BURST = 128,
    CONNECTION_INTERVAL_MS = 200
};

void admission_init(struct admission *admission, const struct gateway_options *options)
{
    size_t capacity = (size_t)options->max_players + (size_t)options->max_logins;
    *admission = (struct admission){.options = options,
                                    .connections = memory_new(capacity, sizeof(struct admitted))};
    if (options->max_per_address > 0) {
        admission->throttle = throttle_new(MAX(options->max_per_address, LEAST_CONNECTION_BURST),
                                           CONNECTION_INTERVAL_MS);
    }
}

void admission_destroy(struct admission *admission)
{
    throttle_free(admission->throttle);
    free(admission->connections);
}

static bool origin_has_room(const struct admission *admission, const uint8_t origin[IP_SIZE],
                            bool logged_in)
{
    int most = admission->options->max_per_address;
    int count = 0;
    for (int i = 0; most > 0 && i < admission->count; i++) {
        const struct admitted *other = &admission->connections[i];
        if (other->has_logged_in == logged_in && memcmp(other->origin, origin, IP_SIZE) == 0) {
            count++;
        }
    }
    return most == 0 || count < most;
}

enum turn_away admission_check(struct admission *admission, const struct address *from,
                               int64_t now_ms)
{
    uint8_t origin[IP_SIZE];
    address_origin(from, origin);
    if (admission->count - admission->logged_in_count >= admission->options->max_logins ||
        !origin_has_room(admission, origin, false)) {
        return TURN_AWAY_LOGINS;
    }
    if (admission->throttle != NULL && !throttle_admit(admission->throttle, origin, now_ms)) {
        return TURN_AWAY_TOO_OFTEN;
    }
    return TURN_AWAY_NONE;
}

uint64_t admission_add(struct admission *admission, const struct address *from, int worker)
{
    struct admitted *added = &admission->connections[admission->count++];
    *added = (struct admitted){.number = ++admission->accepted, .worker = worker};
    address_origin(from, added->origin);
    admission->counts_by_worker[worker]++;
    return added->number;
}

static struct admitted *find(const struct admission *admission, int worker, uint64_t number)
{
    for (int i = admission->count - 1; i >= 0; i--) {
        struct admitted *connection = &admission->connections[i];
        if (connection->number == number && connection->worker == worker) {
            return connection;
        }
    }
    return NULL;
}

bool admission_log_in(struct admission *admission, int worker, uint64_t number)
{
    struct admitted *connection = find(admission, worker, number);
    if (connection == NULL || connection->has_logged_in ||
        admission->logged_in_count >= admission->options->max_players ||
        !origin_has_room(admission, connection->origin, true)) {
        admission->turned_away[TURN_AWAY_FULL]++;
        return false;
    }

    connection->has_logged_in = true;
    admission->logged_in_count++;
    return true;
}

static void forget(struct admission *admission, struct admitted *connection)
{
    if (connection->has_logged_in) {
        admission->logged_in_count--;
    }
    admission->counts_by_worker[connection->worker]--;
    *connection = admission->connections[--admission->count];
}

void admission_remove(struct admission *admission, int worker, uint64_t number)
{
    struct admitted *connection = find(admission, worker, number);
    if (connection != NULL) {
        forget(admission, connection);
    }
}

void admission_remove_worker(struct admission *admission, int worker)
{
    for (int i = admission->count - 1; i >= 0; i--) {
        if (admission->connections[i].worker == worker) {
            forget(admission, &admission->connections[i]);
        }
    }
}
