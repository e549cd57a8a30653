#include "shardd/rooms/room_match.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/fault.h"
#include "base/log.h"
#include "room/lobby/seating.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/rooms/battles.h"
#include "shardd/rooms/match_admission.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/room_chat.h"
#include "shardd/rooms/room_events.h"
#include "shardd/rooms/spectators.h"
#include "shardd/sessions/session_send.h"
#include "shardd/war/enlistment.h"

enum {
    /* A room that starts by itself leaves this long to read the results. */
    RESULTS_PAUSE_S = 9,
    /* Nothing that can wait takes them off the screen sooner than this. */
    RESULTS_SHOWN_MS = 6000
};

static void send_out_unseated(struct rooms *rooms, struct room *room)
{
    struct player *next;
    for (struct player *player = LIST_FIRST(&room->players); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        if (lobby_find(&room->lobby, player->id)->point == NO_POINT) {
            members_send_out(rooms, player, REFUSAL_NO_SEAT);
        }
    }
}

static struct garrison garrison_for(const struct room *room)
{
    const struct campaign *campaign = &room->catalog->campaign;
    struct garrison garrison = {stake_is_set(&room->stake), .allies = campaign->allies};
    for (int side = 0; side < TEAM_SIDES && garrison.is_posted; side++) {
        garrison.skills[side] = campaign_garrison(campaign, side, room->stake.region);
    }
    return garrison;
}

struct match_setup room_match_setup(struct rooms *rooms, struct room *room)
{
    return (struct match_setup){
        .rules = room->lobby.rules,
        .assets = &room->catalog->files,
        .settings = room->lobby.settings,
        .open = room->lobby.policy->has_fillers,
        .garrison = garrison_for(room),
        .map_seed = room->map_seed,
        .outbox = &rooms->mail,
        .meters = &rooms->context->counters.matches,
        .room = room,
    };
}

/* With the match's id and its start, as the room's standing has them. */
static struct match *make_match(struct rooms *rooms, struct room *room,
                                const struct resumption *resumption)
{
    const struct lobby *lobby = &room->lobby;
    const struct match_standing *standing = room->recovery.standing;
    struct match_setup setup = room_match_setup(rooms, room);
    bool records = rooms->context->settings.record_replays && !room->recording.has_stopped;
    setup.assets = records ? setup.assets : NULL;
    setup.max_rewind_ms = rooms->context->settings.max_rewind_ms;
    setup.started_s = standing->started_s;
    setup.map_seed = standing->map_seed;
    memcpy(setup.id, standing->match_id, sizeof setup.id);
    randombytes_buf(&setup.secret_seed, sizeof setup.secret_seed);

    struct entrant entrants[MAX_ROOM_MEMBERS];
    for (int i = 0; i < lobby->member_count; i++) {
        entrants[i] = room_entrant(room, &lobby->members[i]);
    }
    if (resumption == NULL) {
        return match_new(&setup, entrants, lobby->member_count);
    }

    int64_t age_s = context_wall_s(rooms->context) - setup.started_s;
    setup.lost_s = CLAMP(age_s - resumption->tick / TICKS_PER_S, 0, INT32_MAX);
    return match_resume(&setup, entrants, lobby->member_count, resumption);
}

/* False, with no standing left, if there is no thread for it. */
static bool launch(struct rooms *rooms, struct room *room, const struct resumption *resumption)
{
    fault_set_suspect(room->id);
    struct match *match = make_match(rooms, room, resumption);
    fault_set_suspect(0);

    room->runner = rooms->context->host->run_match(rooms->context->host, match, room->id);
    if (room->runner == NULL) {
        match_free(match);
        room_set_standing(room, NULL);
        return false;
    }

    room->match = match;
    rooms->match_count++;
    lobby_begin_match(&room->lobby);
    rooms_note_change(rooms, room, REFUSAL_NONE);
    spectators_follow_match(rooms, room);

    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        struct entrant entrant = room_entrant(room, lobby_find(&room->lobby, player->id));
        if (entrant.point == NO_POINT) {
            match_post(match, &(struct mail){.kind = MAIL_ENTER}, &entrant, sizeof entrant);
        }
        if (player->session == NULL) {
            room_post(room, (struct mail){.kind = MAIL_DROPPED, .member = player->id});
        }
        room_assign_connection(player);
    }
    return true;
}

static bool launch_new(struct rooms *rooms, struct room *room)
{
    struct match_standing first = {
        .started_s = context_wall_s(rooms->context), .round = 1, .map_seed = room->map_seed};
    randombytes_buf(first.match_id, sizeof first.match_id);
    room_set_standing(room, &first);
    room->recording = (struct recording){0};
    return launch(rooms, room, NULL);
}

bool room_match_resume(struct rooms *rooms, struct room *room, const struct resumption *resumption)
{
    room->lobby.is_paused = launch(rooms, room, resumption);
    return room->lobby.is_paused;
}

/* Each match has the shard's defaults of that moment, and teams that are even by then. */
static void follow_playlist(const struct rooms *rooms, struct room *room, bool takes_next_map)
{
    struct lobby *lobby = &room->lobby;
    struct room_settings defaults = rooms_default_settings(rooms);
    struct room_settings settings =
        playlist_settings(lobby->playlist, lobby->rules, &defaults, lobby->settings.map);
    settings.size = lobby->settings.size;
    settings.map = takes_next_map ? settings.map : lobby->settings.map;
    if (lobby_check_settings(lobby->rules, &settings) == REFUSAL_NONE) {
        room_note_ratings(room);
        lobby_take_settings(lobby, &settings);
    }
}

static void wait_for_next_start(struct rooms *rooms, struct room *room)
{
    bool waits = !playlist_get(room->lobby.playlist)->starts_at_once;
    int64_t pause_s = MAX(waits ? rooms->context->settings.quick_wait : 0, RESULTS_PAUSE_S);
    bool restarts = room->lobby.policy->starts_by_itself && !room->closed;
    room->lobby.starts_ms = restarts ? rooms->context->now_ms + pause_s * MS_PER_S : NEVER_MS;
    rooms_note_change(rooms, room, REFUSAL_NONE);
}

/* So that one who stays in a battle's room for days still counts as active. */
static void note_fighters(struct rooms *rooms, const struct room *room)
{
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (war_goes_on_for(rooms->war, &room->stake)) {
            enlistment_note_battle(rooms->war, player,
                                   lobby_find(&room->lobby, player->id)->pledge.side);
        }
    }
}

static void refuse_start(struct rooms *rooms, struct room *room, enum refusal refusal)
{
    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        session_refuse(player->session, MESSAGE_UNKNOWN, refusal);
    }
    wait_for_next_start(rooms, room);
}

void room_match_start(struct rooms *rooms, struct room *room, bool has_capacity)
{
    if (rooms->context->stage != SHARD_OPEN) {
        room->lobby.starts_ms = NEVER_MS;
        return;
    }
    if (room->catalog != rooms->catalogs.newest) {
        asset_reload_renew_room(rooms, room);
        return;
    }

    battles_follow_front(rooms, room);
    if (room->closed) {
        return;
    }

    enum start_verdict verdict = match_admission_ask(rooms, room);
    if (verdict == START_REFUSED) {
        refuse_start(rooms, room, REFUSAL_BUSY_FOR_MATCHES);
    }
    if (verdict != START_NOW) {
        return;
    }

    if (room->lobby.playlist != PLAYLIST_NONE) {
        follow_playlist(rooms, room, false);
    }
    if (room->lobby.policy->is_standing) {
        seating_fill_crews(&room->lobby);
    }
    send_out_unseated(rooms, room);

    note_fighters(rooms, room);
    if (!has_capacity || !launch_new(rooms, room)) {
        static struct log_limit failures;
        log_limited(&failures, LOG_LEVEL_WARNING,
                    "can't start a match in %s: no thread or file descriptor to spare, or too many "
                    "unsaved rounds",
                    room->name);
        refuse_start(rooms, room, REFUSAL_CANT_START);
        return;
    }

    rooms->context->counters.matches_started++;
    room_events_add_start(rooms, room);
    log_info("match started in %s", room->name);
}

void room_match_finish(struct rooms *rooms, struct room *room)
{
    room_set_standing(room, NULL);
    room->recovery.goes_on_ms = 0;
    lobby_end_match(&room->lobby);
    if (room->lobby.playlist != PLAYLIST_NONE) {
        follow_playlist(rooms, room, true);
    }
    room_chat_forget_private(room);
    room->results_until_ms = rooms->context->now_ms + RESULTS_SHOWN_MS;
    room->map_seed = randombytes_random();
    wait_for_next_start(rooms, room);
    room_events_add_end(rooms, room);
    log_info("match ended in %s", room->name);
    spectators_follow_match(rooms, room);

    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        room_assign_connection(player);
    }
    match_post(room->match, &(struct mail){.kind = MAIL_STOP}, NULL, 0);
}

void room_match_note_seat(struct rooms *rooms, struct room *room, const struct mail *mail)
{
    const struct entrant *entrant = (const struct entrant *)mail->bytes;
    lobby_note_seat(&room->lobby, entrant->id, entrant->point, entrant->preset, mail->other);
    rooms_note_change(rooms, room, REFUSAL_NONE);
}

void room_match_free(struct rooms *rooms, struct room *room)
{
    if (room->runner != NULL) {
        rooms->context->host->join_match(rooms->context->host, room->runner);
    }
    match_free(room->match);
    room->match = NULL;
    rooms->match_count--;
    rooms_note_change(rooms, room, REFUSAL_NONE);
}
