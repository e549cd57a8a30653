/* The parts of `hulldown --bot` that need no shard, and the schema. */
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/bot/line_reader.h"
#include "client/bot/reporter.h"
#include "client/bot/verb_table.h"
#include "proto/message_spec.h"
#include "room/sync/wire_schema.h"
#include "tests/support/test.h"

static const char *row_start(const struct verb *verb)
{
    const char *row = test_text("\n| `%s` |", verb->name);
    for (int i = 0; i < MAX_PARAMETERS && verb->parameters[i].key != NULL; i++) {
        const struct parameter *parameter = &verb->parameters[i];
        row = test_text(parameter->is_optional ? "%s%s [`%s`]" : "%s%s `%s`", row, i > 0 ? "," : "",
                        parameter->key);
    }
    return test_text("%s | ", row);
}

TEST(the_page_lists_every_verb_with_its_keys_and_no_other)
{
    char *section = strstr(test_read(SOURCE_DIR "/docs/bots.md"), "\n## Lines that you write");
    *strstr(section + 1, "\n## ") = '\0';
    for (int i = 0; i < verb_count; i++) {
        assert_contains(section, row_start(&verb_table[i]));
    }

    int rows = 0;
    for (const char *at = section; (at = strstr(at + 1, "\n| `")) != NULL;) {
        rows++;
    }
    assert_int_equal(rows, verb_count);
}

TEST(the_longest_line_is_whole_and_a_longer_one_is_skipped_to_its_end)
{
    struct line_reader *reader = test_alloc(sizeof *reader);
    struct input_line line;
    const char *longest = test_text("%*s", MAX_INPUT_LINE, "x");

    line_reader_feed(reader, longest, MAX_INPUT_LINE);
    assert_false(line_reader_peek(reader, &line));
    line_reader_feed(reader, "\n", 1);
    assert_true(line_reader_peek(reader, &line) && !line.is_overlong);
    line_reader_drop(reader, &line);

    line_reader_feed(reader, test_text("%sy", longest), MAX_INPUT_LINE + 1);
    assert_true(line_reader_peek(reader, &line) && line.is_overlong);
    line_reader_drop(reader, &line);
    line_reader_feed(reader, "rest\nnext\n", strlen("rest\nnext\n"));
    assert_true(line_reader_peek(reader, &line));
    assert_int_equal(line.number, 3);
    assert_memory_equal(line.bytes, "next", line.size);
}

TEST(a_marked_line_is_unread_until_it_has_left_the_pipe_or_socket)
{
    int ends[2][2];
    assert_int_equal(pipe(ends[0]), 0);
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends[1]), 0);

    for (int i = 0; i < 2; i++) {
        char bytes[8];
        struct line_writer writer;
        line_writer_open(&writer, ends[i][1]);
        line_writer_add(&writer, json_object());
        line_writer_mark(&writer);
        line_writer_flush(&writer);
        assert_false(line_writer_is_caught_up(&writer));

        assert_int_equal(read(ends[i][0], bytes, sizeof bytes), strlen("{}\n"));
        assert_true(line_writer_is_caught_up(&writer));
        line_writer_close(&writer);
        close(ends[i][0]);
        close(ends[i][1]);
    }
}

TEST(a_stalled_reader_loses_lines_beyond_the_bound_and_is_told_how_many)
{
    int ends[2];
    struct reporter reporter = {0};
    assert_int_equal(pipe(ends), 0);
    line_writer_open(&reporter.writer, ends[1]);

    const char *text = test_text("%1000s", "");
    for (int i = 0; i < 1000; i++) {
        line_writer_add(&reporter.writer, json_pack("[s]", text));
    }
    int lost = (int)reporter.writer.lines_lost;
    assert_between(lost, 1, 999);
    assert_between(reporter.writer.backlog.size, 0, MAX_OUTPUT_BACKLOG + 2000);

    char *bytes = test_alloc(MAX_OUTPUT_BACKLOG);
    const struct client *client = test_alloc(sizeof *client);
    while (reporter.writer.lines_lost > 0) {
        assert_true(read(ends[0], bytes, MAX_OUTPUT_BACKLOG) > 0);
        reporter_advance(&reporter, client, 0);
    }
    assert_contains(
        test_text("%.*s", (int)reporter.writer.backlog.size, reporter.writer.backlog.bytes),
        test_text("{\"type\": \"dropped\", \"lines\": %d}\n", lost));

    reporter_destroy(&reporter);
    close(ends[0]);
    close(ends[1]);
}

TEST(the_schema_has_every_message_and_every_enum_that_a_field_names)
{
    json_t *schema = wire_schema();
    const json_t *messages = json_object_get(schema, "messages");
    const json_t *enums = json_object_get(schema, "enums");
    assert_int_equal(json_array_size(messages) +
                         json_array_size(json_object_get(schema, "records")),
                     message_spec_count);

    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        const json_t *fields = json_object_get(message, "fields");
        assert_string_equal(json_text_at(message, "name"),
                            message_name((enum message_type)json_int_at(message, "number")));
        for (size_t j = 0; j < json_array_size(fields); j++) {
            const char *name =
                json_string_value(json_object_get(json_array_get(fields, j), "enum"));
            assert_true(name == NULL || json_array_size(json_object_get(enums, name)) > 0);
        }
    }
    json_decref(schema);
}
