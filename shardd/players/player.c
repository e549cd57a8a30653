#include "shardd/players/player.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "shardd/sessions/session_send.h"

void players_init(struct players *players, struct context *context, struct cluster *cluster)
{
    *players = (struct players){context, cluster};
    TAILQ_INIT(&players->all);
    TAILQ_INIT(&players->browsing);
}

void players_destroy(struct players *players)
{
    sanctions_clear(&players->sanctions);
}

void players_add(struct players *players, struct player *player)
{
    index_add(&players->by_name, &player->links.name, player->folded, strlen(player->folded),
              player);
    index_add(&players->by_account, &player->links.account, &player->account,
              sizeof player->account, player);
    TAILQ_INSERT_HEAD(&players->all, player, links.all);
    players->count++;
    player->is_program = player->record.program;
    players->program_count += player->is_program ? 1 : 0;
    players->version++;
    cluster_hold_name(players->cluster, player->folded);
}

struct player *players_admit(struct players *players, const struct name *name,
                             const struct account *account)
{
    struct player *player = memory_new(1, sizeof *player);
    players->last_id = players->last_id % (FIRST_BOT_ID - 1) + 1;
    player->id = players->last_id;
    player->account = account->id;
    player->record = account->record;
    player->choices = account->choices;
    player->allegiance = account->allegiance;
    TEXT_COPY(player->name, account->record.name);
    memcpy(player->folded, name->folded, sizeof player->folded);

    players_add(players, player);
    return player;
}

void players_free(struct players *players, struct player *player)
{
    players_locate(players, player, LOCATION_NONE, NULL);
    index_remove(&players->by_name, &player->links.name);
    index_remove(&players->by_account, &player->links.account);
    TAILQ_REMOVE(&players->all, player, links.all);
    players->count--;
    players->program_count -= player->is_program ? 1 : 0;
    players->version++;
    cluster_release_name(players->cluster, player->folded);
    player_free(player);
}

void player_free(struct player *player)
{
    circle_free(&player->company.circle);
    buffer_release(&player->company.heard);
    free(player->company.invitations.all);
    free(player);
}

struct player *players_find(const struct players *players, const char *folded)
{
    return index_find(&players->by_name, folded, strlen(folded));
}

struct player *players_find_account(const struct players *players, int64_t account)
{
    return index_find(&players->by_account, &account, sizeof account);
}

int players_count_connected(const struct players *players)
{
    int connected = 0;
    const struct player *player;
    TAILQ_FOREACH (player, &players->all, links.all) {
        if (player->session != NULL) {
            connected++;
        }
    }
    return connected;
}

void players_locate(struct players *players, struct player *player, enum location location,
                    struct room *room)
{
    if (player->location == LOCATION_SHARD_SCREEN) {
        TAILQ_REMOVE(&players->browsing, player, links.browsing);
        players->browsing_count--;
    }

    player->location = location;
    player->room = room;
    if (location == LOCATION_SHARD_SCREEN) {
        TAILQ_INSERT_HEAD(&players->browsing, player, links.browsing);
        players->browsing_count++;
        players->browsing_version++;
        player->sent.lacks_page = true;
    }
}

void players_send_to_shard_screen(struct players *players, struct player *player)
{
    player->sent.first_room = 0;
    player->sent.chat_line = 0;
    players_locate(players, player, LOCATION_SHARD_SCREEN, NULL);
}

const struct sanction *players_find_sanction(const struct players *players,
                                             const struct session *session, enum sanction_kind kind)
{
    struct suspect suspect = {session->folded, &session->credential, &session->address};
    return sanctions_find(&players->sanctions, kind, &suspect, context_wall_s(players->context));
}

void player_dismiss_with(struct player *player, const struct goodbye *goodbye)
{
    struct session *session = player->session;
    if (session != NULL) {
        player->session = NULL;
        session->player = NULL;
        session_dismiss_with(session, goodbye);
    }
}

void player_dismiss(struct player *player, enum refusal refusal)
{
    struct goodbye goodbye = session_goodbye(refusal);
    player_dismiss_with(player, &goodbye);
}
