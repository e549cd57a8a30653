#include "shardd/people/directory.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "shardd/rooms/spectators.h"

enum {
    PUBLISH_EVERY_MS = 250
};

/* Whereabouts, whether hidden, the room and its playlist, and whether it admits, can be watched and
 * has a password; and whether they are a program. Add to it only at the end. */
#define PLACE_FORMAT "[i b s i b b b b]"

struct name_label directory_label(const struct directory *directory, const char *shown)
{
    char folded[NAME_KEY_SIZE] = "";
    name_fold(folded, shown);
    return name_label(shown, directory_find(directory, folded).place.is_program);
}

bool directory_lists(const struct player *player)
{
    return player->company.moves_to[0] == '\0' &&
           (player->session != NULL || player->location == LOCATION_ROOM);
}

static void describe(const struct player *player, struct place *place)
{
    const struct room *room = player->room;
    memset(place, 0, sizeof *place); /* with its padding, since it is hashed */
    if (!directory_lists(player)) {
        return;
    }

    place->is_hidden = player->company.circle.is_hidden;
    place->is_program = player->is_program;
    if (room == NULL) {
        place->whereabouts = WHERE_SHARD_SCREEN;
        return;
    }

    place->whereabouts = room->lobby.running ? WHERE_MATCH : WHERE_LOBBY;
    if (player->location == LOCATION_WATCHING) {
        place->whereabouts = WHERE_WATCHING;
    }
    memcpy(place->room, room->name, strlen(room->name));
    place->playlist = (int)room->lobby.playlist;
    place->admits = lobby_admits(&room->lobby) == REFUSAL_NONE;
    place->is_watchable = spectators_check(room) == REFUSAL_NONE;
    place->has_password = password_is_set(&room->password);
}

struct person directory_find(const struct directory *directory, const char *folded)
{
    struct person person = {0};
    struct player *player = players_find(directory->rooms->players, folded);
    if (player != NULL && directory_lists(player)) {
        person.player = player;
        describe(player, &person.place);
        return person;
    }

    const struct roll *roll;
    LIST_FOREACH (roll, &directory->rolls, link) {
        const struct remote_person *remote = index_find(&roll->by_name, folded, strlen(folded));
        if (remote != NULL) {
            return (struct person){remote->place, .shard_id = roll->shard_id};
        }
    }
    return person;
}

static void write_of(const struct directory *directory, const char *shard_id,
                     const struct player *player, const struct place *place)
{
    json_t *packed =
        json_pack(PLACE_FORMAT, place->whereabouts, place->is_hidden, place->room, place->playlist,
                  place->admits, place->is_watchable, place->has_password, place->is_program);
    cluster_send_letter(directory->rooms->players->cluster, shard_id,
                        json_pack("{ss ss ss so}", "kind", "place", "name", player->name, "folded",
                                  player->folded, "place", packed));
}

static uint64_t hash_of(const struct place *place)
{
    static const uint8_t key[crypto_shorthash_KEYBYTES];
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)place, sizeof *place, key);
    return hash;
}

int64_t directory_advance(struct directory *directory)
{
    const struct rooms *rooms = directory->rooms;
    const struct players *players = rooms->players;
    uint32_t version = players->version + players->browsing_version + rooms->version;
    if (version == directory->published_version || !cluster_has_correspondents(players->cluster)) {
        return NEVER_MS;
    }
    if (rooms->context->now_ms < directory->publishes_ms) {
        return directory->publishes_ms;
    }

    struct player *player;
    TAILQ_FOREACH (player, &players->all, links.all) {
        struct place place;
        describe(player, &place);
        uint64_t hash = hash_of(&place);
        if (hash != player->company.published) {
            player->company.published = hash;
            write_of(directory, NULL, player, &place);
        }
    }
    directory->published_version = version;
    directory->publishes_ms = rooms->context->now_ms + PUBLISH_EVERY_MS;
    return NEVER_MS;
}

void directory_note_departure(struct directory *directory, const struct player *player)
{
    if (cluster_has_correspondents(directory->rooms->players->cluster)) {
        write_of(directory, NULL, player, &(struct place){WHERE_OFFLINE});
    }
}

void directory_brief(struct directory *directory, const char *shard_id)
{
    struct player *player;
    TAILQ_FOREACH (player, &directory->rooms->players->all, links.all) {
        struct place place;
        describe(player, &place);
        write_of(directory, shard_id, player, &place);

        /* Otherwise a return to what the rest were last told would not reach this one. */
        if (hash_of(&place) != player->company.published) {
            player->company.published = 0;
        }
    }
}

static struct roll *find_roll(const struct directory *directory, const char *shard_id)
{
    struct roll *roll;
    LIST_FOREACH (roll, &directory->rolls, link) {
        if (strcmp(roll->shard_id, shard_id) == 0) {
            return roll;
        }
    }
    return NULL;
}

static struct roll *open_roll(struct directory *directory, const char *shard_id)
{
    struct roll *roll = find_roll(directory, shard_id);
    if (roll == NULL) {
        roll = memory_new(1, sizeof *roll);
        TEXT_COPY(roll->shard_id, shard_id);
        TAILQ_INIT(&roll->all);
        LIST_INSERT_HEAD(&directory->rolls, roll, link);
    }
    return roll;
}

static void strike_off(struct directory *directory, struct roll *roll, struct remote_person *person)
{
    index_remove(&roll->by_name, &person->by_name);
    TAILQ_REMOVE(&roll->all, person, link);
    directory->remote_count--;
    free(person);
}

static void free_roll(struct directory *directory, struct roll *roll)
{
    struct remote_person *next;
    for (struct remote_person *person = TAILQ_FIRST(&roll->all); person != NULL; person = next) {
        next = TAILQ_NEXT(person, link);
        strike_off(directory, roll, person);
    }
    LIST_REMOVE(roll, link);
    free(roll);
}

void directory_forget(struct directory *directory, const char *shard_id)
{
    struct roll *roll = find_roll(directory, shard_id);
    if (roll != NULL) {
        free_roll(directory, roll);
    }
}

void directory_destroy(struct directory *directory)
{
    struct roll *next;
    for (struct roll *roll = LIST_FIRST(&directory->rolls); roll != NULL; roll = next) {
        next = LIST_NEXT(roll, link);
        free_roll(directory, roll);
    }
}

static struct place unpack_place(json_t *packed)
{
    int whereabouts = WHERE_OFFLINE;
    int playlist = PLAYLIST_NONE;
    int flags[5] = {0};
    const char *room = "";
    json_unpack(packed, PLACE_FORMAT, &whereabouts, &flags[0], &room, &playlist, &flags[1],
                &flags[2], &flags[3], &flags[4]);

    struct place place = {.whereabouts = CLAMP(whereabouts, 0, WHEREABOUTS_COUNT - 1),
                          .is_hidden = flags[0] != 0,
                          .playlist = playlist > 0 && playlist < PLAYLIST_COUNT ? playlist : 0,
                          .admits = flags[1] != 0,
                          .is_watchable = flags[2] != 0,
                          .has_password = flags[3] != 0,
                          .is_program = flags[4] != 0};
    TEXT_COPY(place.room, room);
    return place;
}

void directory_take_letter(struct directory *directory, const char *shard_id, const json_t *letter)
{
    struct roll *roll = open_roll(directory, shard_id);
    struct place place = unpack_place(json_object_get(letter, "place"));
    struct name name;
    TEXT_COPY(name.shown, json_get_text(letter, "name"));
    TEXT_COPY(name.folded, json_get_text(letter, "folded"));

    struct remote_person *person = index_find(&roll->by_name, name.folded, strlen(name.folded));
    if (place.whereabouts == WHERE_OFFLINE) {
        if (person != NULL) {
            strike_off(directory, roll, person);
        }
        return;
    }

    if (person == NULL) {
        person = memory_new(1, sizeof *person);
        person->name = name;
        index_add(&roll->by_name, &person->by_name, person->name.folded, strlen(name.folded),
                  person);
        TAILQ_INSERT_TAIL(&roll->all, person, link);
        directory->remote_count++;
    }
    person->place = place;
}
