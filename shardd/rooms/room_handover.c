#include "shardd/rooms/room_handover.h"

#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "room/match/match_handover.h"
#include "room/settings/room_settings.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/room_match.h"
#include "shardd/rooms/spectators.h"

struct handed_room {
    struct room *room;
    int catalog;
    int kind; /* plus 1; the first release doesn't say */
};

/* The first release has the password itself. It gets one that nobody knows in place of a hash, so
 * that a room which it is handed stays shut. */
static void visit_plain_password(struct codec *codec, struct room *room)
{
    char plain[PASSWORD_SIZE] = "";
    if (password_is_set(&room->password)) {
        sodium_bin2hex(plain, sizeof plain, room->password.salt, PASSWORD_SALT_SIZE / 2);
    }
    CODEC_TEXT(codec, plain);
    if (codec_is_reading(codec)) {
        room->password = password_hash_of(plain);
    }
}

static void visit_recovery(struct codec *codec, void *record)
{
    struct recovery *recovery = record;
    codec_record(codec, (void *)&recovery->standing, standing_visit);
    CODEC_RANGE(codec, recovery->goes_on_ms, 0, INT64_MAX / 2);
    CODEC_RANGE(codec, recovery->probation.restorations, 0, INT16_MAX);
    CODEC_RANGE(codec, recovery->probation.faults, 0, INT16_MAX);
    CODEC_RANGE(codec, recovery->probation.restored_ms, 0, INT64_MAX / 2);
}

static void visit_stake(struct codec *codec, void *record)
{
    struct stake *stake = record;
    CODEC_TEXT(codec, stake->campaign);
    CODEC_RANGE(codec, stake->season, 0, INT32_MAX);
    CODEC_RANGE(codec, stake->region, 0, MAX_REGIONS - 1);
    CODEC_RANGE(codec, stake->defender, 0, TEAM_SIDES - 1);
}

static void visit_room(struct codec *codec, void *record)
{
    struct handed_room *handed = record;
    struct room *room = handed->room;
    CODEC_RANGE(codec, handed->catalog, 1, MAX_HANDED_CATALOGS);
    CODEC_RANGE(codec, room->id, 1, INT32_MAX);
    CODEC_TEXT(codec, room->name);
    CODEC_TEXT(codec, room->folded);
    visit_plain_password(codec, room);
    CODEC_ANY(codec, room->map_seed);
    CODEC_ANY(codec, room->results_until_ms);
    CODEC_RANGE(codec, room->recording.size, 0, MAX_REPLAY_SIZE);
    CODEC_ANY(codec, room->recording.has_stopped);

    struct lobby *lobby = &room->lobby;
    codec_record(codec, &lobby->settings, message_visit_room_settings);
    CODEC_ANY(codec, lobby->owner);
    CODEC_ANY(codec, lobby->starts_ms);
    int64_t points = codec_between(codec, MAX_VEHICLES, 0, MAX_VEHICLES);
    for (int point = 0; point < points; point++) {
        CODEC_RANGE(codec, lobby->crews[point].preset, 0, MAX_PRESETS - 1);
        CODEC_ANY(codec, lobby->crews[point].confirmed);
    }
    CODEC_RANGE(codec, lobby->playlist, PLAYLIST_NONE, PLAYLIST_COUNT - 1);
    CODEC_ANY(codec, lobby->is_paused);
    codec_record(codec, &room->door, door_visit);

    struct password_hash hash =
        codec_is_reading(codec) ? (struct password_hash){0} : room->password;
    codec_record(codec, &hash, password_visit);
    room->password = password_is_set(&hash) ? hash : room->password;
    codec_record(codec, &room->recovery, visit_recovery);
    CODEC_RANGE(codec, handed->kind, 0, ROOM_KINDS);
    codec_record(codec, &room->stake, visit_stake);
    CODEC_ANY(codec, room->has_called_for_opponents);
}

static void visit_member(struct codec *codec, void *record)
{
    struct member *member = record;
    CODEC_RANGE(codec, member->id, 1, INT32_MAX);
    CODEC_TEXT(codec, member->name);
    CODEC_ANY(codec, member->bot);
    CODEC_RANGE(codec, member->skill, 0, BOT_SKILLS - 1);
    CODEC_ANY(codec, member->ready);
    CODEC_RANGE(codec, member->point, NO_POINT, MAX_VEHICLES - 1);
    CODEC_RANGE(codec, member->seat, 0, MAX_SEATS - 1);
    CODEC_RANGE(codec, member->preference.faction, NO_FACTION, MAX_FACTIONS - 1);
    CODEC_RANGE(codec, member->preference.preset, -1, MAX_PRESETS - 1);
    CODEC_ANY(codec, member->asks);
    CODEC_ANY(codec, member->ask_lapses_ms);
    CODEC_RANGE(codec, member->party.id, 0, INT32_MAX);
    CODEC_ANY(codec, member->party.shares_vehicle);
    CODEC_ANY(codec, member->pledge.is_made);
    CODEC_RANGE(codec, member->pledge.side, 0, TEAM_SIDES - 1);
    CODEC_ANY(codec, member->program);
}

bool room_handover_save(struct room *room, int catalog, struct buffer *state)
{
    struct handed_room handed = {room, catalog, (int)(room->lobby.policy - room_policies) + 1};
    bool saved = record_append_fields(state, HANDOVER_ROOM, &handed, visit_room);
    for (int i = 0; saved && i < room->lobby.member_count; i++) {
        saved = record_append_fields(state, HANDOVER_MEMBER, &room->lobby.members[i], visit_member);
    }
    return saved;
}

bool room_handover_save_match(struct room *room, struct buffer *state)
{
    return room->match == NULL ||
           record_append_fields(state, HANDOVER_MATCH,
                                &(struct match_handover){.match = room->match},
                                match_handover_visit);
}

struct room *room_handover_load(struct rooms *rooms, const struct record *record,
                                const struct catalog *const *catalogs)
{
    struct room *room = memory_new(1, sizeof *room);
    struct handed_room handed = {room};
    room->catalog =
        record_read_fields(record, &handed, visit_room) ? catalogs[handed.catalog] : NULL;
    if (room->catalog == NULL ||
        (stake_is_set(&room->stake) &&
         !campaign_has_region(&room->catalog->campaign, room->stake.region)) ||
        lobby_check_settings(&room->catalog->rules, &room->lobby.settings) != REFUSAL_NONE ||
        index_find(&rooms->by_name, room->folded, strlen(room->folded)) != NULL) {
        door_destroy(&room->door);
        free(room->recovery.standing);
        free(room);
        return NULL;
    }

    room->lobby.rules = &room->catalog->rules;
    room->lobby.members = memory_new(1, sizeof *room->lobby.members);
    int first_release_kind = room->lobby.owner == NO_OWNER ? ROOM_QUICK : ROOM_OWNED;
    int kind = handed.kind != 0 ? handed.kind - 1 : first_release_kind;
    room->lobby.policy = &room_policies[kind];
    if (kind == ROOM_QUICK && !playlist_is_offered(room->lobby.playlist, room->lobby.rules)) {
        room->lobby.playlist =
            PLAYLIST_HUNT; /* the first release's only one, which it doesn't name */
    }
    rooms_add(rooms, room);
    rooms_note_change(rooms, room, REFUSAL_NONE);
    return room;
}

bool room_handover_load_member(struct room *room, const struct record *record)
{
    struct member member = {0};
    struct lobby *lobby = &room->lobby;
    if (lobby->member_count == MAX_ROOM_MEMBERS ||
        !record_read_fields(record, &member, visit_member)) {
        return false;
    }

    lobby->members =
        memory_resize(lobby->members, (size_t)(lobby->member_count + 1) * sizeof member);
    lobby->members[lobby->member_count++] = member;
    return true;
}

bool room_handover_load_match(struct rooms *rooms, struct room *room, const struct record *record,
                              bool *has_new_simulation)
{
    if (room->match != NULL) {
        return false;
    }

    struct match_handover handed = {.setup = room_match_setup(rooms, room)};
    bool loaded = record_read_fields(record, &handed, match_handover_visit);
    room->match = handed.match;
    room->lobby.running = true;
    rooms->match_count++;
    if (handed.has_new_simulation) {
        *has_new_simulation = true;
    }
    return loaded;
}

bool room_handover_restore_player(struct rooms *rooms, struct room *room, struct player *player,
                                  bool is_watching)
{
    if (is_watching) {
        spectators_add(rooms, room, player);
        return true;
    }

    bool is_member = lobby_find(&room->lobby, player->id) != NULL &&
                     (room->match == NULL || match_handover_has_member(room->match, player->id));
    if (is_member) {
        members_link(rooms, room, player);
    }
    return is_member;
}

void room_handover_abandon(struct rooms *rooms)
{
    while (!TAILQ_EMPTY(&rooms->all)) {
        struct room *room = TAILQ_FIRST(&rooms->all);
        if (room->match != NULL) {
            match_free(room->match);
        }
        rooms_free(rooms, room);
    }
    rooms->match_count = 0;
}
