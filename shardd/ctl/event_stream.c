#include "shardd/ctl/event_stream.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "shardd/records/events/event_rows.h"
#include "shardd/store/schema.h"

enum {
    EVENTS_AT_ONCE = 2000,
    LOOK_EVERY_MS = 250
};

struct stream {
    struct path database;
    int64_t last_id;
    bool has_place; /* it has been given an id, or has printed one */
    bool follows;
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

/* It is opened each time, since a restore may have replaced it, and so that a slow reader holds
 * nothing. NULL on failure. */
static json_t *read_events(const struct stream *stream, int64_t *newest_id, struct error *error)
{
    struct database database;
    if (!schema_open_read_only(&database, stream->database.text, error)) {
        return NULL;
    }

    json_t *events = NULL;
    if (schema_level(&database) < schema_version) {
        error_set(
            error,
            "%s is from an earlier version; upgrade the shard, or start it once, to migrate it",
            stream->database.text);
    } else {
        events = event_rows_read(&database, stream->last_id, EVENTS_AT_ONCE);
        *newest_id = event_rows_last_id(&database);
    }

    if (database.failure != SQLITE_OK) {
        error_set(error, "can't read %s: %s", stream->database.text, database.error.text);
        json_decref(events);
        events = NULL;
    }
    sql_close(&database);
    return events;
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

    for (bool has_begun = false;; has_begun = true) {
        int64_t newest_id = 0;
        json_t *events = read_events(&stream, &newest_id, error);
        if (events == NULL && !(has_begun && stream.follows)) {
            return false;
        }

        bool is_ahead = events != NULL && stream.last_id > newest_id;
        bool is_last = json_array_size(events) < EVENTS_AT_ONCE;
        bool is_printed = print_events(&stream, events, error);
        json_decref(events);
        if (is_ahead) {
            return FAIL(error,
                        "the last event is %" PRId64 ", so %" PRId64
                        " is another shard's, or from before a restore",
                        newest_id, stream.last_id);
        }
        if (!is_printed || (is_last && !(stream.follows && pause_a_moment()))) {
            return is_printed;
        }
    }
}
