/* A room's match, from the main loop's side: starting it, reading its mail, and seeing it stop. */
#include <sodium.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/history/rounds.h"
#include "shardd/rooms/room.h"
#include "shardd/social/talk.h"
#include "shardd/rooms/watch.h"

/* Quick play leaves this long to read the results before it starts again. */
enum {
    RESULTS_PAUSE_S = 12,
    /* Nothing that can wait takes them off the screen sooner than this. */
    RESULTS_SHOWN_MS = 6000
};

static struct entrant entrant_for(const struct room *room, const struct member *member)
{
    const struct player *player = room_find_player(room, member->id);
    struct entrant entrant = {.id = member->id,
                              .account = player != NULL ? player->account : 0,
                              .skill = member->skill,
                              .point = member->point,
                              .seat = member->seat};
    entrant.preset = member->point != NO_POINT ? room->lobby.crews[member->point].preset : 0;
    TEXT_COPY(entrant.name, member->name);
    return entrant;
}

static void send_out_unseated(struct shard *shard, struct room *room)
{
    struct player *next;
    for (struct player *player = LIST_FIRST(&room->players); player != NULL; player = next) {
        next = LIST_NEXT(player, room_link);
        if (lobby_find(&room->lobby, player->id)->point == NO_POINT) {
            room_send_out(shard, player, REFUSAL_NO_SEAT);
        }
    }
}

struct match_setup room_match_setup(struct shard *shard, struct room *room)
{
    return (struct match_setup){
        .rules = room->lobby.rules,
        .assets = &room->catalog->files,
        .settings = room->lobby.settings,
        .open = room->lobby.owner == NO_OWNER,
        .map_seed = room->map_seed,
        .outbox = &shard->mail,
        .meters = &shard->counters.matches,
        .room = room,
    };
}

static struct match *make_match(struct shard *shard, struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    struct match_setup setup = room_match_setup(shard, room);
    setup.assets = shard->settings.record_replays ? setup.assets : NULL;
    setup.max_rewind_ms = shard->settings.max_rewind_ms;
    setup.started_s = shard_wall_s(shard);
    randombytes_buf(setup.id, sizeof setup.id);
    randombytes_buf(&setup.secret_seed, sizeof setup.secret_seed);

    struct entrant entrants[MAX_ROOM_MEMBERS];
    for (int i = 0; i < lobby->member_count; i++) {
        entrants[i] = entrant_for(room, &lobby->members[i]);
    }
    return match_new(&setup, entrants, lobby->member_count);
}

static void wait_for_next_start(struct shard *shard, struct room *room)
{
    bool restarts = room->lobby.owner == NO_OWNER && !room->closed;
    room->lobby.starts_ms =
        restarts
            ? shard->now_ms + (int64_t)MAX(shard->settings.quick_wait, RESULTS_PAUSE_S) * MS_PER_S
            : NEVER_MS;
    room_note_change(shard, room, REFUSAL_NONE);
}

void room_start_match(struct shard *shard, struct room *room)
{
    if (shard->stage != SHARD_OPEN) {
        room->lobby.starts_ms = NEVER_MS;
        return;
    }
    if (room->catalog != shard->catalog) {
        room_renew_assets(shard, room);
        return;
    }

    /* Quick play has no owner to choose its rules, so it follows the settings. */
    if (room->lobby.owner == NO_OWNER) {
        struct room_settings defaults = room_default_settings(shard);
        defaults.size = room->lobby.settings.size;
        room->lobby.settings = defaults;
    }
    send_out_unseated(shard, room);

    struct player *player;
    struct match *match = make_match(shard, room);
    room->runner =
        records_have_room(shard) ? shard->host->run_match(shard->host, match, room->id) : NULL;
    if (room->runner == NULL) {
        static struct log_limit failures;
        log_limited(&failures, LOG_LEVEL_WARNING,
                    "can't start a match in %s: no thread or file descriptor to spare, or too many "
                    "unsaved rounds",
                    room->name);
        match_free(match);
        LIST_FOREACH (player, &room->players, room_link) {
            session_refuse(shard, player->session, REFUSAL_CANT_START);
        }
        wait_for_next_start(shard, room);
        return;
    }

    room->match = match;
    room->recording = (struct recording){0};
    shard->match_count++;
    shard->counters.matches_started++;
    lobby_begin_match(&room->lobby);
    room_note_change(shard, room, REFUSAL_NONE);
    log_info("match started in %s", room->name);
    watch_follow_match(shard, room);

    LIST_FOREACH (player, &room->players, room_link) {
        if (player->session == NULL) {
            match_post(match, &(struct mail){.kind = MAIL_DROPPED, .member = player->id}, NULL, 0);
        }
        session_settle(shard, player->session);
    }
}

void room_enter_match(struct room *room, const struct player *player)
{
    if (room_live_match(room) != NULL) {
        struct entrant entrant = entrant_for(room, lobby_find(&room->lobby, player->id));
        match_post(room->match, &(struct mail){.kind = MAIL_ENTER}, &entrant, sizeof entrant);
    }
}

void room_end_match(struct room *room)
{
    if (room_live_match(room) != NULL) {
        match_post(room->match, &(struct mail){.kind = MAIL_END}, NULL, 0);
    }
}

static void wind_down(struct shard *shard, struct room *room)
{
    lobby_end_match(&room->lobby);
    talk_forget_private(room);
    room->results_until_ms = shard->now_ms + RESULTS_SHOWN_MS;
    room->map_seed = randombytes_random();
    wait_for_next_start(shard, room);
    log_info("match ended in %s", room->name);
    watch_follow_match(shard, room);

    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        session_settle(shard, player->session);
    }
    match_post(room->match, &(struct mail){.kind = MAIL_STOP}, NULL, 0);
}

static void bury(struct shard *shard, struct room *room)
{
    if (room->runner != NULL) {
        shard->host->join_match(shard->host, room->runner);
    }
    match_free(room->match);
    room->match = NULL;
    shard->match_count--;
    room_note_change(shard, room, REFUSAL_NONE);
}

void room_take_mail(struct shard *shard, struct mail *mail)
{
    switch (mail->kind) {
    case MAIL_ROUND:
        records_save_round(shard, mail->result);
        break;
    case MAIL_JOURNAL:
        replays_take_journal(shard, match_room(mail->match), mail);
        break;
    case MAIL_OVER:
        wind_down(shard, match_room(mail->match));
        break;
    case MAIL_STOPPED:
        bury(shard, match_room(mail->match));
        break;
    default:
        session_take_mail(shard, mail);
        break;
    }
}
