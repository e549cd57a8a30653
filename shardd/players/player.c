#include "shardd/players/player.h"

#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/cluster/lease.h"
#include "shardd/social/shard_screen.h"
#include "shardd/history/rounds.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/watch.h"

void player_enlist(struct shard *shard, struct player *player)
{
    index_add(&shard->players_by_name, &player->name_entry, player->folded, strlen(player->folded),
              player);
    index_add(&shard->players_by_account, &player->account_entry, &player->account,
              sizeof player->account, player);
    TAILQ_INSERT_HEAD(&shard->players, player, link);
    shard->player_count++;
    admission_count_player(shard, player, 1);
    hall_note_change(shard);
}

struct player *player_add(struct shard *shard, const struct name *name,
                          const struct account *account)
{
    struct player *player = memory_new(1, sizeof *player);
    shard->last_player_id = shard->last_player_id % (FIRST_BOT_ID - 1) + 1;
    player->id = shard->last_player_id;
    player->account = account->id;
    player->choices = account->choices;
    TEXT_COPY(player->name, account->record.name);
    memcpy(player->folded, name->folded, sizeof player->folded);

    player_enlist(shard, player);
    return player;
}

void player_free(struct shard *shard, struct player *player)
{
    if (player->room != NULL) {
        LIST_REMOVE(player, room_link);
    }
    watch_end(shard, player);
    hall_leave(shard, player);
    hall_note_change(shard);

    index_remove(&shard->players_by_name, &player->name_entry);
    index_remove(&shard->players_by_account, &player->account_entry);
    TAILQ_REMOVE(&shard->players, player, link);
    shard->player_count--;
    admission_count_player(shard, player, -1);
    free(player);
}

void player_remove(struct shard *shard, struct player *player)
{
    if (player->room != NULL) {
        room_leave(shard, player);
    }
    records_mark_seen(shard, player);
    log_info("%s left", player->name);
    player_free(shard, player);
}

void player_lose_link(struct shard *shard, struct player *player, int64_t heard_ms)
{
    struct match *match = player->room != NULL ? room_live_match(player->room) : NULL;
    player->held_until_ms = heard_ms + (int64_t)shard->settings.reconnect_grace * 1000;
    if (match == NULL || player->held_until_ms <= shard->now_ms) {
        player_remove(shard, player);
        return;
    }

    log_info("%s lost their link; their seat is held", player->name);
    match_post(match, &(struct mail){.kind = MAIL_DROPPED, .member = player->id}, NULL, 0);
}

void player_expel(struct shard *shard, struct player *player, enum refusal refusal)
{
    if (player->session != NULL) {
        session_dismiss(shard, player->session, refusal);
    }
    player_remove(shard, player);
}

struct player *player_find(const struct shard *shard, const char *folded)
{
    return index_find(&shard->players_by_name, folded, strlen(folded));
}

struct player *player_find_account(const struct shard *shard, int64_t account)
{
    return index_find(&shard->players_by_account, &account, sizeof account);
}

void player_sweep(struct shard *shard)
{
    struct player *next;
    for (struct player *player = TAILQ_FIRST(&shard->players); player != NULL; player = next) {
        next = TAILQ_NEXT(player, link);
        if (player->session == NULL &&
            (player->room == NULL || shard->now_ms >= player->held_until_ms)) {
            player_remove(shard, player);
        } else if (shard->settings.claim_names && player->claimed && !player->holds_key) {
            player_expel(shard, player, REFUSAL_NAME_CLAIMED);
        }
    }
}

int player_count_connected(const struct shard *shard)
{
    int connected = 0;
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players, link) {
        connected += player->session != NULL;
    }
    return connected;
}

void player_enforce_bans(struct shard *shard)
{
    struct player *next;
    for (struct player *player = TAILQ_FIRST(&shard->players); player != NULL; player = next) {
        struct suspect suspect = {player->folded, &player->credential, &player->address};
        const struct sanction *ban =
            sanctions_find(&shard->sanctions, SANCTION_BAN, &suspect, shard_wall_s(shard));
        next = TAILQ_NEXT(player, link);
        if (ban != NULL && player->session != NULL) {
            session_ban(shard, player->session, ban);
        } else if (ban != NULL) {
            player_remove(shard, player);
        }
    }

    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions, link) {
        const struct sanction *ban = session->stage == SESSION_QUERYING
                                         ? session_sanction(shard, session, SANCTION_BAN)
                                         : NULL;
        if (ban != NULL) {
            session_ban(shard, session, ban);
        }
    }
}
