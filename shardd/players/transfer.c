#include "shardd/players/transfer.h"

#include <limits.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "shardd/sessions/session_send.h"

/* A difference in load of one room isn't worth a move. */
enum {
    LOAD_MARGIN = 6
};

static struct goodbye goodbye_toward(const struct remote_shard *other)
{
    struct goodbye goodbye = session_goodbye(REFUSAL_MOVED);
    TEXT_COPY(goodbye.move.address, other->address);
    memcpy(goodbye.move.key, other->summary.key, KEY_SIZE);
    return goodbye;
}

static void send_to(struct players *players, struct player *player,
                    const struct remote_shard *other, bool asks_again)
{
    struct goodbye goodbye = goodbye_toward(other);
    goodbye.move.asks_again = asks_again;
    cluster_issue_ticket(players->cluster, other, player->folded, player->credential.key,
                         &goodbye.move);

    log_info("%s moves to %s", player->name, other->id);
    player_dismiss_with(player, &goodbye);
    player->held_until_ms = players->context->now_ms;
    TEXT_COPY(player->company.moves_to, other->id);
    players->version++;
}

enum refusal transfer_to_room(struct players *players, struct player *player, const char *name)
{
    /* Two shards that each think the other has the room must not pass a player back and forth. */
    const struct remote_shard *other = cluster_find_room(players->cluster, name);
    if (other == NULL || player->has_just_moved) {
        return REFUSAL_NO_SUCH_ROOM;
    }

    enum refusal refusal = cluster_check_destination(players->cluster, other);
    if (refusal == REFUSAL_NONE) {
        send_to(players, player, other, true);
    }
    return refusal;
}

void transfer_to_ask_again(struct players *players, struct player *player,
                           const struct remote_shard *other)
{
    send_to(players, player, other, true);
}

static bool has_room(const struct cluster *cluster, const struct remote_shard *other)
{
    return !other->summary.is_overloaded &&
           cluster_check_destination(cluster, other) == REFUSAL_NONE;
}

/* A shard that has room, and fewer players than this, or NULL. */
static const struct remote_shard *least_loaded(const struct cluster *cluster, int player_count,
                                               bool needs_expansion)
{
    const struct remote_shard *best = NULL;
    CLUSTER_FOREACH_OTHER (other, cluster) {
        if (other->summary.player_count < player_count &&
            (other->summary.has_expansion || !needs_expansion) && has_room(cluster, other)) {
            best = other;
            player_count = other->summary.player_count;
        }
    }
    return best;
}

bool transfer_to_quick_play(struct players *players, struct player *player, enum playlist playlist,
                            int own_appeal)
{
    const struct cluster *cluster = players->cluster;
    int most_players =
        load_has_place(&players->context->load) ? players->count - LOAD_MARGIN : INT_MAX;
    const struct remote_shard *best =
        own_appeal == 0 ? least_loaded(cluster, most_players, playlist != PLAYLIST_HUNT) : NULL;
    int best_appeal = own_appeal;
    CLUSTER_FOREACH_OTHER (other, cluster) {
        for (int i = 0; i < other->rooms.count; i++) {
            if (other->rooms.all[i].listing.playlist == (int32_t)playlist &&
                other->rooms.all[i].appeal > best_appeal && has_room(cluster, other)) {
                best = other;
                best_appeal = other->rooms.all[i].appeal;
            }
        }
    }

    bool moves = best != NULL && !player->has_just_moved;
    if (moves) {
        send_to(players, player, best, true);
    }
    return moves;
}

bool transfer_finds_room(const struct players *players)
{
    return least_loaded(players->cluster, INT_MAX, false) != NULL;
}

bool transfer_to_open_room(struct players *players, struct player *player,
                           const struct room_settings *settings)
{
    const struct remote_shard *other =
        least_loaded(players->cluster, INT_MAX, !room_is_classic(settings));
    bool moves = other != NULL && !player->has_just_moved;
    if (moves) {
        send_to(players, player, other, true);
    }
    return moves;
}

bool transfer_to_any(struct players *players, struct player *player)
{
    const struct remote_shard *other = least_loaded(players->cluster, INT_MAX, false);

    /* A busy shard is better than none, for those whose own is closing. */
    CLUSTER_FOREACH_OTHER (busy, players->cluster) {
        if (other == NULL && cluster_check_destination(players->cluster, busy) == REFUSAL_NONE) {
            other = busy;
        }
    }
    if (other != NULL) {
        send_to(players, player, other, false);
    }
    return other != NULL;
}

enum refusal transfer_to_shard(struct players *players, struct player *player, const char *shard_id)
{
    const struct remote_shard *other = cluster_find_shard(players->cluster, shard_id);
    enum refusal refusal = other != NULL ? cluster_check_destination(players->cluster, other)
                                         : REFUSAL_OTHER_SHARD_CLOSED;
    if (refusal == REFUSAL_NONE) {
        send_to(players, player, other, false);
    }
    return refusal;
}

bool transfer_login(const struct players *players, struct session *session, const char *shard_id)
{
    const struct remote_shard *other = cluster_find_shard(players->cluster, shard_id);
    if (other == NULL || other->address[0] == '\0') {
        return false;
    }

    struct goodbye goodbye = goodbye_toward(other);
    session_dismiss_with(session, &goodbye);
    return true;
}
