/* The encodings: addresses, bits, messages and the Noise handshake. */
#include <sodium.h>

#include "proto/encoding/bits.h"
#include "proto/message.h"
#include "proto/refusal.h"
#include "proto/transport/address.h"
#include "proto/transport/noise.h"
#include "room/sim/arena/terrain.h"
#include "tests/support/test.h"

static size_t from_hex(uint8_t bytes[256], const json_t *object, const char *key)
{
    size_t size;
    const char *hex = json_text_at(object, key);
    assert_int_equal(sodium_hex2bin(bytes, 256, hex, strlen(hex), NULL, &size, NULL), 0);
    return size;
}

static struct key_pair key_from(const json_t *vector, const char *key)
{
    uint8_t secret[256];
    from_hex(secret, vector, key);
    return key_from_secret(secret);
}

static void check_vector(const json_t *vector)
{
    struct noise ends[2];
    char prologue[256] = "";
    from_hex((uint8_t *)prologue, vector, "init_prologue");
    struct key_pair keys[] = {key_from(vector, "init_static"), key_from(vector, "init_ephemeral"),
                              key_from(vector, "resp_static"), key_from(vector, "resp_ephemeral")};
    noise_init(&ends[0], true, prologue, &keys[0], &keys[1]);
    noise_init(&ends[1], false, prologue, &keys[2], &keys[3]);

    uint64_t nonces[2] = {0};
    size_t index;
    json_t *message;
    json_array_foreach (json_object_get(vector, "messages"), index, message) {
        uint8_t payload[256];
        uint8_t expected[256];
        uint8_t actual[256];
        size_t payload_size = from_hex(payload, message, "payload");
        size_t size = from_hex(expected, message, "ciphertext");
        size_t sender = index % 2;

        if (index < 3) {
            assert_true(noise_write(&ends[sender], payload, payload_size, actual));
            assert_memory_equal(actual, expected, size);
            assert_true(noise_read(&ends[!sender], expected, actual, payload_size));
        } else {
            struct transport_keys sending = noise_split(&ends[sender]);
            struct transport_keys receiving = noise_split(&ends[!sender]);
            noise_seal(sending.send, nonces[sender], NULL, 0, memcpy(actual, payload, payload_size),
                       payload_size);
            assert_memory_equal(actual, expected, size);
            assert_true(
                noise_open(receiving.receive, nonces[sender]++, NULL, 0, actual, payload_size));
        }
        assert_memory_equal(actual, payload, payload_size);
    }

    uint8_t hash[256];
    from_hex(hash, vector, "handshake_hash");
    assert_memory_equal(ends[0].hash, hash, NOISE_HASH_SIZE);
}

static void check_vectors(const json_t *file)
{
    int checked = 0;
    size_t index;
    json_t *vector;
    const json_t *vectors = json_object_get(file, "vectors");
    json_array_foreach (vectors, index, vector) {
        if (strcmp(json_text_at(vector, "protocol_name"), "Noise_XX_25519_ChaChaPoly_SHA256") ==
            0) {
            check_vector(vector);
            checked++;
        }
    }
    assert_int_equal(checked, 1);
}

TEST(the_handshake_matches_the_published_noise_vector)
{
    check_vectors(test_vectors("noise-xx.json"));
}

TEST(the_handshake_matches_a_second_implementation)
{
    check_vectors(test_json(test_read(SOURCE_DIR "/tests/vectors/noise-xx.json")));
}

TEST(addresses_are_read_in_every_documented_form)
{
    static const char *const forms[][2] = {
        {"127.0.0.1", "127.0.0.1:7440"},
        {"127.0.0.1:9", "127.0.0.1:9"},
        {"::1", "[::1]:7440"},
        {"[::1]", "[::1]:7440"},
        {"[2001:db8::7]:9", "[2001:db8::7]:9"},
        {"2001:db8::7:9", "[2001:db8::7:9]:7440"},
        {":9", "[::]:9"},
    };
    static const char *const wrong[] = {"[::1", "[::1]9", "host:", "host:70000", "host:x"};

    struct address_list list;
    struct error error;
    char text[ADDRESS_TEXT_SIZE];
    for (int i = 0; i < COUNT_OF(forms); i++) {
        assert_true(address_resolve(&list, forms[i][0], DEFAULT_SHARD_PORT, &error));
        address_format(&list.addresses[0], text);
        assert_string_equal(text, forms[i][1]);
    }
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(address_resolve(&list, wrong[i], DEFAULT_SHARD_PORT, &error));
        assert_contains(error.text, wrong[i]);
    }
}

TEST(numbers_survive_bit_packing_and_running_out_is_noticed)
{
    static const int32_t values[] = {0, 1, -1, 255, -256, 123456, INT32_MAX, INT32_MIN};
    for (int usual = 0; usual <= 31; usual++) {
        uint8_t bytes[128];
        struct bit_writer writer = {.bytes = bytes, .capacity = sizeof bytes};
        for (int i = 0; i < COUNT_OF(values); i++) {
            bits_write_signed(&writer, values[i], usual);
        }

        struct bit_reader reader = {.bytes = bytes, .size = bits_finish(&writer)};
        for (int i = 0; i < COUNT_OF(values); i++) {
            assert_int_equal(bits_read_signed(&reader, usual), values[i]);
        }
        assert_false(reader.failed || writer.failed);
        bits_read(&reader, 8);
        assert_true(reader.failed);
    }
    assert_int_equal(bits_widen(0x0001, 16, 0x2FFFF), 0x30001);
    assert_int_equal(bits_widen(0xFFFE, 16, 0x30001), 0x2FFFE);
}

/* These are the bytes of the example in docs/protocol.md. */
static const uint8_t create_room[] = {0x03, 0x03, 'd',  'e',  'n',  0x07, 0x02,
                                      0x0C, 0x0A, 0xF0, 0x01, 0x06, 0x00, 0x02};

TEST(a_message_has_the_documented_bytes)
{
    struct message message;
    assert_true(message_decode(&message, create_room, sizeof create_room));
    assert_int_equal(message.type, MESSAGE_CREATE_ROOM);
    assert_string_equal(message.create_room.name, "den");
    assert_int_equal(message.create_room.settings.mode, 1);
    assert_int_equal(message.create_room.settings.time_per_round, 120);
    assert_true(message.create_room.or_join);

    struct encoded_message encoded;
    assert_true(message_encode(&encoded, MESSAGE_ADD_BOT, &(struct add_bot){2}));
    assert_int_equal(encoded.size, 3);
    assert_memory_equal(encoded.bytes, "\x09\x04\x00", 3);
}

TEST(later_and_earlier_versions_understand_each_other)
{
    static const uint8_t longer[] = {0x03, 0x01, 'x', 0x28, 0x02, [43] = 0x63, 0x02, [80] = 0x55};
    struct message message;
    assert_true(message_decode(&message, longer, sizeof longer));
    assert_true(message.create_room.settings.mode == 1 && message.create_room.or_join);

    assert_true(message_decode(&message, create_room, 5));
    assert_true(message.create_room.settings.size == 0 && !message.create_room.or_join);

    assert_true(message_decode(&message, (const uint8_t[]){250, 1, 2, 3}, 4));
    assert_int_equal(message.type, MESSAGE_UNKNOWN);
}

TEST(a_malformed_message_is_refused_and_text_arrives_clean)
{
    struct message message;
    assert_false(message_decode(&message, create_room, 4));
    assert_false(message_decode(&message, create_room, 8));
    assert_false(message_decode(&message, (const uint8_t[]){MESSAGE_SET_READY, 0x04}, 2));
    assert_false(
        message_decode(&message, (const uint8_t[]){MESSAGE_LOGIN, 0x02, 0x00, 0xFE, 0x7F}, 5));

    assert_true(message_decode(&message, (const uint8_t[]){MESSAGE_SAY, 3, 'a', 0x1B, 0x00}, 5));
    assert_string_equal(message.say.text, "a\uFFFD\uFFFD");
}

TEST(each_refusal_has_words_of_its_own)
{
    for (int a = 1; a < REFUSAL_COUNT; a++) {
        assert_true(strlen(refusal_text(a)) > 10);
        for (int b = 1; b < a; b++) {
            assert_string_not_equal(refusal_text(a), refusal_text(b));
        }
    }
}

/* Clients make the map from its seed, so a change here would break released ones. */
TEST(a_seed_always_gives_the_same_islands)
{
    struct sea sea = {1440 * UNIT, 900 * UNIT, 7,          46 * UNIT, 120 * UNIT,
                      76 * UNIT,   95 * UNIT,  200 * UNIT, 6};
    struct terrain terrain = {.seed = 2026, .spawn_count = 6};
    terrain_generate_sea(&terrain, &sea, &(struct game_options){0});

    uint32_t sum = 0;
    for (int i = 0; i < terrain.island_count; i++) {
        sum = sum * 31 + (uint32_t)(terrain.islands[i].centre.x + 3 * terrain.islands[i].centre.y +
                                    7 * terrain.islands[i].radius);
    }
    assert_int_equal(sum, 0x22476F63);
}
