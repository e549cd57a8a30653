/* Prints docs/protocol-reference.md from the tables that the programs use. */
#include <inttypes.h>
#include <stdio.h>

#include "proto/message_spec.h"
#include "proto/request_state.h"
#include "room/settings/room_settings.h"
#include "room/sim/field.h"
#include "room/sync/wire_spec.h"

static void print_meaning(const char *doc, const char *unit, const char *values)
{
    printf("%s", doc);
    if (unit != NULL) {
        printf(" (%s)", unit);
    }
    if (values != NULL) {
        printf(" ([%s](#%s))", values, values);
    }
    printf(" |\n");
}

static void print_range(const struct field_spec *field)
{
    if (field->type == SPEC_BYTES) {
        printf("%" PRId64 " bytes", field->high);
    } else if (field->type == SPEC_TEXT || field->type == SPEC_BLOB) {
        printf("up to %" PRId64 " bytes", field->high);
    } else if (field->type == SPEC_LIST) {
        printf("up to %" PRId64, field->high);
    } else if (field->high == INT64_MAX) {
        printf("64 bits");
    } else if (field->high == INT32_MAX) {
        printf("from %" PRId64, field->low);
    } else if (field->type == SPEC_NUMBER) {
        printf("%" PRId64 " to %" PRId64, field->low, field->high);
    }
}

static void print_record(const struct record_spec *record)
{
    if (record->message != NULL) {
        printf("\n### %d %s\n", record->number, record->message);
    } else {
        printf("\n### %s\n", record->name);
    }
    printf("\n%s\n", record->doc);
    if (record->fields[0].type != SPEC_END) {
        printf("\n| Field | Type | Range | Meaning |\n|---|---|---|---|\n");
    }

    for (const struct field_spec *field = record->fields; field->type != SPEC_END; field++) {
        printf("| `%s` | %s", field->name, message_spec_type_name(field->type));
        if (field->record != NULL) {
            printf(" `%s`", field->record);
        }
        printf(" | ");
        print_range(field);
        printf(" | ");
        print_meaning(field->doc, field->unit, field->values);
    }
}

static void print_records(const char *title, int first_number, int last_number)
{
    printf("\n## %s\n", title);
    for (int i = 0; i < message_spec_count; i++) {
        if (message_specs[i].number >= first_number && message_specs[i].number <= last_number) {
            print_record(&message_specs[i]);
        }
    }
}

static void print_states(void)
{
    printf(
        "\n## Valid states\n\n"
        "A request is valid where it says yes, and gets the refusal shown elsewhere. A dash is\n"
        "`WRONG_STATE`. A valid request may still be refused for another reason.\n\n| Request |");
    for (enum request_state state = 0; state < STATE_COUNT; state++) {
        printf(" %s |", request_state_name(state));
    }
    printf("\n|---|");
    for (enum request_state state = 0; state < STATE_COUNT; state++) {
        printf("---|");
    }
    printf("\n");

    for (enum message_type type = MESSAGE_LOGIN; (int)type < FIRST_SHARD_MESSAGE; type++) {
        if (message_name(type) == NULL) {
            continue;
        }

        printf("| `%s` |", message_name(type));
        for (enum request_state state = 0; state < STATE_COUNT; state++) {
            enum refusal refusal = request_state_check(state, type);
            if (refusal == REFUSAL_NONE) {
                printf(" **yes** |");
            } else {
                printf(" %s |", refusal == REFUSAL_WRONG_STATE ? "-" : refusal_name(refusal));
            }
        }
        printf("\n");
    }
}

static void print_room_settings(void)
{
    printf("\n## Ranges of a room's settings\n\nOthers are refused with `BAD_SETTINGS`.\n\n"
           "| Field | Least | Most |\n|---|---|---|\n");
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        if (row->type != SETTING_SWITCH) {
            printf("| `%s` | %d | %d |\n", row->key, row->low, row->high);
        }
    }
}

static void print_snapshot_record(const char *title, const struct field_table *table)
{
    printf(
        "\n### %s\n\n| Group | Field | Kind | Width | k | Meaning |\n|---|---|---|---|---|---|\n",
        title);

    int group = 0;
    for (const struct field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->group_size > 0) {
            group++;
        }
        printf("| %d | `%s` | %s | %s | %d | ", group, field->note->name, field_meaning_name(field),
               field_storage_name(field), field->usual_bits);
        print_meaning(field->note->doc, field->note->unit, field->note->values);
    }
}

static void print_enum(const struct enum_spec *spec)
{
    printf("\n### %s\n\n| Value | Name | Meaning |\n|---|---|---|\n", spec->name);
    for (int value = 0; spec->describe(value).name != NULL; value++) {
        struct value_spec described = spec->describe(value);
        printf("| %d | `%s` | %s |\n", value, described.name, described.doc);
    }
}

static void print_constants(void)
{
    printf(
        "\n## Constants\n\n[The limits](limits.md) have the rates and the shard's own bounds.\n\n"
        "| Name | Value | Meaning |\n|---|---|---|\n");
    for (int i = 0; i < wire_spec_constant_count; i++) {
        const struct constant_spec *constant = &wire_spec_constants[i];
        printf("| `%s` | %d | %s |\n", constant->name, constant->value, constant->doc);
    }
}

int main(void)
{
    printf(
        "# Protocol reference\n\n"
        "<!-- Printed by tests/reference/main.c. Change the tables that it reads. -->\n\n"
        "The tables for [the wire protocol](protocol.md). Fields are in the order in which they\n"
        "are sent. A range such as \"from 0\" ends at 2^31 - 1.\n");
    print_constants();
    print_states();
    print_records("Requests", 1, FIRST_SHARD_MESSAGE - 1);
    print_records("Messages from the shard", FIRST_SHARD_MESSAGE, MESSAGE_TYPE_LIMIT);
    print_records("Records", 0, 0);
    print_room_settings();

    printf("\n## Snapshot fields\n");
    print_snapshot_record("World", &world_fields);
    print_snapshot_record("Vehicle", &vehicle_fields);
    print_snapshot_record("Shot", &shot_fields);
    print_snapshot_record("Expanded world", &expanded_world_fields);
    print_snapshot_record("Expanded vehicle", &expanded_vehicle_fields);

    printf("\n## Enums\n");
    for (int i = 0; i < wire_spec_enum_count; i++) {
        print_enum(&wire_spec_enums[i]);
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
