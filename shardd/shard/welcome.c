#include "shardd/shard/welcome.h"

#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "shardd/people/people.h"
#include "shardd/players/player_account.h"
#include "shardd/rooms/front.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/room_view.h"
#include "shardd/rooms/spectators.h"
#include "shardd/sessions/session_send.h"

bool welcome_is_open_to(const struct shard *shard, const struct player *online)
{
    enum shard_stage stage = shard->context.stage;
    bool is_playing = online != NULL && online->location == LOCATION_ROOM &&
                      room_live_match(online->room) != NULL;
    return stage == SHARD_OPEN || (stage == SHARD_DRAINING && is_playing);
}

static void send_welcome(const struct shard *shard, struct session *session,
                         struct welcome *welcome)
{
    struct asset_set files = session_assets(session);
    welcome->protocol_version = PROTOCOL_VERSION;
    welcome->revision = session->revision;
    shard_screen_describe(&shard->rooms, &welcome->shard);

    welcome->assets_count = files.count;
    for (int i = 0; i < files.count; i++) {
        memcpy(welcome->assets[i].bytes, files.assets[i].hash, ASSET_HASH_SIZE);
    }
    session_tell(session, MESSAGE_WELCOME, welcome);
}

void welcome_query(struct shard *shard, struct session *session)
{
    session->stage = SESSION_QUERYING;
    send_welcome(shard, session, &(struct welcome){0});
}

static void attach(struct shard *shard, struct player *player, struct session *session,
                   const struct admission *admission)
{
    const struct account *account = admission->account;
    session->stage = SESSION_PLAYING;
    session->player = player;
    player->session = session;
    player->away = false;
    player->record = account->record;
    player->credential = session->credential;
    player->address = session->address;
    player->sent.settings = shard->context.settings_version;
    player->sent.war = 0;
    player->has_just_moved = admission->asks_again;

    struct social_circle old = player->company.circle;
    player->company.circle = *admission->circle;
    *admission->circle = old;
    player->company.moves_to[0] = '\0';
    shard->players.version++;
    idle_note_stir(player);

    bool holds_key = account->claimed && account->proved;
    player->rights =
        (struct rights){account->claimed, holds_key, holds_key ? account->role : ROLE_PLAYER};
    if (holds_key) {
        sanctions_follow_key(&shard->players.sanctions, player->folded, player->credential.key);
    }
}

static void note_login(struct shard *shard, const struct player *player, bool is_first)
{
    char address[ADDRESS_TEXT_SIZE];
    address_format(&player->address, address);
    log_info("%s %s from %s", player->name, is_first ? "registered" : "logged in", address);
    shard->context.counters.logins++;
    player_account_note_address(shard->store, &shard->players, player);
    if (!is_first) {
        player_account_mark_seen(shard->store, &shard->context, player);
        report_desk_greet(&shard->order.reports, player);
    }
}

static void explain_crash(struct shard *shard, const struct player *player)
{
    const struct match_standing *standing = player->room->recovery.standing;
    if (standing == NULL) {
        talk_tell(&shard->talk, player, "The shard had to restart, and has kept your room.");
    } else if (player->room->recovery.goes_on_ms != 0) {
        talk_tell(&shard->talk, player,
                  "The shard had to restart. Round %d begins again once the others are back.",
                  standing->round);
    } else {
        talk_tell(&shard->talk, player, "The shard had to restart, and has kept your seat.");
    }
}

void welcome_player(struct shard *shard, struct session *session, const struct admission *admission)
{
    const struct account *account = admission->account;
    struct player *player = players_find(&shard->players, admission->name->folded);
    bool is_new = player == NULL && !admission->has_ticket;
    if (player == NULL) {
        player = players_admit(&shard->players, admission->name, account);
    }
    player_dismiss(player, REFUSAL_REPLACED);
    spectators_remove(&shard->rooms, player);

    /* A seat may be held for someone who comes back with an older client. */
    bool must_leave =
        player->location == LOCATION_ROOM && !session_knows(session, &player->room->lobby.settings);
    if (must_leave) {
        members_send_out(&shard->rooms, player, REFUSAL_NEEDS_UPDATE);
    }

    attach(shard, player, session, admission);
    note_login(shard, player, account->registered_now);
    attendance_note_login(&shard->attendance, player, admission->has_ticket);

    struct welcome welcome = {.player_id = player->id,
                              .record = account->record,
                              .registered_now = account->registered_now,
                              .claimed = account->claimed,
                              .resumes = player->location == LOCATION_ROOM,
                              .options = account->options};
    TEXT_COPY(welcome.guest_code, account->guest_code);
    send_welcome(shard, session, &welcome);

    if (player->location == LOCATION_ROOM) {
        /* Its checkpoint has what they must show to get the seat back, which may have changed. */
        rooms_note_change(&shard->rooms, player->room, REFUSAL_NONE);
        front_show(&shard->rooms, player);
        room_view_show(player, shard->context.now_ms);
        if (player->is_restored) {
            explain_crash(shard, player);
        }
    } else {
        players_send_to_shard_screen(&shard->players, player);
    }
    if (must_leave) {
        room_view_close(&shard->players, player, REFUSAL_NEEDS_UPDATE);
    }
    player->is_restored = false;
    people_note_arrival(&shard->people, player, is_new);
    if (is_new && !account->registered_now) {
        bulletins_greet(&shard->bulletins, player, account->last_seen_s);
    }
}
