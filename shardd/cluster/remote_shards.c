#include "shardd/cluster/remote_shards.h"

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "shardd/cluster/lease.h"
#include "shardd/social/shard_screen.h"
#include "shardd/players/player.h"
#include "shardd/rooms/room.h"
#include "shardd/rooms/watch.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Each shard reads every other's list, so lists are short, and change less often the more
     * shards there are. */
    MAX_PUBLISHED_ROOMS = 256,
    PUBLISH_GAP_MS_PER_SHARD = 60,
    /* A difference in load of one room isn't worth a move. */
    LOAD_MARGIN = 6,
};

/* A room is an array: its folded name, its listing, and what can be done with it. */
#define LISTING_FORMAT "s s s i i i i b b"
enum {
    AT_FOLDED,
    AT_IS_OPEN = 9,
    AT_IS_WATCHABLE,
    AT_APPEAL
};

static json_t *pack_room(const struct shard *shard, const struct room *room)
{
    struct room_listing listing;
    hall_list_room(room, &listing);
    return json_pack("[" LISTING_FORMAT "b b i]", room->folded, listing.name, listing.owner,
                     listing.mode, listing.seats_taken, listing.seats, listing.theatre,
                     listing.teams, listing.has_password, !room->lobby.running,
                     watch_admits(room) == REFUSAL_NONE, room_quick_appeal(shard, room));
}

static void unpack_listing(json_t *packed, struct room_listing *listing)
{
    const char *folded;
    const char *name = "";
    const char *owner = "";
    int teams = 0;
    int has_password = 0;
    json_unpack(packed, "[" LISTING_FORMAT "]", &folded, &name, &owner, &listing->mode,
                &listing->seats_taken, &listing->seats, &listing->theatre, &teams, &has_password);
    TEXT_COPY(listing->name, name);
    TEXT_COPY(listing->owner, owner);
    listing->teams = teams;
    listing->has_password = has_password;
}

/* Those that can be joined come first. */
static json_t *pack_rooms(const struct shard *shard)
{
    json_t *rooms = json_array();
    for (int joinable = 1; joinable >= 0; joinable--) {
        const struct room *room;
        TAILQ_FOREACH (room, &shard->rooms, link) {
            if (!room->closed && (lobby_admits(&room->lobby) == REFUSAL_NONE) == joinable &&
                json_array_size(rooms) < MAX_PUBLISHED_ROOMS) {
                json_array_append_new(rooms, pack_room(shard, room));
            }
        }
    }

    char *text = json_dumps(rooms, JSON_COMPACT);
    json_decref(rooms);
    rooms = json_string(text);
    free(text);
    return rooms;
}

static void digest_assets(const struct shard *shard, char text[KEY_TEXT_SIZE])
{
    uint8_t digest[KEY_SIZE] = {0};
    for (int i = 0; i < shard->catalog->files.count; i++) {
        sodium_add(digest, shard->catalog->files.assets[i].hash, sizeof digest);
    }
    key_format(digest, text);
}

static json_t *own_address(const struct shard *shard)
{
    const char *given = shard->settings.public_address;
    char host[HOST_SIZE];
    int port = shard->settings.port;
    struct error ignored;
    if (!address_split(given[0] != '\0'         ? given
                       : shard->cluster != NULL ? shard->cluster->redis->address
                                                : "localhost",
                       host, &port, &ignored)) {
        return json_string(given);
    }
    return json_sprintf(strchr(host, ':') != NULL ? "[%s]:%d" : "%s:%d", host, port);
}

void directory_add_own(struct shard *shard, json_t *question)
{
    struct cluster *cluster = shard->cluster;
    int64_t gap_ms = PUBLISH_GAP_MS_PER_SHARD * (int64_t)json_object_size(cluster->shards);
    if (!cluster->is_known || (cluster->published_version != shard->hall.own_version &&
                               shard->now_ms - cluster->published_ms >= gap_ms)) {
        json_object_set_new(question, "rooms", pack_rooms(shard));
        cluster->published_version = shard->hall.own_version;
        cluster->published_ms = shard->now_ms;
        cluster->rooms_version = randombytes_random();
    }

    char key[KEY_TEXT_SIZE];
    char gateway[KEY_TEXT_SIZE];
    char assets[KEY_TEXT_SIZE];
    key_format(shard->acceptor.own_key.public, key);
    key_format(shard->gateway_key, gateway);
    digest_assets(shard, assets);
    bool has_room = shard->stage == SHARD_OPEN && shard->player_count < shard->settings.max_players;
    json_object_set_new(question, "shard",
                        json_pack("{so ss ss ss si si sb sI}", "address", own_address(shard), "key",
                                  key, "gateway", gateway, "assets", assets, "players",
                                  shard->player_count, "room_count", shard->room_count, "has_room",
                                  has_room, "rooms_version", (json_int_t)cluster->rooms_version));

    json_t *versions = json_object();
    const char *id;
    const json_t *other;
    json_object_foreach (cluster->shards, id, other) {
        json_object_set(versions, id, json_object_get(other, "rooms_version"));
    }
    json_object_set_new(question, "rooms_versions", versions);
}

void directory_take_shards(struct shard *shard, json_t *shards)
{
    struct cluster *cluster = shard->cluster;
    bool has_news = json_object_size(shards) != json_object_size(cluster->shards);
    int lacking = 0;
    cluster->lacked_place = -1;

    const char *id;
    json_t *other;
    json_object_foreach (shards, id, other) {
        const char *fresh = json_string_value(json_object_get(other, "rooms"));
        json_t *rooms =
            fresh != NULL
                ? json_loads(fresh, 0, NULL)
                : json_incref(json_object_get(json_object_get(cluster->shards, id), "rooms"));
        json_object_set_new(other, "rooms", rooms != NULL ? rooms : json_array());
        has_news |= fresh != NULL;

        /* Where several lack entries, each has the same chance. */
        if (json_get_flag(other, "lacks") &&
            json_get_number(other, "place") < cluster->position.place &&
            randombytes_uniform((uint32_t)++lacking) == 0) {
            cluster->lacked_place = json_get_number(other, "place");
        }
    }

    json_decref(cluster->shards);
    cluster->shards = json_is_object(shards) ? json_incref(shards) : json_object();
    if (has_news) {
        hall_note_remote_change(shard);
    }
}

/* By id, or NULL without a cluster. This shard's own has no rooms. */
static json_t *all_shards(const struct shard *shard)
{
    return shard->cluster != NULL ? shard->cluster->shards : NULL;
}

static bool is_own(const struct shard *shard, const char *id)
{
    return shard->cluster != NULL && strcmp(id, shard->cluster->id) == 0;
}

void directory_add_to_page(const struct shard *shard, struct shard_screen *view)
{
    const char *id;
    const json_t *other;
    json_object_foreach (all_shards(shard), id, other) {
        size_t index;
        json_t *packed;
        json_array_foreach (json_object_get(other, "rooms"), index, packed) {
            struct room_listing *listing =
                hall_make_place(view, json_is_true(json_array_get(packed, AT_IS_OPEN)),
                                json_is_true(json_array_get(packed, AT_IS_WATCHABLE)));
            if (listing != NULL) {
                unpack_listing(packed, listing);
            }
        }
        if (!is_own(shard, id)) {
            view->online_total += (int32_t)json_get_number(other, "players");
        }
    }
}

/* The id of the shard that has it, or NULL. */
static const char *find_room(const struct shard *shard, const char *name)
{
    char text[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    TEXT_COPY(text, name);
    json_t *shards =
        shard->cluster != NULL && name_fold(folded, text_trim(text)) ? all_shards(shard) : NULL;

    const char *id;
    const json_t *other;
    json_object_foreach (shards, id, other) {
        size_t index;
        const json_t *packed;
        json_array_foreach (json_object_get(other, "rooms"), index, packed) {
            const char *its = json_string_value(json_array_get(packed, AT_FOLDED));
            if (its != NULL && strcmp(its, folded) == 0) {
                return id;
            }
        }
    }
    return NULL;
}

bool directory_has_room(const struct shard *shard, const char *name)
{
    return find_room(shard, name) != NULL;
}

static enum refusal check_destination(const struct shard *shard, const char *id)
{
    const json_t *other = json_object_get(all_shards(shard), id);
    char assets[KEY_TEXT_SIZE];
    digest_assets(shard, assets);
    if (is_own(shard, id) || !json_get_flag(other, "has_room") ||
        json_get_number(other, "age_ms") >= HEALTHY_AGE_MS) {
        return REFUSAL_OTHER_SHARD_CLOSED;
    }
    return strcmp(assets, json_get_text(other, "assets")) == 0 ? REFUSAL_NONE
                                                               : REFUSAL_OTHER_SHARD_DIFFERS;
}

static struct goodbye goodbye_toward(const struct shard *shard, const char *id)
{
    const json_t *other = json_object_get(all_shards(shard), id);
    struct goodbye goodbye = {.refusal = REFUSAL_MOVED};
    TEXT_COPY(goodbye.text, refusal_text(REFUSAL_MOVED));
    TEXT_COPY(goodbye.move.address, json_get_text(other, "address"));
    key_parse(goodbye.move.key, json_get_text(other, "key"));
    return goodbye;
}

static void move(struct shard *shard, struct player *player, const char *id, bool asks_again)
{
    struct cluster *cluster = shard->cluster;
    struct goodbye goodbye = goodbye_toward(shard, id);
    goodbye.move.asks_again = asks_again;
    randombytes_buf(goodbye.move.ticket, TICKET_SIZE);

    char name[LEASE_NAME_SIZE];
    char key[KEY_TEXT_SIZE];
    char ticket[2 * TICKET_SIZE + 1];
    admission_lease_name(player->name, name);
    key_format(player->credential.key, key);
    sodium_bin2hex(ticket, sizeof ticket, goodbye.move.ticket, TICKET_SIZE);

    /* It goes out as a release does, behind the claim that the name may only just have got. */
    json_object_set_new(cluster->releases, name,
                        json_pack("{ss sb ss ss ss ss}", "ticket", ticket, "asks_again", asks_again,
                                  "name", name, "key", key, "from", cluster->id, "to", id));
    cluster->due_ms = 0;

    /* So that many who are sent before the next heartbeat don't all go to one. */
    json_t *other = json_object_get(cluster->shards, id);
    json_object_set_new(other, "players", json_integer(json_get_number(other, "players") + 1));

    log_info("%s moves to %s", player->name, id);
    session_dismiss_with(shard, player->session, &goodbye);
    player->held_until_ms = shard->now_ms;
}

enum refusal directory_follow_room(struct shard *shard, struct player *player, const char *name)
{
    /* Two shards that each think the other has it must not pass a player back and forth. */
    const char *id = player->has_just_moved ? NULL : find_room(shard, name);
    enum refusal refusal = id != NULL ? check_destination(shard, id) : REFUSAL_NO_SUCH_ROOM;
    if (refusal == REFUSAL_NONE) {
        move(shard, player, id, true);
    }
    return refusal;
}

/* One with fewer players than this, or NULL. */
static const char *least_loaded(const struct shard *shard, int64_t players)
{
    const char *best = NULL;
    const char *id;
    const json_t *other;
    json_object_foreach (all_shards(shard), id, other) {
        if (json_get_number(other, "players") < players &&
            check_destination(shard, id) == REFUSAL_NONE) {
            best = id;
            players = json_get_number(other, "players");
        }
    }
    return best;
}

bool directory_follow_quick_play(struct shard *shard, struct player *player, int own_appeal)
{
    const char *best =
        own_appeal == 0 ? least_loaded(shard, shard->player_count - LOAD_MARGIN) : NULL;
    const char *id;
    const json_t *other;
    json_object_foreach (all_shards(shard), id, other) {
        size_t index;
        json_t *packed;
        json_array_foreach (json_object_get(other, "rooms"), index, packed) {
            int appeal = (int)json_integer_value(json_array_get(packed, AT_APPEAL));
            if (appeal > own_appeal && check_destination(shard, id) == REFUSAL_NONE) {
                best = id;
                own_appeal = appeal;
            }
        }
    }

    bool moves = best != NULL && !player->has_just_moved;
    if (moves) {
        move(shard, player, best, true);
    }
    return moves;
}

bool directory_send_away(struct shard *shard, struct player *player)
{
    const char *id = least_loaded(shard, INT64_MAX);
    if (id != NULL) {
        move(shard, player, id, false);
    }
    return id != NULL;
}

bool directory_send_login(struct shard *shard, struct session *session, const char *shard_id)
{
    struct goodbye goodbye = goodbye_toward(shard, shard_id);
    if (goodbye.move.address[0] != '\0') {
        session_dismiss_with(shard, session, &goodbye);
    }
    return goodbye.move.address[0] != '\0';
}

bool directory_trusts_gateway(const struct shard *shard, const uint8_t key[KEY_SIZE])
{
    char text[KEY_TEXT_SIZE];
    key_format(key, text);

    const char *id;
    const json_t *other;
    json_object_foreach (all_shards(shard), id, other) {
        if (strcmp(json_get_text(other, "gateway"), text) == 0) {
            return true;
        }
    }

    /* Its shard may have gone, and left it players who are elsewhere now. */
    return shard->cluster != NULL && json_object_get(shard->cluster->gateways, text) != NULL;
}

json_t *directory_list_shards(const struct shard *shard)
{
    const char *own_id = shard->cluster != NULL ? shard->cluster->id : shard->settings.name;
    json_t *rows =
        json_pack("[{ss so si si ss}]", "id", own_id, "address", own_address(shard), "players",
                  shard->player_count, "rooms", shard->room_count, "state", "this one");

    const char *id;
    const json_t *other;
    json_object_foreach (all_shards(shard), id, other) {
        enum refusal refusal = check_destination(shard, id);
        const char *state = refusal == REFUSAL_NONE                  ? "open"
                            : refusal == REFUSAL_OTHER_SHARD_DIFFERS ? "other assets"
                                                                     : "takes nobody";
        if (strcmp(id, own_id) != 0) {
            json_array_append_new(
                rows,
                json_pack("{ss ss sI sI ss}", "id", id, "address", json_get_text(other, "address"),
                          "players", (json_int_t)json_get_number(other, "players"), "rooms",
                          (json_int_t)json_get_number(other, "room_count"), "state", state));
        }
    }
    return rows;
}
