#include "shardd/shard/departure.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/people/people.h"
#include "shardd/players/player_account.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/spectators.h"
#include "shardd/sessions/session_send.h"

void departure_remove(struct shard *shard, struct player *player)
{
    if (player->location == LOCATION_ROOM) {
        members_leave(&shard->rooms, player);
    }
    spectators_remove(&shard->rooms, player);
    people_note_departure(&shard->people, player);

    attendance_note_departure(&shard->attendance, player);
    player_account_mark_seen(shard->store, &shard->context, player);
    log_info("%s left", player->name);
    players_free(&shard->players, player);
}

void departure_expel_with(struct shard *shard, struct player *player, const struct goodbye *goodbye)
{
    player_dismiss_with(player, goodbye);
    departure_remove(shard, player);
}

void departure_expel(struct shard *shard, struct player *player, enum refusal refusal)
{
    player_dismiss(player, refusal);
    departure_remove(shard, player);
}

void departure_lose_link(struct shard *shard, struct player *player, int64_t heard_ms)
{
    struct context *context = &shard->context;
    const struct room *room = player_own_room(player);
    context->counters.links_lost++;
    attendance_note_silence(&shard->attendance, player, heard_ms);
    player->held_until_ms = heard_ms + (int64_t)context->settings.reconnect_grace * MS_PER_S;
    if (room == NULL || room_live_match(room) == NULL || player->held_until_ms <= context->now_ms) {
        departure_remove(shard, player);
        return;
    }

    log_info("%s lost their link; their seat is held", player->name);
    room_post(room, (struct mail){.kind = MAIL_DROPPED, .member = player->id});
}

static struct goodbye goodbye_for(const struct sanction *ban)
{
    struct goodbye goodbye = {.refusal = REFUSAL_BANNED};
    sanction_explain(ban, goodbye.text);
    return goodbye;
}

void departure_turn_away_banned(struct session *session, const struct sanction *ban)
{
    struct goodbye goodbye = goodbye_for(ban);
    session_dismiss_with(session, &goodbye);
}

void departure_enforce_bans(struct shard *shard)
{
    struct players *players = &shard->players;
    struct player *next;
    for (struct player *player = TAILQ_FIRST(&players->all); player != NULL; player = next) {
        struct suspect suspect = {player->folded, &player->credential, &player->address};
        const struct sanction *ban = sanctions_find(&players->sanctions, SANCTION_BAN, &suspect,
                                                    context_wall_s(&shard->context));
        next = TAILQ_NEXT(player, links.all);
        if (ban != NULL) {
            struct goodbye goodbye = goodbye_for(ban);
            departure_expel_with(shard, player, &goodbye);
        }
    }

    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions.all, links.all) {
        const struct sanction *ban = session->stage == SESSION_QUERYING
                                         ? players_find_sanction(players, session, SANCTION_BAN)
                                         : NULL;
        if (ban != NULL) {
            departure_turn_away_banned(session, ban);
        }
    }
}

void departure_note_name_gone(struct shard *shard, int64_t account, const struct goodbye *goodbye)
{
    char folded[NAME_KEY_SIZE] = "";
    struct player *player = players_find_account(&shard->players, account);
    if (player != NULL) {
        TEXT_COPY(folded, player->folded);
        departure_expel_with(shard, player, goodbye);
    }
    people_note_name_gone(&shard->people, account, folded);
    war_note_change(&shard->war);
    standing_note_name_gone(&shard->standing);
}

void departure_note_erased(struct shard *shard, int64_t account, const char *folded)
{
    struct goodbye goodbye = session_goodbye(REFUSAL_FORGOTTEN);
    departure_note_name_gone(shard, account, &goodbye);
    sanctions_forget_name(&shard->players.sanctions, folded);
}

void departure_note_renamed(struct shard *shard, int64_t account, const char *new_name)
{
    struct goodbye goodbye = {.refusal = REFUSAL_RENAMED};
    TEXT_FORMAT(goodbye.text, "An admin has changed your name. Log in as %s.", new_name);
    departure_note_name_gone(shard, account, &goodbye);
}

void departure_sweep(struct shard *shard)
{
    const struct context *context = &shard->context;
    struct player *next;
    for (struct player *player = TAILQ_FIRST(&shard->players.all); player != NULL; player = next) {
        next = TAILQ_NEXT(player, links.all);
        bool is_held = player->location == LOCATION_ROOM && context->now_ms < player->held_until_ms;
        if (player->session == NULL && !is_held) {
            departure_remove(shard, player);
        } else if (context->settings.claim_names && player->rights.is_claimed &&
                   !player->rights.holds_key) {
            departure_expel(shard, player, REFUSAL_NAME_CLAIMED);
        }
    }
}
