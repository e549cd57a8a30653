#include "gateway/supervisor/proxy_header.h"

#include <arpa/inet.h>
#include <string.h>

#include "base/text.h"

#define TEXT_SIGNATURE "PROXY "
#define BINARY_SIGNATURE "\r\n\r\n\0\r\nQUIT\n"

enum {
    MAX_TEXT_SIZE = 107,
    IPV4_SIZE = 4,
    PORT_SIZE = 2,

    /* After version 2's signature come a command, a transport, and the size of the rest. */
    COMMAND_AT = sizeof BINARY_SIGNATURE - 1,
    TRANSPORT_AT,
    SIZE_AT,
    ADDRESSES_AT = SIZE_AT + 2,
    COMMAND_LOCAL = 0x20,
    COMMAND_PROXY = 0x21,
    TRANSPORT_TCP4 = 0x11,
    TRANSPORT_TCP6 = 0x21,

    /* The halves of a transport. */
    LAST_FAMILY = 3,
    LAST_PROTOCOL = 2,
};

static struct address address_of(const uint8_t *ip, size_t ip_size, int port)
{
    struct address address = {.ip = {[10] = 0xFF, [11] = 0xFF}, .port = (uint16_t)port};
    memcpy(address.ip + IP_SIZE - ip_size, ip, ip_size);
    return address;
}

static bool read_words(char *line, struct arrival *arrival)
{
    enum {
        PROTOCOL,
        SOURCE,
        DESTINATION,
        SOURCE_PORT,
        DESTINATION_PORT,
        WORD_COUNT
    };

    const char *words[WORD_COUNT];
    for (int i = 0; i < WORD_COUNT; i++) {
        words[i] = strsep(&line, " ");
    }
    if (strcmp(words[PROTOCOL], "UNKNOWN") == 0) {
        return true;
    }

    bool is_ipv4 = strcmp(words[PROTOCOL], "TCP4") == 0;
    int family = is_ipv4 ? AF_INET : AF_INET6;
    uint8_t source[IP_SIZE];
    uint8_t destination[IP_SIZE];
    int64_t source_port;
    int64_t destination_port;
    if ((!is_ipv4 && strcmp(words[PROTOCOL], "TCP6") != 0) || words[DESTINATION_PORT] == NULL ||
        line != NULL || inet_pton(family, words[SOURCE], source) != 1 ||
        inet_pton(family, words[DESTINATION], destination) != 1 ||
        !text_to_int(words[SOURCE_PORT], 0, UINT16_MAX, &source_port) ||
        !text_to_int(words[DESTINATION_PORT], 0, UINT16_MAX, &destination_port)) {
        return false;
    }

    arrival->from = address_of(source, is_ipv4 ? IPV4_SIZE : IP_SIZE, (int)source_port);
    arrival->port = (uint16_t)destination_port;
    return true;
}

static enum proxy_reading read_text(const uint8_t *bytes, size_t *size, struct arrival *arrival)
{
    const uint8_t *end = memmem(bytes, MIN(*size, MAX_TEXT_SIZE), "\r\n", 2);
    if (end == NULL) {
        return *size < MAX_TEXT_SIZE ? PROXY_INCOMPLETE : PROXY_INVALID;
    }

    char line[MAX_TEXT_SIZE] = "";
    memcpy(line, bytes, (size_t)(end - bytes));
    *size = (size_t)(end - bytes) + 2;
    return read_words(line + strlen(TEXT_SIGNATURE), arrival) ? PROXY_COMPLETE : PROXY_INVALID;
}

static int read_16_bits(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

static enum proxy_reading read_binary(const uint8_t *bytes, size_t *size, struct arrival *arrival)
{
    if (*size < ADDRESSES_AT) {
        return PROXY_INCOMPLETE;
    }

    size_t whole_size = ADDRESSES_AT + (size_t)read_16_bits(bytes + SIZE_AT);
    int command = bytes[COMMAND_AT];
    if ((command != COMMAND_LOCAL && command != COMMAND_PROXY) || whole_size > MAX_PROXY_HEADER) {
        return PROXY_INVALID;
    }
    if (*size < whole_size) {
        return PROXY_INCOMPLETE;
    }

    *size = whole_size;
    int transport = bytes[TRANSPORT_AT];
    if (command == COMMAND_PROXY &&
        (transport >> 4 > LAST_FAMILY || (transport & 0xF) > LAST_PROTOCOL)) {
        return PROXY_INVALID;
    }
    if (command == COMMAND_LOCAL || (transport != TRANSPORT_TCP4 && transport != TRANSPORT_TCP6)) {
        return PROXY_COMPLETE;
    }

    size_t ip_size = transport == TRANSPORT_TCP4 ? IPV4_SIZE : IP_SIZE;
    if (whole_size < ADDRESSES_AT + 2 * (ip_size + PORT_SIZE)) {
        return PROXY_INVALID;
    }

    const uint8_t *ports = bytes + ADDRESSES_AT + 2 * ip_size;
    arrival->from = address_of(bytes + ADDRESSES_AT, ip_size, read_16_bits(ports));
    arrival->port = (uint16_t)read_16_bits(ports + PORT_SIZE);
    return PROXY_COMPLETE;
}

enum proxy_reading proxy_header_read(const uint8_t *bytes, size_t *size, struct arrival *arrival)
{
    if (memcmp(bytes, TEXT_SIGNATURE, MIN(*size, strlen(TEXT_SIGNATURE))) == 0) {
        return read_text(bytes, size, arrival);
    }
    if (memcmp(bytes, BINARY_SIGNATURE, MIN(*size, COMMAND_AT)) == 0) {
        return read_binary(bytes, size, arrival);
    }
    return PROXY_INVALID;
}
