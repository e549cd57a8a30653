#include "shardd/cluster/redis_messages.h"

#include <sodium.h>

#include "base/array.h"
#include "base/json.h"
#include "base/text.h"
#include "room/settings/playlist.h"

/* The folded name, name, owner, mode, seats taken, seats, theatre, teams and password; then whether
 * it is open and watchable, and its appeal to Hunt; then its playlist, its appeal to that, and
 * whether it runs and admits. Add to it only at the end. */
#define ROOM_FORMAT "[s s s i i i i b b b b i i i b b i i i b b I]"

static json_t *hex_json(const uint8_t *bytes, size_t size)
{
    char text[KEY_TEXT_SIZE];
    return json_string(sodium_bin2hex(text, sizeof text, bytes, size));
}

/* Lists that Redis only passes on are JSON within JSON, so that it needn't parse them. */
static json_t *as_text(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_t *string = json_string(text);
    free(text);
    json_decref(value);
    return string;
}

static json_t *pack_rooms(const struct shared_rooms *rooms)
{
    json_t *packed = json_array();
    for (int i = 0; i < rooms->count; i++) {
        const struct shared_room *room = &rooms->all[i];
        const struct room_listing *listing = &room->listing;
        json_array_append_new(
            packed,
            json_pack(ROOM_FORMAT, room->folded, listing->name, listing->owner, listing->mode,
                      listing->seats_taken, listing->seats, listing->theatre, listing->teams,
                      listing->has_password, room->is_open, room->is_watchable,
                      listing->playlist == PLAYLIST_HUNT ? room->appeal : 0, listing->playlist,
                      room->appeal, listing->running, listing->admits, listing->region,
                      listing->fighters.first, listing->fighters.second, listing->is_standing,
                      listing->has_roster, (json_int_t)room->starts_s));
    }
    return packed;
}

static void unpack_room(json_t *packed, struct shared_room *room)
{
    struct room_listing *listing = &room->listing;
    const char *folded = "";
    const char *name = "";
    const char *owner = "";
    int teams = 0;
    int has_password = 0;
    int is_open = 0;
    int is_watchable = 0;
    int running = 0;
    int admits = 0;
    int is_standing = 0;
    int has_roster = 0;
    json_int_t starts_s = 0;
    int failed = json_unpack(
        packed, ROOM_FORMAT, &folded, &name, &owner, &listing->mode, &listing->seats_taken,
        &listing->seats, &listing->theatre, &teams, &has_password, &is_open, &is_watchable,
        &room->appeal, &listing->playlist, &room->appeal, &running, &admits, &listing->region,
        &listing->fighters.first, &listing->fighters.second, &is_standing, &has_roster, &starts_s);

    /* The first release says only so much. */
    if (failed != 0 && listing->playlist == PLAYLIST_NONE && owner[0] == '\0') {
        listing->playlist = PLAYLIST_HUNT;
    }
    listing->running = running != 0;
    listing->admits = admits != 0;
    listing->is_standing = is_standing != 0;
    listing->has_roster = has_roster != 0;
    room->starts_s = starts_s;
    listing->region = CLAMP(listing->region, 0, MAX_REGIONS);
    listing->fighters.first = CLAMP(listing->fighters.first, 0, MAX_ROOM_MEMBERS);
    listing->fighters.second = CLAMP(listing->fighters.second, 0, MAX_ROOM_MEMBERS);

    TEXT_COPY(room->folded, folded);
    TEXT_COPY(listing->name, name);
    TEXT_COPY(listing->owner, owner);
    listing->teams = teams != 0;
    listing->has_password = has_password != 0;
    room->is_open = is_open != 0;
    room->is_watchable = is_watchable != 0;
}

static json_t *pack_shard(const struct remote_shard *shard)
{
    const struct shard_summary *summary = &shard->summary;
    return json_pack("{ss so so so si si sb sb sb sI sb si}", "address", shard->address, "key",
                     hex_json(summary->key, KEY_SIZE), "gateway",
                     hex_json(summary->gateway_key, KEY_SIZE), "assets",
                     hex_json(summary->assets, KEY_SIZE), "players", summary->player_count,
                     "room_count", summary->room_count, "has_room", summary->admits_players,
                     "expansion", summary->has_expansion, "post", summary->takes_letters,
                     "rooms_version", (json_int_t)summary->rooms_version, "overloaded",
                     summary->is_overloaded, "programs", summary->program_count);
}

static json_t *pack_extent(const struct log_extent *extent)
{
    return json_pack("{sI sI ss}", "horizon", (json_int_t)extent->horizon, "floor",
                     (json_int_t)extent->floor, "origin", extent->origin);
}

static void unpack_shard(const json_t *packed, struct remote_shard *shard)
{
    struct shard_summary *summary = &shard->summary;
    TEXT_COPY(shard->address, json_get_text(packed, "address"));
    key_parse(summary->key, json_get_text(packed, "key"));
    key_parse(summary->gateway_key, json_get_text(packed, "gateway"));
    key_parse(summary->assets, json_get_text(packed, "assets"));
    summary->player_count = (int)json_get_number(packed, "players");
    summary->program_count =
        (int)CLAMP(json_get_number(packed, "programs"), 0, MAX(summary->player_count, 0));
    summary->room_count = (int)json_get_number(packed, "room_count");
    summary->admits_players = json_get_flag(packed, "has_room");
    summary->is_overloaded = json_get_flag(packed, "overloaded");
    summary->has_expansion = json_get_flag(packed, "expansion");
    summary->takes_letters = json_get_flag(packed, "post");
    summary->rooms_version = (uint32_t)json_get_number(packed, "rooms_version");
    shard->age_ms = json_get_number(packed, "age_ms");
    shard->log_index = json_get_number(packed, "place");
    shard->takes_totals = json_object_get(packed, "horizon") != NULL;
    shard->extent.horizon = json_get_number(packed, "horizon");
    shard->extent.floor = json_get_number(packed, "floor");
    TEXT_COPY(shard->extent.origin, json_get_text(packed, "origin"));
    shard->lacks_entries = json_get_flag(packed, "lacks");
    shard->has_new_rooms = json_is_string(json_object_get(packed, "rooms"));

    json_t *rooms = json_loads(json_get_text(packed, "rooms"), 0, NULL);
    for (size_t i = 0; i < MIN(json_array_size(rooms), MAX_SHARED_ROOMS); i++) {
        unpack_room(json_array_get(rooms, i), ARRAY_APPEND(&shard->rooms));
    }
    json_decref(rooms);
}

static json_t *pack_entries(const struct entries *entries)
{
    json_t *all = json_array();
    for (int i = 0; i < entries->count; i++) {
        const struct entry *entry = &entries->all[i];
        json_t *packed = json_pack("{ss ss ss ss}", "id", entry->id, "kind", entry->kind, "subject",
                                   entry->subject, "body", entry->body);
        if (entry->position.index != 0) {
            json_object_update_new(
                packed, json_pack("{sI ss ss}", "place", (json_int_t)entry->position.index, "chain",
                                  entry->position.chain, "before", entry->chain_before));
        }
        if (entry->horizon != 0) {
            json_object_update_new(packed,
                                   json_pack("{sI sI}", "horizon", (json_int_t)entry->horizon,
                                             "floor", (json_int_t)entry->floor));
        }
        json_array_append_new(all, packed);
    }
    return all;
}

static void unpack_entries(const char *text, struct entries *entries)
{
    json_t *all = json_loads(text, 0, NULL);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *packed = json_array_get(all, i);
        struct entry *entry =
            entries_append(entries, json_get_text(packed, "id"), json_get_text(packed, "kind"),
                           json_get_text(packed, "subject"), json_get_text(packed, "body"));
        entry->position.index = json_get_number(packed, "place");
        TEXT_COPY(entry->position.chain, json_get_text(packed, "chain"));
        TEXT_COPY(entry->chain_before, json_get_text(packed, "before"));
        entry->horizon = json_get_number(packed, "horizon");
        entry->floor = json_get_number(packed, "floor");
    }
    json_decref(all);
}

static json_t *pack_names(const struct lease_names *names)
{
    json_t *packed = json_array();
    for (int i = 0; i < names->count; i++) {
        json_array_append_new(packed, json_string(names->all[i].text));
    }
    return packed;
}

static void add_leases(json_t *packed, const struct lease_report *leases, const char *own_id)
{
    json_t *tickets = json_array();
    for (int i = 0; i < leases->tickets.count; i++) {
        const struct ticket *ticket = &leases->tickets.all[i];
        json_array_append_new(tickets, json_pack("{so sb ss so ss ss}", "ticket",
                                                 hex_json(ticket->bytes, TICKET_SIZE), "asks_again",
                                                 ticket->asks_again, "name", ticket->name.text,
                                                 "key", hex_json(ticket->key, KEY_SIZE), "from",
                                                 own_id, "to", ticket->to));
    }

    json_object_set_new(packed, "tickets", tickets);
    json_object_set_new(packed, "releases", pack_names(&leases->released));
    if (leases->lists_all) {
        json_object_set_new(packed, "names", pack_names(&leases->all));
    }
}

static json_t *pack_known(const struct known_shards *known)
{
    json_t *packed = json_array();
    for (int i = 0; i < known->count; i++) {
        json_array_append_new(packed, json_string(known->all[i].id));
    }
    return packed;
}

static void ask(struct redis_port *port, json_t *question, redis_handler *handle, void *context)
{
    char *text = json_dumps(question, JSON_COMPACT);
    json_decref(question);
    if (text != NULL) {
        port->ask(port, text, handle, context);
    } else {
        handle(context, NULL);
    }
    free(text);
}

void redis_messages_ask_sync(struct redis_port *port, const struct sync_question *question,
                             redis_handler *handle, void *context)
{
    const struct remote_shard *own = question->own;
    json_t *packed = json_pack(
        "{ss ss ss sI ss so so}", "operation", "sync", "id", own->id, "epoch", question->epoch,
        "place", (json_int_t)question->position.index, "chain", question->position.chain, "shard",
        pack_shard(own), "entries", pack_entries(question->outbox));
    json_object_update_new(json_object_get(packed, "shard"), pack_extent(&own->extent));
    add_leases(packed, question->leases, own->id);
    json_object_set_new(packed, "roster_version", json_integer(question->roster_version));

    if (question->known != NULL) {
        json_object_set_new(packed, "known", pack_known(question->known));
    }
    if (own->has_new_rooms) {
        json_object_set_new(packed, "rooms", as_text(pack_rooms(&own->rooms)));
    }
    if (question->batch->count > 0) {
        json_object_set_new(packed, "batch", as_text(pack_entries(question->batch)));
        json_object_set_new(packed, "batch_after", json_integer(question->batch_after));
    }
    if (question->batch->count > 0 && question->batch->all[0].horizon > 0) {
        json_object_set_new(packed, "batch_for", json_string(question->batch_for));
    }
    ask(port, packed, handle, context);
}

void redis_messages_ask_lease(struct redis_port *port, const struct lease_question *question,
                              redis_handler *handle, void *context)
{
    json_t *packed =
        json_pack("{ss ss ss so}", "operation", "lease", "id", question->shard_id, "name",
                  question->name.text, "key", hex_json(question->key, KEY_SIZE));
    if (!sodium_is_zero(question->ticket, TICKET_SIZE)) {
        json_object_set_new(packed, "ticket", hex_json(question->ticket, TICKET_SIZE));
    }
    ask(port, packed, handle, context);
}

void redis_messages_ask_post(struct redis_port *port, const char *shard_id, json_t *parcels,
                             redis_handler *handle, void *context)
{
    ask(port, json_pack("{ss ss so}", "operation", "post", "id", shard_id, "parcels", parcels),
        handle, context);
}

json_t *redis_messages_read_post(const char *text)
{
    json_t *packed = text != NULL ? json_loads(text, 0, NULL) : NULL;
    json_t *parcels = json_loads(json_get_text(packed, "parcels"), 0, NULL);
    json_decref(packed);
    return parcels;
}

bool redis_messages_read_sync(const char *text, struct sync_answer *answer)
{
    json_t *packed = text != NULL ? json_loads(text, 0, NULL) : NULL;
    *answer = (struct sync_answer){.is_stranger = json_get_flag(packed, "is_stranger"),
                                   .is_open = json_get_flag(packed, "is_open"),
                                   .has_post = json_get_flag(packed, "has_post"),
                                   .roster_version = json_get_number(packed, "roster_version"),
                                   .lists_all = json_get_flag(packed, "lists_all"),
                                   .head.index = json_get_number(packed, "head")};
    TEXT_COPY(answer->problem, json_get_text(packed, "problem"));
    TEXT_COPY(answer->epoch, json_get_text(packed, "epoch"));
    TEXT_COPY(answer->head.chain, json_get_text(packed, "chain"));
    unpack_entries(json_get_text(packed, "entries"), &answer->entries);

    const char *id;
    const json_t *other;
    json_object_foreach (json_object_get(packed, "shards"), id, other) {
        struct remote_shard *shard = ARRAY_APPEND(&answer->shards);
        TEXT_COPY(shard->id, id);
        unpack_shard(other, shard);
    }

    bool was_answered = packed != NULL;
    json_decref(packed);
    return was_answered;
}

void redis_messages_read_lease(const char *text, struct lease_answer *answer)
{
    json_t *packed = text != NULL ? json_loads(text, 0, NULL) : NULL;
    *answer = (struct lease_answer){.is_granted = json_object_get(packed, "head") != NULL,
                                    .head = json_get_number(packed, "head"),
                                    .asks_again = json_get_flag(packed, "asks_again"),
                                    .holder_age_ms = json_get_number(packed, "holder_age_ms")};
    TEXT_COPY(answer->holder, json_get_text(packed, "holder"));
    json_decref(packed);
}
