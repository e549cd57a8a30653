#include "shardd/recovery/room_restore.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/lobby/seating.h"
#include "shardd/common/handover_records.h"
#include "shardd/records/standings.h"
#include "shardd/recovery/checkpoint_rows.h"
#include "shardd/recovery/replay_repair.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/room_handover.h"
#include "shardd/rooms/room_match.h"

struct restoring {
    struct checkpoints *checkpoints;
    struct rooms *rooms;
    struct parties *parties;
    struct database *database;
    int64_t down_s;
    struct error why_not;
};

static void rejoin_party(struct restoring *restoring, struct player *player, struct party_tie tie,
                         bool leads)
{
    struct party *party;
    TAILQ_FOREACH (party, &restoring->parties->all, link) {
        if (party->id == tie.id) {
            break;
        }
    }
    party = party != NULL ? party : parties_open(restoring->parties, tie.id);
    if (party->count == MAX_PARTY) {
        return;
    }

    party->shares_vehicle = tie.shares_vehicle;
    party_add(party, player);
    if (leads) {
        struct party_member leader = party->members[party->count - 1];
        party->members[party->count - 1] = party->members[0];
        party->members[0] = leader;
    }

    /* Each is where they were, and follows only into the leader's next room. */
    const struct room *leaders_room = party->members[0].player->room;
    for (int i = 0; i < party->count && leaders_room != NULL; i++) {
        party->members[i].led_to = leaders_room->id;
    }
    party_tie_members(party);
}

/* Their name is read afresh, since an admin may have changed it or erased them. */
static void restore_seat(struct restoring *restoring, struct room *room,
                         const struct checkpoint_seat *seat)
{
    struct players *players = restoring->rooms->players;
    struct database *database = restoring->database;
    struct member *member = lobby_find(&room->lobby, seat->id);
    if (member == NULL || !checkpoint_rows_have_seat(database, room->id, seat->account) ||
        players_find_account(players, seat->account) != NULL) {
        return;
    }

    const struct context *context = players->context;
    struct player *player = memory_new(1, sizeof *player);
    player->id = seat->id;
    player->account = seat->account;
    player->credential = seat->credential;
    player->address = seat->address;
    player->choices = seat->choices;
    player->allegiance = allegiance_read(database, seat->account);
    player->rights =
        (struct rights){seat->holds_key, seat->holds_key,
                        seat->holds_key ? account_role(database, seat->account) : ROLE_PLAYER};
    player->is_restored = true;
    player->held_until_ms = context->now_ms + (int64_t)context->settings.reconnect_grace * MS_PER_S;
    standings_read_player(database, seat->account, &player->record);
    standings_read_folded(database, seat->account, player->folded);
    circle_read(database, seat->account, seat->holds_key, &player->company.circle);
    TEXT_COPY(player->name, player->record.name);
    TEXT_COPY(member->name, player->name);

    players->last_id = MAX(players->last_id, player->id);
    players_add(players, player);
    members_link(restoring->rooms, room, player);
    if (member->party.id != 0) {
        rejoin_party(restoring, player, member->party, seat->leads_party);
    }
}

static bool check_heading(struct restoring *restoring, struct record_reader *reader)
{
    struct checkpoint_heading own = checkpoint_heading_for(restoring->rooms->catalogs.newest);
    struct checkpoint_heading heading = {0};
    struct record record;
    if (!record_next(reader, &record) || record.type != CHECKPOINT_HEADING ||
        !record_read_fields(&record, &heading, checkpoint_visit_heading)) {
        return FAIL(&restoring->why_not, "it is damaged");
    }
    if (heading.sim_version != own.sim_version) {
        return FAIL(&restoring->why_not, "it was made with another version of the simulation");
    }
    return memcmp(heading.assets, own.assets, sizeof own.assets) == 0 ||
           FAIL(&restoring->why_not, "it was made with other assets");
}

/* With its members, and no players yet. The reader is left before its seats. */
static struct room *load_room(struct restoring *restoring, struct record_reader *reader)
{
    const struct catalog *catalogs[MAX_HANDED_CATALOGS + 1] = {
        [1] = restoring->rooms->catalogs.newest};
    struct record record;
    error_set(&restoring->why_not, "it is damaged");
    struct room *room = record_next(reader, &record) && record.type == HANDOVER_ROOM
                            ? room_handover_load(restoring->rooms, &record, catalogs)
                            : NULL;

    for (struct record_reader ahead = *reader;
         room != NULL && record_next(&ahead, &record) && record.type == HANDOVER_MEMBER;
         *reader = ahead) {
        if (!room_handover_load_member(room, &record)) {
            rooms_free(restoring->rooms, room);
            return NULL;
        }
    }
    return room;
}

/* Returns whether the room goes on without them. */
static bool drop_the_unclaimed(struct room *room)
{
    struct lobby *lobby = &room->lobby;
    for (int i = lobby->member_count - 1; i >= 0; i--) {
        struct member *member = &lobby->members[i];
        member->asks = 0;
        if (!member->bot && room_find_player(room, member->id) == NULL &&
            !lobby_leave(lobby, member->id)) {
            return false;
        }
    }
    return true;
}

/* Nothing that is written here is worth a room, and a failure would stop every later read. */
static void shrug_off_failure(struct database *database)
{
    static struct log_limit failures;
    if (database->failure != SQLITE_OK) {
        log_limited(&failures, LOG_LEVEL_WARNING, "while restoring rooms: %s",
                    database->error.text);
        database->failure = SQLITE_OK;
    }
}

static void resume_match(struct restoring *restoring, struct room *room)
{
    struct rooms *rooms = restoring->rooms;
    struct replay_end end = {0};
    bool records = rooms->context->settings.record_replays && !room->recording.has_stopped &&
                   replay_repair(restoring->database, room->recovery.standing, &end);
    room->recording = (struct recording){end.size, .has_stopped = !records};
    shrug_off_failure(restoring->database);

    seating_mend_crews(&room->lobby);
    struct resumption resumption = {room->recovery.standing, end.size > 0, end.tick};
    if (room_match_resume(rooms, room, &resumption)) {
        room->recovery.goes_on_ms = rooms->context->now_ms + RESUME_WAIT_MS;
    } else {
        log_warning("the match in %s ends here: no thread to spare", room->name);
    }
}

/* The times that it was stored with are of another clock. */
static void reopen(struct restoring *restoring, struct room *room)
{
    int64_t now_ms = restoring->rooms->context->now_ms;
    room->results_until_ms = 0;
    room->recovery.goes_on_ms = 0;
    room->lobby.is_paused = false;
    room->lobby.starts_ms = NEVER_MS;

    /* So that a member's leaving reseats nobody. */
    room->lobby.running = room->recovery.standing != NULL;
    if (!drop_the_unclaimed(room)) {
        members_close_room(restoring->rooms, room, REFUSAL_OWNER_LEFT);
        return;
    }

    if (room->recovery.standing != NULL) {
        resume_match(restoring, room);
    }
    if (room->match == NULL) {
        lobby_end_match(&room->lobby);
        room->lobby.starts_ms =
            room->lobby.policy->starts_by_itself ? now_ms + RESUME_WAIT_MS : NEVER_MS;
    }
}

static bool restore_records(struct restoring *restoring, const struct stored_checkpoint *stored,
                            const struct buffer *records)
{
    struct record_reader reader = {records->bytes, records->size};
    struct room *room = check_heading(restoring, &reader) ? load_room(restoring, &reader) : NULL;
    if (room == NULL) {
        return false;
    }

    struct rooms *rooms = restoring->rooms;
    rooms->last_id = MAX(rooms->last_id, room->id);
    room->recovery.probation =
        (struct probation){stored->restorations, stored->faults, rooms->context->now_ms};
    for (struct record record; record_next(&reader, &record);) {
        struct checkpoint_seat seat = {0};
        if (record.type == CHECKPOINT_SEAT &&
            record_read_fields(&record, &seat, checkpoint_visit_seat)) {
            restore_seat(restoring, room, &seat);
        }
    }

    reopen(restoring, room);
    return true;
}

static bool restore(struct restoring *restoring, const struct stored_checkpoint *stored)
{
    if (llabs(restoring->down_s) > CHECKPOINT_LASTS_S) {
        return FAIL(&restoring->why_not, "it is stale, as the shard was down for over %d minutes",
                    CHECKPOINT_LASTS_S / 60);
    }
    if (stored->faults > MOST_FAULTS || stored->restorations > MOST_RESTORATIONS) {
        return FAIL(&restoring->why_not, "the shard has crashed again since it was restored");
    }

    struct buffer records = {0};
    bool restored = (checkpoint_open(&stored->sealed, &restoring->checkpoints->key, &records) ||
                     FAIL(&restoring->why_not, "it is damaged, or another shard's")) &&
                    restore_records(restoring, stored, &records);
    buffer_release(&records);
    return restored;
}

void room_restore_all(struct checkpoints *checkpoints, struct parties *parties, struct crash crash)
{
    struct rooms *rooms = checkpoints->rooms;
    struct database *database = store_database(checkpoints->store);
    if (!rooms->context->settings.resume_matches || checkpoint_rows_are_none(database)) {
        return;
    }

    struct stored_checkpoints stored;
    checkpoint_rows_count_crash(database, crash.has_faulted, crash.suspect);
    shrug_off_failure(database);
    checkpoint_rows_read(database, &stored);
    struct restoring restoring = {checkpoints, rooms, parties, database,
                                  context_wall_s(rooms->context) - stored.vouched_s};

    /* One commit for all that the replays' repair writes. */
    sql_script(database, "BEGIN");
    for (int i = 0; i < stored.count; i++) {
        fault_set_suspect(stored.all[i].room);
        if (!restore(&restoring, &stored.all[i])) {
            log_warning("dropped the checkpoint of room %d: %s", stored.all[i].room,
                        restoring.why_not.text);
        }
        buffer_release(&stored.all[i].sealed);
        shrug_off_failure(database);
    }
    fault_set_suspect(0);
    free(stored.all);

    if (!sql_script(database, "COMMIT")) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
        shrug_off_failure(database);
    }
    if (rooms->count > 0) {
        log_info("restored %d rooms after a crash, with %d matches and %d seats", rooms->count,
                 rooms->match_count, rooms->players->count);
    }
}
