#include "shardd/runtime/events.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "shardd/requests/request.h"
#include "shardd/rooms/listing.h"
#include "shardd/shard/departure.h"

static void take_request(struct session_events *events, struct session *session,
                         const struct message *message)
{
    request_handle(CONTAINER_OF(events, struct shard, session_events), session, message);
}

static void take_departure(struct session_events *events, struct player *player, bool is_deliberate,
                           int64_t heard_ms)
{
    struct shard *shard = CONTAINER_OF(events, struct shard, session_events);
    player->session = NULL;
    if (is_deliberate) {
        departure_remove(shard, player);
    } else {
        departure_lose_link(shard, player, heard_ms);
    }
}

static struct shard *shard_of(struct cluster_events *events)
{
    return CONTAINER_OF(events, struct shard, cluster_events);
}

static void describe_shard(struct cluster_events *events, struct shard_summary *summary)
{
    const struct shard *shard = shard_of(events);
    const struct context *context = &shard->context;
    *summary = (struct shard_summary){
        .player_count = shard->players.count,
        .room_count = shard->rooms.count,
        .admits_players =
            context->stage == SHARD_OPEN && shard->players.count < context->settings.max_players,
        .rooms_version = shard->rooms.version + context->settings_version,
    };
    memcpy(summary->key, shard->sessions.acceptor.own_key.public, KEY_SIZE);
    memcpy(summary->gateway_key, shard->logins.gateway_key, KEY_SIZE);

    /* The first release compares these too, and knows only the classic pack. */
    const struct catalog *catalog = shard->rooms.catalogs.newest;
    struct asset_set files = asset_set_part(&catalog->files, false);
    summary->has_expansion = catalog->rules.expansion.is_present;
    for (int i = 0; i < files.count; i++) {
        sodium_add(summary->assets, files.assets[i].hash, sizeof summary->assets);
    }
}

static void list_rooms(struct cluster_events *events, struct shared_rooms *rooms)
{
    listing_share(&shard_of(events)->rooms, rooms);
}

static void follow_account(struct shard *shard, struct player *player,
                           const struct account_news *news)
{
    struct goodbye renamed = {.refusal = REFUSAL_RENAMED};
    switch (news->event) {
    case ACCOUNT_PROMOTED:
    case ACCOUNT_DEMOTED:
        player->rights.is_admin = player->rights.holds_key && news->event == ACCOUNT_PROMOTED;
        break;
    case ACCOUNT_LOST_KEY:
        departure_expel(shard, player, REFUSAL_KEYS_RESET);
        break;
    case ACCOUNT_RENAMED:
        TEXT_FORMAT(renamed.text, "%s Log in as %s.", refusal_text(REFUSAL_RENAMED), news->name);
        departure_expel_with(shard, player, &renamed);
        break;
    case ACCOUNT_ERASED:
        departure_expel(shard, player, REFUSAL_FORGOTTEN);
        break;
    }
}

static void take_news(struct cluster_events *events, struct cluster_news *news)
{
    struct shard *shard = shard_of(events);
    for (int i = 0; i < news->accounts.count; i++) {
        struct player *player =
            players_find_account(&shard->players, news->accounts.all[i].account);
        if (player != NULL) {
            follow_account(shard, player, &news->accounts.all[i]);
        }
    }

    if (news->has_sanctions) {
        free(shard->players.sanctions.all);
        shard->players.sanctions = news->sanctions;
        news->sanctions = (struct sanctions){0};
        departure_enforce_bans(shard);
    }
}

static bool is_logging_in(struct cluster_events *events, uint32_t session_id)
{
    const struct session *session = sessions_find(&shard_of(events)->sessions, session_id);
    return session != NULL && session->stage == SESSION_LOGGING_IN;
}

void events_connect(struct shard *shard)
{
    shard->session_events = (struct session_events){take_request, take_departure};
    shard->cluster_events =
        (struct cluster_events){describe_shard, list_rooms, take_news, is_logging_in};
}
