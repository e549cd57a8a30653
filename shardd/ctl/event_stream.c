#include "shardd/ctl/event_stream.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "shardd/records/published/event_rows.h"
#include "shardd/store/schema.h"

enum {
    EVENTS_AT_ONCE = 2000,
    LOOK_EVERY_MS = 250,
    FAILURES_TO_MENTION = 4, /* in a row */
};

struct stream {
    struct path database;
    int64_t last_id;
    int64_t last_time_s; /* of that event; 0 if it is not known */
    bool has_place;      /* it has been given an id, or has printed one */
    bool follows;
};

struct batch {
    json_t *events; /* NULL on failure */
    int64_t last_time_s;
    bool has_lost_place; /* so that trying again is of no use */
};

static bool read_arguments(struct stream *stream, struct invocation *invocation)
{
    for (int i = 0; i < invocation->argument_count; i++) {
        const char *word = invocation->arguments[i];
        const char *id = NULL;
        if (strncmp(word, "--since=", strlen("--since=")) == 0) {
            id = word + strlen("--since=");
        } else if (strcmp(word, "--since") == 0 && i + 1 < invocation->argument_count) {
            id = invocation->arguments[++i];
        } else if (strcmp(word, "--follow") == 0 || strcmp(word, "-f") == 0) {
            stream->follows = true;
        } else {
            return COMMAND_MISUSE(invocation, "usage: events %s", invocation->command->usage);
        }

        if (id != NULL && !text_to_int(id, 0, INT64_MAX - 1, &stream->last_id)) {
            return COMMAND_MISUSE(invocation, "--since takes an event's id, not '%s'", id);
        }
        stream->has_place = stream->has_place || id != NULL;
    }
    return true;
}

static int64_t last_id_after(const struct stream *stream, const json_t *events)
{
    size_t count = json_array_size(events);
    return count > 0 ? json_get_number(json_array_get(events, count - 1), "id") : stream->last_id;
}

/* An older backup that has been restored gives ids out again. */
static bool check_place(const struct stream *stream, struct database *database, struct error *error)
{
    int64_t newest_id = event_rows_last_id(database);
    if (stream->last_id > newest_id) {
        return FAIL(error,
                    "the last event is %" PRId64 ", so %" PRId64
                    " is another shard's, or from before a restore",
                    newest_id, stream->last_id);
    }

    int64_t time_s = event_rows_time_of(database, stream->last_id);
    return time_s == 0 || stream->last_time_s == 0 || time_s == stream->last_time_s ||
           FAIL(error, "event %" PRId64 " is another one now, as after a restore", stream->last_id);
}

/* It is opened each time, since a restore may have replaced it, and so that a slow reader holds
 * nothing. */
static struct batch read_batch(const struct stream *stream, struct error *error)
{
    struct batch batch = {0};
    struct database database;
    if (!schema_open_read_only(&database, stream->database.text, error)) {
        return batch;
    }

    if (schema_level(&database) < schema_version) {
        error_set(
            error,
            "%s is from an earlier version; upgrade the shard, or start it once, to migrate it",
            stream->database.text);
    } else if (!check_place(stream, &database, error)) {
        batch.has_lost_place = true;
    } else {
        batch.events = event_rows_read(&database, stream->last_id, EVENTS_AT_ONCE);
        batch.last_time_s = event_rows_time_of(&database, last_id_after(stream, batch.events));
    }
    if (database.failure != SQLITE_OK) {
        error_set(error, "can't read %s: %s", stream->database.text, database.error.text);
        json_decref(batch.events);
        batch = (struct batch){0};
    }
    sql_close(&database);
    return batch;
}

static bool print_events(struct stream *stream, const json_t *events, struct error *error)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        int64_t id = json_get_number(event, "id");
        if (stream->has_place && id > stream->last_id + 1) {
            fprintf(stderr, "shardctl: events %" PRId64 " to %" PRId64 " are no longer kept\n",
                    stream->last_id + 1, id - 1);
        }

        json_dumpf(event, stdout, JSON_COMPACT);
        putchar('\n');
        stream->last_id = id;
        stream->has_place = true;
    }
    return fflush(stdout) == 0 || FAIL(error, "can't write the events");
}

/* Returns whether anyone still reads. */
static bool pause_a_moment(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, LOOK_EVERY_MS) <= 0;
}

bool event_stream_run(const char *data_folder, struct invocation *invocation)
{
    struct error *error = &invocation->error;
    struct stream stream = {path_join(data_folder, DATABASE_FILE)};
    if (!read_arguments(&stream, invocation)) {
        return false;
    }

    int failures = 0;
    for (bool has_begun = false;; has_begun = true) {
        struct batch batch = read_batch(&stream, error);
        if (batch.events != NULL) {
            failures = 0;
            stream.last_time_s = batch.last_time_s;
        } else if (batch.has_lost_place || !has_begun || !stream.follows) {
            return false;
        } else if (++failures == FAILURES_TO_MENTION) {
            fprintf(stderr, "shardctl: still trying: %s\n", error->text);
        }

        bool is_last = json_array_size(batch.events) < EVENTS_AT_ONCE;
        bool is_printed = print_events(&stream, batch.events, error);
        json_decref(batch.events);
        if (!is_printed || (is_last && !(stream.follows && pause_a_moment()))) {
            return is_printed;
        }
    }
}
