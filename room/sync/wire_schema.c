#include "room/sync/wire_schema.h"

#include "proto/message.h"
#include "proto/message_spec.h"
#include "proto/request_state.h"
#include "room/settings/room_settings.h"
#include "room/sim/field.h"
#include "room/sync/wire_spec.h"

static json_t *describe_fields(const struct record_spec *record)
{
    json_t *fields = json_array();
    for (const struct field_spec *field = record->fields; field->type != SPEC_END; field++) {
        json_t *entry = json_pack("{ss ss ss* ss* ss* ss}", "name", field->name, "type",
                                  message_spec_type_name(field->type), "record", field->record,
                                  "enum", field->values, "unit", field->unit, "doc", field->doc);
        if (field->type != SPEC_RECORD) {
            json_object_set_new(entry, "min", json_integer(field->low));
            json_object_set_new(entry, "max", json_integer(field->high));
        }
        json_array_append_new(fields, entry);
    }
    return fields;
}

static json_t *describe_valid_states(enum message_type request)
{
    json_t *states = json_array();
    for (enum request_state state = 0; state < STATE_COUNT; state++) {
        if (request_state_check(state, request) == REFUSAL_NONE) {
            json_array_append_new(states, json_string(request_state_name(state)));
        }
    }
    return states;
}

static json_t *describe_message(const struct record_spec *spec)
{
    bool is_request = spec->number < FIRST_SHARD_MESSAGE;
    return json_pack("{ss si ss ss* ss so* so}", "name", spec->message, "number", spec->number,
                     "from", is_request ? "client" : "shard", "record", spec->name, "doc",
                     spec->doc, "valid_in", is_request ? describe_valid_states(spec->number) : NULL,
                     "fields", describe_fields(spec));
}

static json_t *describe_messages(void)
{
    json_t *messages = json_array();
    for (int i = 0; i < message_spec_count; i++) {
        if (message_specs[i].message != NULL) {
            json_array_append_new(messages, describe_message(&message_specs[i]));
        }
    }
    return messages;
}

static json_t *describe_records(void)
{
    json_t *records = json_array();
    for (int i = 0; i < message_spec_count; i++) {
        const struct record_spec *spec = &message_specs[i];
        if (spec->message == NULL) {
            json_array_append_new(records, json_pack("{ss ss so}", "name", spec->name, "doc",
                                                     spec->doc, "fields", describe_fields(spec)));
        }
    }
    return records;
}

static json_t *describe_enums(void)
{
    json_t *enums = json_object();
    for (int i = 0; i < wire_spec_enum_count; i++) {
        const struct enum_spec *spec = &wire_spec_enums[i];
        json_t *values = json_array();
        for (int value = 0; spec->describe(value).name != NULL; value++) {
            struct value_spec described = spec->describe(value);
            json_array_append_new(values, json_pack("{ss si ss}", "name", described.name, "value",
                                                    value, "doc", described.doc));
        }
        json_object_set_new(enums, spec->name, values);
    }
    return enums;
}

static json_t *describe_constants(void)
{
    json_t *constants = json_object();
    for (int i = 0; i < wire_spec_constant_count; i++) {
        const struct constant_spec *constant = &wire_spec_constants[i];
        json_object_set_new(constants, constant->name,
                            json_pack("{si ss}", "value", constant->value, "doc", constant->doc));
    }
    return constants;
}

static json_t *describe_setting_ranges(void)
{
    json_t *ranges = json_object();
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        json_object_set_new(ranges, row->key,
                            json_pack("{si si}", "min", row->low, "max", row->high));
    }
    return ranges;
}

static json_t *describe_snapshot_record(const struct field_table *table)
{
    json_t *fields = json_array();
    int group = 0;
    for (const struct field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->group_size > 0) {
            group++;
        }
        const struct field_note *note = field->note;
        json_array_append_new(fields,
                              json_pack("{ss si ss ss si ss* ss* ss}", "name", note->name, "group",
                                        group, "kind", field_meaning_name(field), "width",
                                        field_storage_name(field), "k", field->usual_bits, "enum",
                                        note->values, "unit", note->unit, "doc", note->doc));
    }
    return fields;
}

json_t *wire_schema(void)
{
    /* clang-format off */
    return json_pack("{si so so so so so s{so so so so so}}",
        "protocol_version", PROTOCOL_VERSION,
        "constants", describe_constants(),
        "messages", describe_messages(),
        "records", describe_records(),
        "enums", describe_enums(),
        "room_settings", describe_setting_ranges(),
        "snapshot",
            "world", describe_snapshot_record(&world_fields),
            "vehicle", describe_snapshot_record(&vehicle_fields),
            "shot", describe_snapshot_record(&shot_fields),
            "expanded_world", describe_snapshot_record(&expanded_world_fields),
            "expanded_vehicle", describe_snapshot_record(&expanded_vehicle_fields));
    /* clang-format on */
}
