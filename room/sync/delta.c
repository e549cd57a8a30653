#include "room/sync/delta.h"

#include <string.h>

#include "room/sim/field.h"

enum {
    OWNER_BITS = 5
};

static void carry_motion(struct motion *motion, int32_t ticks)
{
    for (; ticks > 0; ticks--) {
        if (motion->rudder == 0 && motion->heading == motion->heading_goal &&
            motion->speed == motion->speed_goal) {
            struct point stride = point_along(motion->heading, motion->speed);
            motion->at = point_add(motion->at, (struct point){stride.x * ticks, stride.y * ticks});
            return;
        }

        int32_t turn = motion->rudder != 0 ? motion->rudder * motion->turn_rate
                                           : angle_between(motion->heading, motion->heading_goal);
        int32_t gain = motion->speed_goal - motion->speed;
        motion->heading = (int16_t)angle_wrap(
            motion->heading + int_clamp(turn, -motion->turn_rate, motion->turn_rate));
        motion->speed =
            (int16_t)(motion->speed + int_clamp(gain, -motion->acceleration, motion->acceleration));
        motion->at = point_add(motion->at, point_along(motion->heading, motion->speed));
    }
}

void delta_carry(struct world *view, int32_t to_tick)
{
    int32_t ticks = to_tick - view->tick;
    view->tick = to_tick;

    for (int i = 0; i < view->vehicle_count; i++) {
        if (view->vehicles[i].state == VEHICLE_ALIVE) {
            carry_motion(&view->vehicles[i].motion, ticks);
        }
    }
    for (int i = 0; i < view->shot_count; i++) {
        struct shot *shot = &world_shots(view)[i];
        if (shot->speed != 0) {
            struct point stride = point_along(shot->heading, shot->speed);
            shot->at = point_add(shot->at, (struct point){stride.x * ticks, stride.y * ticks});
        }
    }
}

/* What a changed field is written as a difference from. */
static int32_t reference(const struct field *field, const void *base, int32_t tick)
{
    return field->meaning == FIELD_TICK ? tick : field_get(field, base);
}

/* Bit n is set if the table's nth field differs. Padding and what is the server's alone don't
 * count, or those could show in the bits. Few words differ, so most fields are never looked at. */
static uint64_t compare_fields(const struct field_table *table, const void *a, const void *b)
{
    uint64_t suspects = 0;
    for (size_t at = 0; at < table->record_size; at += FIELD_WORD_SIZE) {
        bool differs = memcmp((const char *)a + at, (const char *)b + at, FIELD_WORD_SIZE) != 0;
        uint64_t fields = table->in_word[at / FIELD_WORD_SIZE];
        suspects |= differs ? fields : 0;
    }

    uint64_t changed = 0;
    for (; suspects != 0; suspects &= suspects - 1) {
        int index = __builtin_ctzll(suspects);
        const struct field *field = &table->fields[index];
        uint64_t bit = UINT64_C(1) << index;
        changed |= field_get(field, a) != field_get(field, b) ? bit : 0;
    }
    return changed;
}

static void write_field(struct bit_writer *writer, const struct field *field, void *base,
                        const void *target, int32_t tick)
{
    int32_t from = reference(field, base, tick);
    int32_t to = field_get(field, target);
    bits_write_signed(writer,
                      field->meaning == FIELD_ANGLE ? angle_between(from, to)
                                                    : (int32_t)((uint32_t)to - (uint32_t)from),
                      field->usual_bits);
    field_set(field, base, to);
}

static void read_group(struct bit_reader *reader, const struct field *fields, void *base,
                       int32_t tick)
{
    uint32_t changed = bits_read_flag(reader) ? (uint32_t)bits_read(reader, fields->group_size) : 0;
    for (; changed != 0; changed &= changed - 1) {
        const struct field *field = &fields[__builtin_ctz(changed)];
        int32_t value = (int32_t)((uint32_t)reference(field, base, tick) +
                                  (uint32_t)bits_read_signed(reader, field->usual_bits));
        field_set(field, base, field->meaning == FIELD_ANGLE ? angle_wrap(value) : value);
    }
}

static void write_record(struct bit_writer *writer, const struct field_table *table,
                         uint64_t changed, void *base, const void *target, int32_t tick)
{
    for (int i = 0; i < table->count; i += table->fields[i].group_size) {
        uint64_t in_group = changed >> i & bits_mask(table->fields[i].group_size);
        if (in_group == 0) {
            bits_write_flag(writer, false);
            continue;
        }

        bits_write(writer, in_group << 1 | 1, table->fields[i].group_size + 1);
        for (; in_group != 0; in_group &= in_group - 1) {
            write_field(writer, &table->fields[i + __builtin_ctzll(in_group)], base, target, tick);
        }
    }
}

static void read_record(struct bit_reader *reader, const struct field_table *table, void *base,
                        int32_t tick)
{
    for (int i = 0; i < table->count; i += table->fields[i].group_size) {
        read_group(reader, &table->fields[i], base, tick);
    }
}

/* A new shot is written as a difference from one that sits on its owner. */
static struct shot blank_shot(const struct world *view, vehicle_index owner)
{
    const struct motion *motion = &view->vehicles[owner].motion;
    return (struct shot){
        .at = motion->at, .heading = motion->heading, .owner = owner, .quarry = NOBODY};
}

/* Shots have no ids on the wire: each of the base's is kept, changed or gone, and new ones follow.
 */
static void write_shots(struct bit_writer *writer, struct world *base, const struct world *target)
{
    struct shot *known = world_shots(base);
    const struct shot *wanted = world_shots(target);
    bool matched[MAX_VEHICLES * SHOTS_PER_VEHICLE];
    memset(matched, 0, target->shot_count);

    uint16_t count = 0;
    for (int i = 0, at = 0; i < base->shot_count; i++) {
        /* Both lists are nearly in the same order, so the search starts after the last match. */
        int tries = target->shot_count;
        for (; tries > 0 && wanted[at].serial != known[i].serial; tries--) {
            at = at + 1 < target->shot_count ? at + 1 : 0;
        }

        bool gone = tries == 0;
        uint64_t changed = gone ? 0 : compare_fields(&shot_fields, &known[i], &wanted[at]);
        if (bits_write_flag(writer, gone || changed != 0) && !bits_write_flag(writer, gone)) {
            write_record(writer, &shot_fields, changed, &known[i], &wanted[at], base->tick);
        }
        if (!gone) {
            matched[at] = true;
            known[count++] = known[i];
        }
    }

    for (int i = 0; i < target->shot_count; i++) {
        if (!matched[i]) {
            bits_write_flag(writer, true);
            bits_write(writer, wanted[i].owner, OWNER_BITS);
            known[count] = blank_shot(base, wanted[i].owner);
            known[count].serial = wanted[i].serial;
            write_record(writer, &shot_fields,
                         compare_fields(&shot_fields, &known[count], &wanted[i]), &known[count],
                         &wanted[i], base->tick);
            count++;
        }
    }
    bits_write_flag(writer, false);
    base->shot_count = count;
}

static void read_shots(struct bit_reader *reader, struct world *base)
{
    struct shot *known = world_shots(base);
    uint16_t count = 0;
    for (int i = 0; i < base->shot_count; i++) {
        bool changed = bits_read_flag(reader);
        if (changed && bits_read_flag(reader)) {
            continue;
        }
        if (changed) {
            read_record(reader, &shot_fields, &known[i], base->tick);
        }
        known[count++] = known[i];
    }

    while (bits_read_flag(reader)) {
        vehicle_index owner = (vehicle_index)bits_read(reader, OWNER_BITS);
        if (owner >= base->vehicle_count || count == world_shot_capacity(base)) {
            reader->failed = true;
            break;
        }
        known[count] = blank_shot(base, owner);
        read_record(reader, &shot_fields, &known[count++], base->tick);
    }
    base->shot_count = count;
}

static void write_world(struct bit_writer *writer, const struct field_table *own,
                        const struct field_table *each, struct world *base,
                        const struct world *target)
{
    write_record(writer, own, compare_fields(own, base, target), base, target, base->tick);
    for (int i = 0; i < base->vehicle_count; i++) {
        uint64_t changed = compare_fields(each, &base->vehicles[i], &target->vehicles[i]);
        if (bits_write_flag(writer, changed != 0)) {
            write_record(writer, each, changed, &base->vehicles[i], &target->vehicles[i],
                         base->tick);
        }
    }
}

static void read_world(struct bit_reader *reader, const struct field_table *own,
                       const struct field_table *each, struct world *base)
{
    read_record(reader, own, base, base->tick);
    for (int i = 0; i < base->vehicle_count; i++) {
        if (bits_read_flag(reader)) {
            read_record(reader, each, &base->vehicles[i], base->tick);
        }
    }
}

void delta_write(struct bit_writer *writer, struct world *base, const struct world *target)
{
    write_world(writer, &world_fields, &vehicle_fields, base, target);
    write_shots(writer, base, target);
    if (base->is_expanded) {
        write_world(writer, &expanded_world_fields, &expanded_vehicle_fields, base, target);
    }
}

void delta_read(struct bit_reader *reader, struct world *base)
{
    read_world(reader, &world_fields, &vehicle_fields, base);
    read_shots(reader, base);
    if (base->is_expanded) {
        read_world(reader, &expanded_world_fields, &expanded_vehicle_fields, base);
    }
}
