#include "shardd/runtime/events.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "shardd/people/friends.h"
#include "shardd/people/people.h"
#include "shardd/players/player_account.h"
#include "shardd/requests/request.h"
#include "shardd/rooms/listing.h"
#include "shardd/sessions/session_send.h"
#include "shardd/shard/departure.h"
#include "shardd/standing/calls.h"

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
        .program_count = shard->players.program_count,
        .room_count = shard->rooms.count,
        .admits_players = context->stage == SHARD_OPEN &&
                          shard->players.count < context->settings.max_players &&
                          context->load.level != LOAD_HOLDS_LOGINS,
        .is_overloaded = load_is_overloaded(&context->load),
        .rooms_version = shard->rooms.version + context->settings_version,
    };
    memcpy(summary->key, shard->sessions.acceptor.own_key.public, KEY_SIZE);
    memcpy(summary->gateway_key, shard->logins.gateway_key, KEY_SIZE);

    /* The first release compares these too, and knows only the classic pack. */
    const struct catalog *catalog = shard->rooms.catalogs.newest;
    struct asset_set files = asset_set_part(&catalog->files, false);
    summary->has_expansion = catalog->rules.expansion.is_present;
    asset_set_sum(&files, summary->assets);
}

static void list_rooms(struct cluster_events *events, struct shared_rooms *rooms)
{
    listing_share(&shard_of(events)->rooms, rooms);
}

static void follow_account(struct shard *shard, const struct account_news *news)
{
    struct player *player = players_find_account(&shard->players, news->account);
    struct goodbye goodbye = session_goodbye(REFUSAL_FORGOTTEN);
    switch (news->event) {
    case ACCOUNT_CIRCLE_CHANGED:
        friends_refresh(&shard->people, news->account);
        report_desk_tell_outcomes(&shard->order.reports, news->account);
        break;
    case ACCOUNT_LOST_KEY:
        if (player != NULL) {
            departure_expel(shard, player, REFUSAL_KEYS_RESET);
        }
        break;
    case ACCOUNT_LOST_NAME:
        goodbye.refusal = REFUSAL_RENAMED;
        TEXT_FORMAT(goodbye.text, "%s Log in as %s.", refusal_text(REFUSAL_RENAMED), news->name);
        departure_note_name_gone(shard, news->account, &goodbye);
        break;
    case ACCOUNT_RENAMED:
        departure_note_renamed(shard, news->account, news->name);
        break;
    case ACCOUNT_ERASED:
        departure_note_name_gone(shard, news->account, &goodbye);
        break;
    }
}

static void take_news(struct cluster_events *events, struct cluster_news *news)
{
    struct shard *shard = shard_of(events);
    for (int i = 0; i < news->accounts.count; i++) {
        follow_account(shard, &news->accounts.all[i]);
    }
    if (news->has_war) {
        war_note_change(&shard->war);
    }
    if (news->has_reports) {
        report_desk_announce(&shard->order.reports);
    }

    if (news->has_sanctions) {
        sanctions_replace(&shard->players.sanctions, &news->sanctions);
        departure_enforce_bans(shard);
    }
}

static bool is_logging_in(struct cluster_events *events, uint32_t session_id)
{
    const struct session *session = sessions_find(&shard_of(events)->sessions, session_id);
    return session != NULL && session->stage == SESSION_LOGGING_IN;
}

static void take_letter(struct cluster_events *events, const char *shard_id, const json_t *letter)
{
    people_take_letter(&shard_of(events)->people, shard_id, letter);
    calls_take_letter(&shard_of(events)->people, letter);
}

static void brief_shard(struct cluster_events *events, const char *shard_id)
{
    directory_brief(&shard_of(events)->people.directory, shard_id);
}

static void forget_shard(struct cluster_events *events, const char *shard_id)
{
    directory_forget(&shard_of(events)->people.directory, shard_id);
}

/* People log in again as soon as a shard is back, before it has heard from the others. */
static void rehash_addresses(struct cluster_events *events)
{
    struct shard *shard = shard_of(events);
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        player_account_note_address(shard->store, &shard->players, player);
    }
}

void events_connect(struct shard *shard)
{
    shard->session_events = (struct session_events){take_request, take_departure};
    shard->cluster_events =
        (struct cluster_events){describe_shard, list_rooms,  take_news,    is_logging_in,
                                take_letter,    brief_shard, forget_shard, rehash_addresses};
}
