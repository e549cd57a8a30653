/* docs/protocol.md against the code, and the tables that its reference is printed from. */
#include <ctype.h>

#include "proto/message_spec.h"
#include "proto/request_state.h"
#include "room/sim/field.h"
#include "room/sim/mode.h"
#include "room/sync/input.h"
#include "room/sync/snapshot.h"
#include "room/sync/wire_spec.h"
#include "tests/support/test.h"

/* With each run of blanks and line ends as one space. */
static char *page(void)
{
    char *text = test_read(SOURCE_DIR "/docs/protocol.md");
    char *to = text;
    for (const char *from = text; *from != '\0'; from++) {
        if (!isspace((unsigned char)*from)) {
            *to++ = *from;
        } else if (to > text && to[-1] != ' ') {
            *to++ = ' ';
        }
    }
    *to = '\0';
    return text;
}

static void assert_page_says(const char *words)
{
    if (strstr(page(), words) == NULL) {
        fail_msg("docs/protocol.md should say: %s", words);
    }
}

static void assert_page_shows(const uint8_t *bytes, size_t size)
{
    char hex[256] = ":";
    for (size_t i = 0; i < size; i++) {
        TEXT_APPEND(hex, " %02X", bytes[i]);
    }
    assert_page_says(hex);
}

TEST(the_pages_message_is_what_a_stream_delivers)
{
    struct channel channel = {0};
    const char *at = strstr(page(), "freeze of 3 s:");
    assert_non_null(at);
    for (at = strchr(at, ':') + 1; isxdigit((unsigned char)at[1]); at += strlen(" 00")) {
        buffer_append(&channel.incoming, &(uint8_t){(uint8_t)strtoul(at, NULL, 16)}, 1);
    }

    const uint8_t *bytes;
    size_t size;
    struct message *message = test_alloc(sizeof *message);
    assert_true(channel_peek(&channel, &bytes, &size) && message_decode(message, bytes, size));
    channel_drop(&channel);
    assert_int_equal(channel.incoming.size, 0);
    channel_destroy(&channel);

    const struct room_settings *settings = &message->create_room.settings;
    assert_true(message->type == MESSAGE_CREATE_ROOM && message->create_room.or_join);
    assert_string_equal(message->create_room.name, "den");
    assert_true(settings->mode == MODE_DEATHMATCH && settings->size == 6 && settings->rounds == 5);
    assert_true(settings->time_per_round == 120 && settings->freeze_time == 3);
}

TEST(the_pages_input_is_what_a_client_writes)
{
    struct input input = {.epoch = 1,
                          .stamp_ms = 1000,
                          .order_count = 1,
                          .orders = {{.tick = 90, .value = 3600, .kind = ORDER_SPEED}}};
    uint8_t bytes[MAX_PAYLOAD];
    assert_page_shows(bytes, input_write(&input, bytes));
}

TEST(the_pages_snapshot_is_what_a_shard_writes)
{
    struct world *world = test_alloc(world_size(1));
    world_init(world, &(struct game_options){.vehicle_count = 1});
    world->tick = 90;
    world->round = 1;
    world->vehicles[0].state = VEHICLE_ALIVE;
    world->vehicles[0].motion.at = (struct point){900, 1800};
    world->vehicles[0].seats[0].player = 0;

    struct snapshot_stream stream;
    uint8_t bytes[MAX_PAYLOAD];
    snapshot_stream_init(&stream);
    size_t size =
        snapshot_write(&stream, 0, world, &(struct receipt){0}, test_alloc(world_size(1)), bytes);
    snapshot_stream_destroy(&stream);
    assert_page_shows(bytes, size);
}

TEST(the_pages_check_for_directions_is_what_the_simulation_gives)
{
    struct point point = point_along(4000, 1000000);
    assert_page_says(test_text("along(4000, 1000000) is (%d, %d).", point.x, point.y));
}

TEST(the_pages_check_for_islands_is_what_the_simulation_gives)
{
    struct terrain terrain = {.seed = 2026, .spawn_count = 6};
    terrain_generate_sea(&terrain, &test_catalog()->rules.sea,
                         &(struct game_options){.coastlines = true});
    struct circle last = terrain.islands[terrain.island_count - 1];
    assert_page_says(test_text("gives %d circles, the last at (%d, %d) with radius %d.",
                               terrain.island_count, last.centre.x, last.centre.y, last.radius));
}

TEST(the_pages_numbers_are_the_constants)
{
    assert_page_says(test_text("This is version %d.", PROTOCOL_VERSION));
    assert_page_says("the prologue `" HANDSHAKE_PROLOGUE "`");
    assert_page_says(test_text("port, %d by default", DEFAULT_SHARD_PORT));
    assert_page_says(test_text("at most %d,%03d bytes", MAX_DATAGRAM / 1000, MAX_DATAGRAM % 1000));
    assert_page_says(test_text("is 1 to %d,%03d.", MAX_MESSAGE / 1000, MAX_MESSAGE % 1000));
    assert_page_says(test_text("silent for %d s", SHARD_SILENCE_LIMIT_MS / 1000));
    assert_page_says(test_text("orders follow, at most %d,", MAX_INPUT_ORDERS));
    assert_page_says(test_text("more than %d ticks early", MAX_EARLY_TICKS));
    assert_page_says(test_text("slot, 0 to %d,", BASELINE_SLOTS - 1));
    assert_page_says(test_text("every seat's `player` is %d", NOBODY));
}

TEST(the_page_explains_every_state)
{
    for (enum request_state where = 0; where < STATE_COUNT; where++) {
        assert_page_says(test_text("| `%s`", request_state_name(where)));
    }
}

TEST(every_name_that_the_page_quotes_is_in_the_reference)
{
    const char *reference = test_read(SOURCE_DIR "/docs/protocol-reference.md");
    int checked = 0;
    for (char *rest = page(); strsep(&rest, "`") != NULL && rest != NULL;) {
        const char *name = strsep(&rest, "`");
        if (strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz") < strlen(name) ||
            strcmp(name, "den") == 0) {
            continue;
        }

        if (strstr(reference, test_text("`%s`", name)) == NULL &&
            strstr(reference, test_text(" %s |", name)) == NULL &&
            strstr(reference, test_text(" %s\n", name)) == NULL &&
            strstr(reference, test_text(".%s`", name)) == NULL &&
            strstr(reference, test_text("`%s.", name)) == NULL) {
            fail_msg("the reference has no %s", name);
        }
        checked++;
    }
    assert_true(checked > 50);
}

static void assert_described(const char *name, const char *doc, const char *values)
{
    bool has_values = values == NULL;
    for (int i = 0; i < wire_spec_enum_count && !has_values; i++) {
        has_values = strcmp(wire_spec_enums[i].name, values) == 0;
    }
    if (doc == NULL || doc[0] == '\0' || strchr(doc, '|') != NULL || !has_values) {
        fail_msg("%s needs words that fit a table, and its enum must be in wire_spec.c", name);
    }
}

TEST(every_field_has_words_and_names_only_an_enum_that_is_listed)
{
    for (int i = 0; i < message_spec_count; i++) {
        for (const struct field_spec *field = message_specs[i].fields; field->type != SPEC_END;
             field++) {
            assert_described(field->name, field->doc, field->values);
        }
    }

    const struct field_table *tables[] = {&world_fields, &vehicle_fields, &shot_fields};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        for (int j = 0; j < tables[i]->count; j++) {
            const struct field_note *note = tables[i]->fields[j].note;
            assert_described(note->name, note->doc, note->values);
        }
    }
}

TEST(every_request_is_valid_in_some_state_and_no_other_message_is)
{
    for (int i = 0; i < message_spec_count; i++) {
        int number = message_specs[i].number;
        bool is_valid = false;
        for (enum request_state where = 0; where < STATE_COUNT; where++) {
            is_valid = is_valid || request_state_check(where, number) == REFUSAL_NONE;
        }
        assert_int_equal(is_valid, number > 0 && number < FIRST_SHARD_MESSAGE);
    }
}
