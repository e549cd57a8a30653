#include "room/sync/wire_spec.h"

#include "base/macros.h"
#include "proto/refusal.h"
#include "room/settings/playlist.h"
#include "room/sim/event.h"
#include "room/sync/input.h"
#include "room/sync/snapshot.h"

/* Each enum is a switch, so that the compiler asks for the words of a new value. */
#define VALUE(name, doc)           \
    case name:                     \
        return (struct value_spec) \
        {                          \
#name, doc             \
        }

static const struct value_spec no_value;

/* clang-format off */
static struct value_spec describe_protocol_revision(int value)
{
    switch ((enum protocol_revision)value) {
    VALUE(REVISION_FIRST_RELEASE, "the first release, which sends no revision");
    VALUE(REVISION_SECOND_RELEASE,
          "the expansion's assets and rooms, and the messages that say \"Revision 1\"; a shard also "
          "refuses every request in a wrong state, and fills in `request`");
    }
    return no_value;
}

static struct value_spec describe_login_purpose(int value)
{
    switch ((enum login_purpose)value) {
    VALUE(LOGIN_PLAY, "as the player, in place of their other connection");
    VALUE(LOGIN_CHECK, "the same, but it displaces nobody");
    VALUE(LOGIN_QUERY, "as nobody and without assets, to ask about rooms, stats and assets");
    VALUE(LOGIN_PROBE,
          "only to hear, in a `GOODBYE`, how this name and key would be refused, or 0");
    }
    return no_value;
}

static struct value_spec describe_client_kind(int value)
{
    switch ((enum client_kind)value) {
    VALUE(CLIENT_KIND_UNSAID, "it doesn't say; with a voucher, SSH");
    VALUE(CLIENT_KIND_TERMINAL, "in a terminal");
    VALUE(CLIENT_KIND_WINDOW, "in a window");
    VALUE(CLIENT_KIND_WEB, "in a browser; believed only with a voucher");
    VALUE(CLIENT_KIND_PROGRAM, "a program that plays by itself");
    }
    return no_value;
}

static struct value_spec describe_chat_channel(int value)
{
    switch ((enum chat_channel)value) {
    VALUE(CHAT_SHARD, "the shard screen");
    VALUE(CHAT_ROOM, "the room");
    VALUE(CHAT_TEAM, "the sender's side");
    VALUE(CHAT_CREW, "the sender's vehicle");
    VALUE(CHAT_PRIVATE,
          "one player. Before revision 1, this and the next two come as the room's, with a tag in "
          "the text");
    VALUE(CHAT_PARTY, "the sender's party");
    VALUE(CHAT_SPECTATORS, "those who watch the room, and its players if that gives nothing away");
    }
    return no_value;
}

static struct value_spec describe_whereabouts(int value)
{
    switch ((enum whereabouts)value) {
    VALUE(WHERE_OFFLINE, "not logged in");
    VALUE(WHERE_HIDDEN, "logged in, but only their friends are told where");
    VALUE(WHERE_SHARD_SCREEN, "in no room");
    VALUE(WHERE_LOBBY, "in a room without a match");
    VALUE(WHERE_MATCH, "in a room with one");
    VALUE(WHERE_WATCHING, "a spectator");
    case WHEREABOUTS_COUNT:
        break;
    }
    return no_value;
}

static struct value_spec describe_friendship(int value)
{
    switch ((enum friendship)value) {
    VALUE(FRIENDSHIP_NONE, "neither has asked");
    VALUE(FRIENDSHIP_OFFERED, "the asker has, and awaits the other");
    VALUE(FRIENDSHIP_ASKED, "the other has; `/friend` agrees and `/unfriend` declines");
    VALUE(FRIENDSHIP_MUTUAL, "they are friends");
    }
    return no_value;
}

static struct value_spec describe_party_role(int value)
{
    switch ((enum party_role)value) {
    VALUE(PARTY_OUTSIDER, "not in it");
    VALUE(PARTY_MEMBER, "follows its leader");
    VALUE(PARTY_LEADER, "leads it");
    }
    return no_value;
}

static struct value_spec describe_prompt_kind(int value)
{
    switch ((enum prompt_kind)value) {
    VALUE(PROMPT_VOTE, "whether to put someone out of the room");
    VALUE(PROMPT_INVITATION, "to a room or a party");
    VALUE(PROMPT_FRIEND, "someone asks to be friends");
    VALUE(PROMPT_CALL, "a scheduled match that the player is listed for is near");
    VALUE(PROMPT_IDLE, "the player seems idle; it has no answers, since any key will do");
    case PROMPT_KIND_COUNT:
        break;
    }
    return no_value;
}

static struct value_spec describe_point_state(int value)
{
    switch ((enum point_state)value) {
    VALUE(POINT_EMPTY, "whoever chooses it founds a crew");
    VALUE(POINT_LOCKED, "its founder is choosing a vehicle");
    VALUE(POINT_UNLOCKED, "it has a free seat");
    VALUE(POINT_FULL, "every seat is taken");
    case POINT_STATE_COUNT:
        break;
    }
    return no_value;
}

static struct value_spec describe_presence(int value)
{
    switch ((enum presence)value) {
    VALUE(PRESENCE_PLAYING, "in this round");
    VALUE(PRESENCE_WAITING, "for the next round");
    VALUE(PRESENCE_DROPPED, "their link is lost, and their seat is held");
    VALUE(PRESENCE_LEFT, "gone");
    }
    return no_value;
}

static struct value_spec describe_mode(int value)
{
    if (value < 0 || value >= MODE_COUNT) {
        return no_value;
    }
    return (struct value_spec){mode_get(value)->constant, mode_get(value)->doc};
}

static struct value_spec describe_theatre(int value)
{
    switch ((enum theatre)value) {
    VALUE(THEATRE_SEA, "among generated islands");
    VALUE(THEATRE_LAND, "on a map from the assets, with limited sight");
    case THEATRE_COUNT:
        break;
    }
    return no_value;
}

static struct value_spec describe_island_cover(int value)
{
    switch ((enum island_cover)value) {
    VALUE(COVER_NORMAL, "as `game.ini` says");
    VALUE(COVER_NONE, "open water");
    VALUE(COVER_SPARSE, "50% of normal");
    VALUE(COVER_DENSE, "140% of normal");
    }
    return no_value;
}

static struct value_spec describe_cause(int value)
{
    switch ((enum cause)value) {
    VALUE(CAUSE_WEAPON, "hit");
    VALUE(CAUSE_AGROUND, "ran aground");
    VALUE(CAUSE_COLLISION, "met another hull");
    VALUE(CAUSE_VOLCANO, "caught by an eruption");
    }
    return no_value;
}

static struct value_spec describe_phase(int value)
{
    switch ((enum phase)value) {
    VALUE(PHASE_FREEZE, "the countdown before a round");
    VALUE(PHASE_PLAY, "the round");
    VALUE(PHASE_AFTERMATH, "a decided Standard round plays on");
    VALUE(PHASE_OVER, "the last round has ended");
    }
    return no_value;
}

static struct value_spec describe_vehicle_state(int value)
{
    switch ((enum vehicle_state)value) {
    VALUE(VEHICLE_ABSENT, "it has no crew, or is a wreck out of sight");
    VALUE(VEHICLE_ALIVE, "in play");
    VALUE(VEHICLE_WRECKED, "destroyed");
    VALUE(VEHICLE_HIDDEN,
          "alive and out of sight: only `preset`, `side`, `frags` and its crew are told");
    }
    return no_value;
}

static struct value_spec describe_order_kind(int value)
{
    switch ((enum order_kind)value) {
    VALUE(ORDER_SPEED, "reach this speed, in steps a tick; negative is astern");
    VALUE(ORDER_THROTTLE, "1 or -1: full ahead or full astern; 0: hold the present speed");
    VALUE(ORDER_HEADING, "come to this angle");
    VALUE(ORDER_RUDDER, "1 or -1: keep turning right or left; 0: hold the present heading");
    VALUE(ORDER_SELECT, "this one of the seat's `mounts`, from 0");
    VALUE(ORDER_LOAD, "this one of the selected mount's `weapons`, from 0");
    VALUE(ORDER_FIRE, "the selected mount, if it is ready, turned by this angle within its `slack`");
    VALUE(ORDER_BEARING, "bring the seat's turret to this angle on the map");
    VALUE(ORDER_TRAVERSE, "as `ORDER_RUDDER`, for the turret");
    VALUE(ORDER_MARK, "this enemy vehicle, if the crew can see it");
    VALUE(ORDER_HOP, "to this seat, if it is empty");
    VALUE(ORDER_SWIVEL, "bring the turret to this angle from the hull, which it then follows");
    VALUE(ORDER_WAYPOINT, "from a seat that marks: name this place to the side");
    VALUE(ORDER_CALL, "the selected mount's called weapon onto this place");
    case ORDER_CALL_OFF:
    case ORDER_RELIEVE:
    case ORDER_CLIMB:
    case ORDER_LEAVE:
    case ORDER_BOARD:
    case ORDER_SWAP:
        break;
    }
    return no_value;
}

static struct value_spec describe_playlist(int value)
{
    switch ((enum playlist)value) {
    VALUE(PLAYLIST_NONE, "a room outside quick play");
    VALUE(PLAYLIST_HUNT, "Standard at sea, in a classic room");
    VALUE(PLAYLIST_BRAWL, "Deathmatch at sea");
    VALUE(PLAYLIST_TANKS, "Conquest on land");
    case PLAYLIST_COUNT:
        break;
    }
    return no_value;
}

static struct value_spec describe_war_effect(int value)
{
    switch ((enum war_effect)value) {
    VALUE(WAR_UNDECIDED, "none: it was cut short, or its winners were idle");
    VALUE(WAR_TOO_LATE, "none: its season ended first");
    VALUE(WAR_DRAWN, "none: neither side won");
    VALUE(WAR_SPENT, "none: the winners have gained all that they may against bots that day");
    VALUE(WAR_WEAKENED, "its attackers took some of its hold");
    VALUE(WAR_STRENGTHENED, "its owners added to its hold");
    VALUE(WAR_TAKEN, "it changed hands");
    VALUE(WAR_SEASON_ENDED, "it changed hands, which left the losers only their home");
    case WAR_EFFECT_COUNT:
        break;
    }
    return no_value;
}

static struct value_spec describe_award_kind(int value)
{
    switch ((enum award_kind)value) {
    VALUE(AWARD_FRAGS, "the most frags");
    VALUE(AWARD_DAMAGE, "the most hit points taken from enemies");
    VALUE(AWARD_AIM, "the highest percent of shots that hit");
    VALUE(AWARD_ZONES, "the most zones taken");
    case AWARD_KIND_COUNT:
        break;
    }
    return no_value;
}
/* clang-format on */

static struct value_spec describe_room_preset(int value)
{
    return value < ROOM_PRESET_COUNT ? (struct value_spec){room_preset_name(value), ""} : no_value;
}

static struct value_spec describe_tuning(int value)
{
    return value < TUNINGS ? (struct value_spec){room_tuning_name(value), ""} : no_value;
}

static struct value_spec describe_skill(int value)
{
    return value < BOT_SKILLS ? (struct value_spec){room_skill_name(value), ""} : no_value;
}

static struct value_spec describe_refusal(int value)
{
    return value < REFUSAL_COUNT ? (struct value_spec){refusal_name(value), refusal_text(value)}
                                 : no_value;
}

const struct enum_spec wire_spec_enums[] = {
    {"protocol_revision", describe_protocol_revision},
    {"login_purpose", describe_login_purpose},
    {"client_kind", describe_client_kind},
    {"chat_channel", describe_chat_channel},
    {"whereabouts", describe_whereabouts},
    {"friendship", describe_friendship},
    {"party_role", describe_party_role},
    {"prompt_kind", describe_prompt_kind},
    {"point_state", describe_point_state},
    {"presence", describe_presence},
    {"mode", describe_mode},
    {"theatre", describe_theatre},
    {"island_cover", describe_island_cover},
    {"cause", describe_cause},
    {"phase", describe_phase},
    {"vehicle_state", describe_vehicle_state},
    {"order_kind", describe_order_kind},
    {"skill", describe_skill},
    {"room_preset", describe_room_preset},
    {"tuning", describe_tuning},
    {"playlist", describe_playlist},
    {"award_kind", describe_award_kind},
    {"war_effect", describe_war_effect},
    {"refusal", describe_refusal},
};
const int wire_spec_enum_count = COUNT_OF(wire_spec_enums);

#define NAMED(constant) #constant, constant
const struct constant_spec wire_spec_constants[] = {
    {NAMED(PROTOCOL_VERSION), "in `LOGIN` and `WELCOME`"},
    {NAMED(SIM_VERSION), "in `MATCH_BEGIN`"},
    {NAMED(DEFAULT_SHARD_PORT), "UDP"},
    {NAMED(MAX_DATAGRAM), "bytes in a datagram"},
    {NAMED(MAX_PAYLOAD), "bytes in an input or a snapshot"},
    {NAMED(MAX_MESSAGE), "bytes in a message, with its number"},
    {NAMED(CHANNEL_MAX_INCOMING), "unread bytes of the stream that a shard holds"},
    {NAMED(CHANNEL_BACKLOG), "unacknowledged bytes that a shard holds for a client"},
    {NAMED(SHARD_SILENCE_LIMIT_MS), "ms of silence after which a shard drops a connection"},
    {NAMED(TICKS_PER_S), "ticks in a second"},
    {NAMED(UNIT), "steps in a unit, which assets measure lengths in"},
    {NAMED(DEGREE), "an angle of one degree"},
    {NAMED(TILE_SIZE), "steps along a tile of a land map"},
    {NAMED(MAX_PLAYERS), "player indexes in a match"},
    {NAMED(MAX_VEHICLES), "vehicles in a match"},
    {NAMED(MAX_SEATS), "seats in a vehicle"},
    {NAMED(MAX_MOUNTS), "mounts on a vehicle"},
    {NAMED(WEAPONS_PER_MOUNT), "weapons that a mount can choose from"},
    {NAMED(SHOTS_PER_VEHICLE), "shots in a snapshot, for each of its vehicles"},
    {NAMED(NOBODY), "in place of a player index or a vehicle"},
    {NAMED(MAX_INPUT_ORDERS), "orders in an input; one with more is ignored"},
    {NAMED(MAX_EARLY_TICKS), "ticks by which an order may be ahead of the match"},
    {NAMED(BASELINE_SLOTS), "snapshots that a client keeps"},
    {NAMED(MAX_CARRY_TICKS), "ticks by which a baseline may be older than its snapshot"},
};
const int wire_spec_constant_count = COUNT_OF(wire_spec_constants);
