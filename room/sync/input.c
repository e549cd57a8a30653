#include "room/sync/input.h"

#include "proto/encoding/bits.h"

enum {
    COUNT_BITS = 6,
    KIND_BITS = 4,
    TICK_BITS = 16,
    USUAL_VALUE_BITS = 4
};

size_t input_write(const struct input *input, uint8_t bytes[MAX_PAYLOAD])
{
    struct bit_writer writer = {.capacity = MAX_PAYLOAD};
    writer.bytes = bytes;
    bits_write(&writer, input->epoch, 8);
    bits_write(&writer, input->stamp_ms, 16);
    if (bits_write_flag(&writer, input->acknowledges)) {
        bits_write(&writer, input->snapshot, 16);
    }

    bits_write(&writer, (uint64_t)input->order_count, COUNT_BITS);
    if (input->order_count > 0) {
        bits_write(&writer, input->first_sequence, 16);
    }
    for (int i = 0; i < input->order_count; i++) {
        const struct order *order = &input->orders[i];
        bits_write(&writer, (uint64_t)order->tick, TICK_BITS);
        bits_write(&writer, order->kind, KIND_BITS);
        bits_write_signed(&writer, order->value, USUAL_VALUE_BITS);
    }
    return bits_finish(&writer);
}

bool input_read(struct input *input, const struct payload *payload, int32_t tick)
{
    struct bit_reader reader = {.bytes = payload->bytes, .size = payload->size};
    input->epoch = (uint8_t)bits_read(&reader, 8);
    input->stamp_ms = (uint16_t)bits_read(&reader, 16);
    input->acknowledges = bits_read_flag(&reader);
    input->snapshot = input->acknowledges ? (uint16_t)bits_read(&reader, 16) : 0;

    input->order_count = (int)bits_read(&reader, COUNT_BITS);
    if (input->order_count > MAX_INPUT_ORDERS) {
        return false;
    }

    input->first_sequence = input->order_count > 0 ? (uint16_t)bits_read(&reader, 16) : 0;
    for (int i = 0; i < input->order_count; i++) {
        struct order *order = &input->orders[i];
        order->tick = (int32_t)bits_widen(bits_read(&reader, TICK_BITS), TICK_BITS, tick);
        order->kind = (uint8_t)bits_read(&reader, KIND_BITS);
        order->value =
            (int16_t)int_clamp(bits_read_signed(&reader, USUAL_VALUE_BITS), INT16_MIN, INT16_MAX);
    }
    return !reader.failed;
}
