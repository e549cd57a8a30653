/* The reliable messages as structs. They are generated from the table in messages.def, where:
 *
 *     NUMBER  an int32_t in a range       COUNT  one from 0 up      WIDE   an int64_t
 *     TEXT    clean UTF-8                 BYTES  a fixed number     FLAG   a bool
 *     PART    a record                    LIST   records, with a member NAME_count
 *     BLOB    bytes, with a member NAME_size
 *     SIGNAL  a message without fields
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/name.h"
#include "proto/encoding/codec.h"
#include "proto/transport/channel.h"

enum {
    PROTOCOL_VERSION = 1,
    OLDEST_PROTOCOL_VERSION = 1,

    CHAT_SIZE = 601, /* 200 characters of any common script */
    NOTICE_SIZE = 512,
    CODE_SIZE = 32,
    TICKET_SIZE = 16,
    PASSWORD_SIZE = 128,
    ASSET_PART_SIZE = 12000,
    EXPORT_PART_SIZE = 15000,
    MAX_ROOM_MEMBERS = 64,
    MAX_ROOM_POINTS = 32,
    MAX_LISTED_ASSETS = 256,
    MAX_LISTED_FILES = 16,
    MAX_LISTED_ONLINE = 24,
    ROOMS_PER_PAGE = 12,
    MATCHES_PER_PAGE = 6,
    MAX_LISTED_REPLAYS = 20,
    MAX_REPLAY_SIZE = 16 << 20,
    LEADERBOARD_ROWS = 50,
    MAX_OPTION_LINES = 48,
    MAX_LISTED_PLAYLISTS = 8,
    MAX_AWARDS = 8,
    PEOPLE_PER_PAGE = 36,
    MAX_LISTED_PEOPLE = 1000,
    MAX_RATING_POINTS = 60,
    MAX_PROFILE_MATCHES = 10,
    MAX_LISTED_COMMANDS = 96,
    COMMAND_ARGUMENTS_SIZE = 64,
    PROMPT_SIZE = 512,
    MAX_REGIONS = 32,
    MAX_HONOURS = 5,
    ROOMS_PER_CENSUS = 32,
};

/* In a room's listing, in place of the name of an owner who hides. */
#define HIDDEN_OWNER "(hidden)"

/* What an end understands beyond the first release. Each revision includes those before it, and
 * neither end sends what the other's revision lacks. */
enum protocol_revision {
    REVISION_FIRST_RELEASE,
    REVISION_SECOND_RELEASE,
    REVISION_NEWEST = REVISION_SECOND_RELEASE,
};

enum login_purpose {
    LOGIN_PLAY,
    LOGIN_CHECK, /* displaces nobody */
    LOGIN_QUERY, /* anonymously, to ask about stats and rooms */
    LOGIN_PROBE, /* only to hear, in the goodbye, whether this name and key would be refused */
};

enum client_kind {
    CLIENT_KIND_UNSAID,
    CLIENT_KIND_TERMINAL,
    CLIENT_KIND_WINDOW,
    CLIENT_KIND_WEB, /* believed only of a gateway */
    CLIENT_KIND_PROGRAM,
};

enum chat_channel {
    CHAT_SHARD,
    CHAT_ROOM,
    CHAT_TEAM,
    CHAT_CREW,

    /* From the second release on. */
    CHAT_PRIVATE,
    CHAT_PARTY,
    CHAT_SPECTATORS,
};

enum whereabouts {
    WHERE_OFFLINE,
    WHERE_HIDDEN,
    WHERE_SHARD_SCREEN,
    WHERE_LOBBY,
    WHERE_MATCH,
    WHERE_WATCHING,
    WHEREABOUTS_COUNT
};

enum friendship {
    FRIENDSHIP_NONE,
    FRIENDSHIP_OFFERED,
    FRIENDSHIP_ASKED,
    FRIENDSHIP_MUTUAL,
};

enum party_role {
    PARTY_OUTSIDER,
    PARTY_MEMBER,
    PARTY_LEADER,
};

enum prompt_kind {
    PROMPT_IDLE,
    PROMPT_VOTE,
    PROMPT_INVITATION,
    PROMPT_FRIEND,
    PROMPT_CALL,
    PROMPT_KIND_COUNT
};

enum point_state {
    POINT_EMPTY,
    POINT_LOCKED,
    POINT_UNLOCKED,
    POINT_FULL,
    POINT_STATE_COUNT
};

enum presence {
    PRESENCE_PLAYING,
    PRESENCE_WAITING, /* for the next round */
    PRESENCE_DROPPED, /* the seat is held */
    PRESENCE_LEFT,
};

/* What a battle did to the war's map. */
enum war_effect {
    WAR_UNDECIDED, /* it was cut short, or its winners were idle */
    WAR_TOO_LATE,  /* its season ended first */
    WAR_DRAWN,
    WAR_SPENT, /* the winners have gained all that they may against bots that day */
    WAR_WEAKENED,
    WAR_STRENGTHENED,
    WAR_TAKEN,
    WAR_SEASON_ENDED,
    WAR_EFFECT_COUNT
};

enum award_kind {
    AWARD_FRAGS,
    AWARD_DAMAGE,
    AWARD_AIM,
    AWARD_ZONES,
    AWARD_KIND_COUNT
};

/* clang-format off */
#define RECORD(name, ...) struct name {
#define MESSAGE(number, TYPE, name, ...) struct name {
#define SIGNAL(number, TYPE, ...)
#define END };
#define NUMBER(field, low, high, ...) int32_t field;
#define COUNT(field, ...) int32_t field;
#define WIDE(field, ...) int64_t field;
#define FLAG(field, ...) bool field;
#define TEXT(field, size, ...) char field[size];
#define BYTES(field, size, ...) uint8_t field[size];
#define BLOB(field, most, ...) int32_t field##_size; uint8_t field[most];
#define PART(field, record, ...) struct record field;
#define LIST(field, record, most, ...) int32_t field##_count; struct record field[most];
#include "proto/messages.def"

enum message_type {
    MESSAGE_UNKNOWN,
#define MESSAGE(number, TYPE, name, ...) MESSAGE_##TYPE = (number),
#define SIGNAL(number, TYPE, ...) MESSAGE_##TYPE = (number),
#include "proto/messages_only.def"
    MESSAGE_TYPE_LIMIT
};

struct message {
    enum message_type type;
    union {
#define MESSAGE(number, TYPE, name, ...) struct name name;
#define SIGNAL(number, TYPE, ...)
#include "proto/messages_only.def"
    };
};
/* clang-format on */

struct encoded_message {
    size_t size;
    uint8_t bytes[MAX_MESSAGE];
};

/* `body` is the struct for that type, or NULL for a signal. False if a field is out of range. */
bool message_encode(struct encoded_message *encoded, enum message_type type, const void *body);

/* False if it is malformed. A type from a later version decodes as MESSAGE_UNKNOWN. */
bool message_decode(struct message *message, const uint8_t *bytes, size_t size);

/* Such as "JOIN_ROOM", or NULL for a number that is not in use. */
const char *message_name(enum message_type type);

/* For records that are also kept outside of messages. */
codec_visitor message_visit_room_settings, message_visit_chat_line, message_visit_score_line,
    message_visit_player_record;
