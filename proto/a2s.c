#include "proto/a2s.h"

#include "base/text.h"
#include "proto/encoding/bits.h"
#include "proto/transport/connection.h"

#define MARK UINT32_MAX
#define INFO_PHRASE "Source Engine Query"

enum {
    HEADER_SIZE = 5,
    SOURCE_PROTOCOL = 17,
    DEDICATED = 'd',
    ON_LINUX = 'l',
    HAS_PORT = 0x80,
    HAS_KEYWORDS = 0x20,
    PLAYER_FIXED_SIZE = 10, /* an index, the name's NUL, a score and a time */
    NUMBER_TEXT_SIZE = 12,
};

enum packet_type {
    ASK_INFO = 'T',
    ASK_PLAYERS = 'U',
    ASK_RULES = 'V',
    TELL_CHALLENGE = 'A',
    TELL_INFO = 'I',
    TELL_PLAYERS = 'D',
    TELL_RULES = 'E',
};

static const enum packet_type request_types[A2S_TOPIC_COUNT] = {
    [A2S_INFO] = ASK_INFO, [A2S_PLAYERS] = ASK_PLAYERS, [A2S_RULES] = ASK_RULES};

/* A request is either too short to be sealed, or has the phrase where ciphertext would be. */
_Static_assert((int)A2S_CHALLENGE_SIZE <= SEALED_HEADER_SIZE + NOISE_TAG_SIZE,
               "a short request is not sealed");
_Static_assert(sizeof(struct a2s_info) < MAX_DATAGRAM / 2, "an answer fits one datagram");
_Static_assert(MAX_DATAGRAM / PLAYER_FIXED_SIZE <= A2S_MAX_COUNT,
               "a full list's count fits a byte");

static struct bit_writer begin(struct a2s_packet *packet, enum packet_type type)
{
    struct bit_writer writer = {packet->bytes, sizeof packet->bytes};
    bits_write(&writer, MARK, 32);
    bits_write(&writer, type, 8);
    return writer;
}

static void write_text(struct bit_writer *writer, const char *text)
{
    bits_write_bytes(writer, (const uint8_t *)text, strlen(text) + 1);
}

static void write_count(struct bit_writer *writer, int count)
{
    bits_write(writer, (uint64_t)CLAMP(count, 0, A2S_MAX_COUNT), 8);
}

static bool read_header(struct bit_reader *reader, enum packet_type type)
{
    return bits_read(reader, 32) == MARK && bits_read(reader, 8) == type;
}

static void read_text(struct bit_reader *reader, char *text, size_t size)
{
    size_t length =
        strnlen((const char *)reader->bytes + reader->used, reader->size - reader->used);
    const uint8_t *bytes = bits_take_bytes(reader, length + 1);
    if (bytes != NULL) {
        text_clean(text, size, (const char *)bytes, length);
    }
}

/* Its challenge may be missing, and padding may follow. */
static bool read_info_request(struct bit_reader *reader, uint32_t *challenge)
{
    const uint8_t *phrase = bits_take_bytes(reader, sizeof INFO_PHRASE);
    uint32_t given = (uint32_t)bits_read(reader, 32);
    *challenge = reader->failed ? A2S_NO_CHALLENGE : given;
    return phrase != NULL && memcmp(phrase, INFO_PHRASE, sizeof INFO_PHRASE) == 0;
}

bool a2s_read_request(struct a2s_request *request, const uint8_t *bytes, size_t size)
{
    struct bit_reader reader = {bytes, size};
    if (bits_read(&reader, 32) != MARK) {
        return false;
    }

    uint64_t type = bits_read(&reader, 8);
    if (type == ASK_INFO) {
        request->topic = A2S_INFO;
        return read_info_request(&reader, &request->challenge);
    }
    request->topic = type == ASK_PLAYERS ? A2S_PLAYERS : A2S_RULES;
    request->challenge = (uint32_t)bits_read(&reader, 32);
    return type == request_types[request->topic] && size == A2S_CHALLENGE_SIZE;
}

void a2s_write_request(struct a2s_packet *packet, const struct a2s_request *request)
{
    struct bit_writer writer = begin(packet, request_types[request->topic]);
    if (request->topic == A2S_INFO) {
        write_text(&writer, INFO_PHRASE);
    }
    bits_write(&writer, request->challenge, 32);
    packet->size = bits_finish(&writer);
}

bool a2s_read_challenge(uint32_t *challenge, const uint8_t *bytes, size_t size)
{
    struct bit_reader reader = {bytes, size};
    if (size != A2S_CHALLENGE_SIZE || !read_header(&reader, TELL_CHALLENGE)) {
        return false;
    }
    *challenge = (uint32_t)bits_read(&reader, 32);
    return true;
}

void a2s_write_challenge(struct a2s_packet *packet, uint32_t challenge)
{
    struct bit_writer writer = begin(packet, TELL_CHALLENGE);
    bits_write(&writer, challenge, 32);
    packet->size = bits_finish(&writer);
}

bool a2s_read_info(struct a2s_info *info, const uint8_t *bytes, size_t size)
{
    struct bit_reader reader = {bytes, size};
    char ignored[A2S_TEXT_SIZE];
    *info = (struct a2s_info){0};
    if (!read_header(&reader, TELL_INFO)) {
        return false;
    }

    bits_skip(&reader, 8); /* the protocol */
    read_text(&reader, info->name, sizeof info->name);
    read_text(&reader, info->map, sizeof info->map);
    read_text(&reader, ignored, sizeof ignored); /* the folder */
    read_text(&reader, ignored, sizeof ignored); /* the game */
    bits_skip(&reader, 16);                      /* Steam's id for it */
    info->players = (int)bits_read(&reader, 8);
    info->max_players = (int)bits_read(&reader, 8);
    info->bots = (int)bits_read(&reader, 8);
    bits_skip(&reader, 16); /* the kinds of server and system */
    info->needs_password = bits_read(&reader, 8) != 0;
    bits_skip(&reader, 8); /* Valve's anti-cheat */
    read_text(&reader, info->version, sizeof info->version);

    /* Other extras would come between these two, and no shard sends any. */
    if (reader.used < reader.size && bits_read(&reader, 8) == (HAS_PORT | HAS_KEYWORDS)) {
        info->port = (int)bits_read(&reader, 16);
        read_text(&reader, info->keywords, sizeof info->keywords);
    }
    return !reader.failed;
}

void a2s_write_info(struct a2s_packet *packet, const struct a2s_info *info)
{
    struct bit_writer writer = begin(packet, TELL_INFO);
    bits_write(&writer, SOURCE_PROTOCOL, 8);
    write_text(&writer, info->name);
    write_text(&writer, info->map);
    write_text(&writer, "hulldown");
    write_text(&writer, "Hulldown");
    bits_write(&writer, 0, 16); /* Steam has no id for it */
    write_count(&writer, info->players);
    write_count(&writer, info->max_players);
    write_count(&writer, info->bots);
    bits_write(&writer, DEDICATED, 8);
    bits_write(&writer, ON_LINUX, 8);
    bits_write(&writer, info->needs_password, 8);
    bits_write(&writer, 0, 8); /* Valve's anti-cheat */
    write_text(&writer, info->version);

    bits_write(&writer, HAS_PORT | HAS_KEYWORDS, 8);
    bits_write(&writer, (uint64_t)info->port, 16);
    write_text(&writer, info->keywords);
    packet->size = bits_finish(&writer);
}

int a2s_count_people(const struct a2s_info *info)
{
    char keywords[sizeof info->keywords];
    size_t prefix_size = strlen(A2S_PEOPLE_KEYWORD);
    TEXT_COPY(keywords, info->keywords);

    for (char *rest = keywords; rest != NULL;) {
        const char *word = strsep(&rest, ",");
        int64_t people;
        if (strncmp(word, A2S_PEOPLE_KEYWORD, prefix_size) == 0 &&
            text_to_int(word + prefix_size, 0, INT32_MAX, &people)) {
            return (int)people;
        }
    }
    return MAX(info->players - info->bots, 0);
}

void a2s_begin_players(struct a2s_packet *packet)
{
    struct bit_writer writer = begin(packet, TELL_PLAYERS);
    write_count(&writer, 0);
    packet->size = bits_finish(&writer);
}

bool a2s_add_player(struct a2s_packet *packet, const struct a2s_player *player)
{
    if (packet->size + PLAYER_FIXED_SIZE + strlen(player->name) > sizeof packet->bytes) {
        return false;
    }

    union {
        float value;
        uint32_t bits;
    } seconds = {(float)player->online_s};
    uint8_t *count = &packet->bytes[HEADER_SIZE];
    struct bit_writer writer = {packet->bytes, sizeof packet->bytes, packet->size};
    write_count(&writer, (*count)++);
    write_text(&writer, player->name);
    bits_write(&writer, (uint64_t)CLAMP(player->score, INT32_MIN, INT32_MAX), 32);
    bits_write(&writer, seconds.bits, 32);
    packet->size = bits_finish(&writer);
    return true;
}

void a2s_write_rules(struct a2s_packet *packet, const struct a2s_rule *rules, int count)
{
    struct bit_writer writer = begin(packet, TELL_RULES);
    bits_write(&writer, (uint64_t)count, 16);
    for (int i = 0; i < count; i++) {
        char value[NUMBER_TEXT_SIZE];
        TEXT_FORMAT(value, "%d", rules[i].value);
        write_text(&writer, rules[i].name);
        write_text(&writer, value);
    }
    packet->size = bits_finish(&writer);
}
