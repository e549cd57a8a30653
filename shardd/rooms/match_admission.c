#include "shardd/rooms/match_admission.h"

#include "base/clock.h"

enum {
    /* Long enough to change the rules and get ready again. */
    PLACE_KEPT_MS = 60 * MS_PER_S,
    /* Near its limit the ramp is slow, and people should hear why nothing happens. */
    LONGEST_WAIT_MS = 30 * MS_PER_S,
};

static bool keeps_place(const struct room *room, int64_t now_ms)
{
    return room->results_until_ms != 0 && now_ms < room->results_until_ms + PLACE_KEPT_MS;
}

static void count_rooms(const struct rooms *rooms, struct load_reading *reading)
{
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (room->closed) {
            continue;
        }
        if (room->match != NULL || keeps_place(room, rooms->context->now_ms)) {
            reading->matches++;
        } else if (room->lobby.starts_ms != NEVER_MS) {
            reading->starting++;
        }
    }
}

int64_t match_admission_advance(struct rooms *rooms)
{
    struct context *context = rooms->context;
    if (rooms->match_count < LOAD_FEW_MATCHES) {
        load_rest(&context->load);
        rooms->admission.gauge.is_running = false;
        rooms->admission.due_ms = 0;
        return NEVER_MS;
    }

    if (context->now_ms >= rooms->admission.due_ms) {
        struct load_reading reading = {0};
        rooms->admission.due_ms = context->now_ms + LOAD_READING_MS;
        if (load_gauge_read(&rooms->admission.gauge, &context->counters, context->host,
                            context->now_ms, &reading)) {
            count_rooms(rooms, &reading);
            load_take_reading(&context->load, &reading);
        }
    }
    return rooms->admission.due_ms;
}

enum start_verdict match_admission_ask(struct rooms *rooms, const struct room *room)
{
    if (rooms->match_count < LOAD_FEW_MATCHES) {
        return START_NOW;
    }

    int64_t now_ms = rooms->context->now_ms;
    enum start_verdict verdict = load_ask_start(&rooms->context->load, keeps_place(room, now_ms));
    bool has_waited_enough = now_ms - room->lobby.starts_ms >= LONGEST_WAIT_MS;
    return verdict == START_LATER && has_waited_enough ? START_REFUSED : verdict;
}
