/* A2S, the status query that server lists speak: its requests and answers as bytes. */
#pragma once

#include "base/name.h"
#include "proto/transport/datagram.h"

enum {
    A2S_CHALLENGE_SIZE = 9, /* of that whole answer. No request is shorter */
    A2S_MAX_COUNT = UINT8_MAX,
    A2S_TEXT_SIZE = 96,
    A2S_BOT_SECONDS = -1 /* as a time online, this marks a bot */
};

/* A request's stand-in for a challenge that it has yet to be given. */
#define A2S_NO_CHALLENGE UINT32_MAX

/* Before the number of people, among the keywords, where it needn't fit a byte. */
#define A2S_PEOPLE_KEYWORD "people:"

enum a2s_topic {
    A2S_INFO,
    A2S_PLAYERS,
    A2S_RULES,
    A2S_TOPIC_COUNT
};

struct a2s_request {
    enum a2s_topic topic;
    uint32_t challenge;
};

struct a2s_packet {
    size_t size;
    uint8_t bytes[MAX_DATAGRAM];
};

/* Counts are clamped as they are written. */
struct a2s_info {
    char name[NAME_SIZE];
    char map[A2S_TEXT_SIZE];
    char version[A2S_TEXT_SIZE];
    char keywords[A2S_TEXT_SIZE]; /* with commas between them */
    int players;                  /* bots among them */
    int max_players;
    int bots;
    bool needs_password;
    int port;
};

struct a2s_player {
    const char *name;
    int64_t score;
    int64_t online_s;
};

struct a2s_rule {
    const char *name;
    int value;
};

/* False for any sealed datagram, even one whose connection id is A2S's four bytes of 0xFF. */
bool a2s_read_request(struct a2s_request *request, const uint8_t *bytes, size_t size);
void a2s_write_request(struct a2s_packet *packet, const struct a2s_request *request);

bool a2s_read_challenge(uint32_t *challenge, const uint8_t *bytes, size_t size);
void a2s_write_challenge(struct a2s_packet *packet, uint32_t challenge);

/* Text that is read is always clean. */
bool a2s_read_info(struct a2s_info *info, const uint8_t *bytes, size_t size);
void a2s_write_info(struct a2s_packet *packet, const struct a2s_info *info);
int a2s_count_people(const struct a2s_info *info);

void a2s_begin_players(struct a2s_packet *packet);
/* False, with nothing changed, if they don't fit. */
bool a2s_add_player(struct a2s_packet *packet, const struct a2s_player *player);

void a2s_write_rules(struct a2s_packet *packet, const struct a2s_rule *rules, int count);
