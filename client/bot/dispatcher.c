#include "client/bot/dispatcher.h"

#include <ctype.h>
#include <string.h>

#include "base/clock.h"
#include "base/macros.h"
#include "client/bot/call.h"

enum {
    /* Half of what a shard allows, since a bad link may deliver many at once. */
    REQUEST_BURST = 100,
    REQUEST_EVERY_MS = 40,
    /* From the shard's receipt of a request. Some get no answer, such as one that changes nothing.
     */
    ANSWER_PATIENCE_MS = 500,
    RETRY_MS = 10,
};

static bool is_unreceived(const struct client *client)
{
    return client->connection.channel.outgoing.size > 0;
}

/* NULL unless orders can be given. */
static struct prediction *running_prediction(const struct client *client)
{
    bool is_running = client->location == AT_MATCH && !client->room.paused &&
                      prediction_has_begun(&client->play->prediction);
    return is_running ? &client->play->prediction : NULL;
}

static bool is_answer(const struct dispatcher *dispatcher, const struct client *client,
                      enum message_type type)
{
    /* What was sent before the shard had the request is no answer to it. */
    if (is_unreceived(client)) {
        return false;
    }
    if (type == MESSAGE_REFUSED || type == MESSAGE_LEFT_ROOM) {
        return true;
    }

    /* A start brings both of these, in either order. */
    return dispatcher->wait == WAIT_FOR_ANSWER &&
           (type == MESSAGE_ROOM || type == MESSAGE_MATCH_BEGIN) &&
           client->room.running == (client->location == AT_MATCH);
}

void dispatcher_take_message(struct dispatcher *dispatcher, const struct client *client,
                             const struct message *message)
{
    if (is_answer(dispatcher, client, message->type)) {
        dispatcher->wait = WAIT_FOR_NOTHING;
    }
    if (client->location != AT_MATCH) {
        dispatcher->orders = (struct order_slots){0};
    }
}

static bool must_wait(const struct dispatcher *dispatcher, const struct client *client,
                      int64_t now_ms)
{
    if (dispatcher->wait != WAIT_FOR_NOTHING && now_ms < dispatcher->settles_ms) {
        return true;
    }

    const struct prediction *prediction = running_prediction(client);
    if (prediction == NULL) {
        return client->location == AT_MATCH && !client->room.paused;
    }
    return order_slots_wait_from(&dispatcher->orders, CONTROL_SELECT) &&
           order_slots_can_act(prediction);
}

/* Some editors begin a file with one, and files may have been joined. */
static struct input_line without_byte_order_mark(struct input_line line)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t size = strlen(mark);
    if (line.size >= size && memcmp(line.bytes, mark, size) == 0) {
        line.bytes += size;
        line.size -= size;
    }
    return line;
}

static bool is_blank(const struct input_line *line)
{
    for (size_t i = 0; i < line->size; i++) {
        if (!isspace((unsigned char)line->bytes[i])) {
            return false;
        }
    }
    return !line->is_overlong;
}

static void note_request(struct dispatcher *dispatcher, const struct call *call)
{
    dispatcher->paced_to_ms = MAX(dispatcher->paced_to_ms, call->now_ms) + REQUEST_EVERY_MS;
    dispatcher->settles_ms = call->now_ms + ANSWER_PATIENCE_MS;
    if (call->verb->is_talk) {
        dispatcher->wait = WAIT_FOR_NOTHING;
    } else {
        dispatcher->wait = call->client->location == AT_MATCH ? WAIT_TO_SETTLE : WAIT_FOR_ANSWER;
    }
}

static json_t *error_line(const struct call *call, const struct input_line *line,
                          const struct error *error)
{
    return json_pack("{ss sI ss? ss}", "type", "error", "line", (json_int_t)line->number, "do",
                     call->verb != NULL ? call->verb->name : NULL, "text", error->text);
}

/* False if the line must wait its turn. */
static bool take_line(struct dispatcher *dispatcher, struct call *call,
                      const struct input_line *line, struct line_writer *writer)
{
    struct error error;
    json_t *object = call_parse(call, line, &error);
    bool is_request = object != NULL && !verb_is_order(call->verb);
    bool waits = is_request && dispatcher->paced_to_ms - call->now_ms >=
                                   (int64_t)REQUEST_BURST * REQUEST_EVERY_MS;

    if (!waits && (object == NULL || !call_run(call, &error))) {
        line_writer_add(writer, error_line(call, line, &error));
    } else if (!waits && is_request) {
        note_request(dispatcher, call);
    }
    json_decref(object);
    return !waits;
}

static void give_orders(struct dispatcher *dispatcher, const struct client *client, int64_t now_ms)
{
    struct prediction *prediction = running_prediction(client);
    if (prediction != NULL) {
        order_slots_flush(&dispatcher->orders, prediction, now_ms);
    }
}

int64_t dispatcher_advance(struct dispatcher *dispatcher, struct client *client,
                           struct line_writer *writer, int64_t now_ms)
{
    if (now_ms < dispatcher->settles_ms && is_unreceived(client)) {
        dispatcher->settles_ms = now_ms + ANSWER_PATIENCE_MS;
    }
    give_orders(dispatcher, client, now_ms);

    struct input_line line;
    while (line_reader_peek(&dispatcher->reader, &line)) {
        struct call call = {.client = client, .orders = &dispatcher->orders, .now_ms = now_ms};
        struct input_line text = without_byte_order_mark(line);
        if (must_wait(dispatcher, client, now_ms) ||
            (!is_blank(&text) && !take_line(dispatcher, &call, &text, writer))) {
            return now_ms + RETRY_MS;
        }
        line_reader_drop(&dispatcher->reader, &line);
        give_orders(dispatcher, client, now_ms);
    }

    bool is_busy = now_ms < dispatcher->settles_ms ||
                   (running_prediction(client) != NULL &&
                    order_slots_wait_from(&dispatcher->orders, CONTROL_SPEED));
    return is_busy ? now_ms + RETRY_MS : NEVER_MS;
}

bool dispatcher_is_settled(const struct dispatcher *dispatcher, const struct client *client,
                           int64_t now_ms)
{
    const struct prediction *prediction = running_prediction(client);
    bool has_orders =
        prediction != NULL && (prediction->pending_count > 0 ||
                               (order_slots_can_act(prediction) &&
                                order_slots_wait_from(&dispatcher->orders, CONTROL_SPEED)));
    return !has_orders && now_ms >= dispatcher->settles_ms;
}
