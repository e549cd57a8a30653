#include "shardd/people/visit.h"

#include "base/json.h"
#include "base/text.h"
#include "shardd/people/invitation.h"
#include "shardd/people/party_life.h"
#include "shardd/players/transfer.h"
#include "shardd/rooms/asset_reload.h"
#include "shardd/rooms/entrance.h"

static bool may_know(const struct people_state *people, const struct player *player,
                     const struct name *name, const struct person *person)
{
    const struct player *other = person->player;
    bool is_with_them =
        other != NULL &&
        (other == player || (player->room != NULL && player_own_room(other) == player->room) ||
         (player->company.party != NULL && other->company.party == player->company.party));
    return is_with_them ||
           circle_find(&player->company.circle, name->folded)->friendship == FRIENDSHIP_MUTUAL ||
           (person->place.room[0] != '\0' &&
            invitation_is_held(people, player, name->shown, person->place.room));
}

struct place visit_see_place(const struct people_state *people, const struct player *player,
                             const struct name *name, const struct person *person)
{
    if (person->place.is_hidden && (player == NULL || !may_know(people, player, name, person))) {
        return (struct place){.whereabouts = WHERE_HIDDEN};
    }

    struct place place = person->place;
    if (player != NULL && place.has_password) {
        place.has_password = !invitation_is_held(people, player, name->shown, place.room);
    }
    return place;
}

static void enter(struct people_state *people, struct player *player, const struct errand *errand)
{
    if (asset_reload_renew_player(people->rooms, player)) {
        errands_add(&people->errands, errand, people->context->now_ms);
        return;
    }

    struct room *room = rooms_find(people->rooms, errand->goal);
    bool only_watches = errand->kind == ERRAND_WATCH;
    if (room != NULL && player_own_room(player) == room) {
        return;
    }

    enum refusal refusal = room != NULL ? entrance_visit(people->rooms, player, room, only_watches)
                                        : REFUSAL_NO_SUCH_ROOM;
    if (refusal == REFUSAL_PASSWORD) {
        talk_tell(people->talk, player, "%s has a password. Ask someone there to /invite you.",
                  errand->goal);
    } else if (refusal != REFUSAL_NONE) {
        talk_tell(people->talk, player, "%s", refusal_text(refusal));
    } else if (!only_watches && player->location == LOCATION_WATCHING) {
        talk_tell(people->talk, player, "%s has no place for you just now, so you are watching.",
                  errand->goal);
    }
}

static void run(struct people_state *people, struct player *player, const struct errand *errand)
{
    if (errand->kind == ERRAND_PARTY) {
        party_life_join(people, player, errand->goal);
    } else {
        enter(people, player, errand);
    }
}

static void set_out(struct people_state *people, struct player *player, const struct person *person,
                    enum errand_kind kind, const char *goal)
{
    struct errand errand = {.kind = kind};
    TEXT_COPY(errand.folded, player->folded);
    TEXT_COPY(errand.goal, goal);
    if (person->shard_id == NULL) {
        run(people, player, &errand);
        return;
    }

    enum refusal refusal = transfer_to_shard(people->players, player, person->shard_id);
    if (refusal != REFUSAL_NONE) {
        talk_tell(people->talk, player, "%s", refusal_text(refusal));
        return;
    }
    cluster_send_letter(people->players->cluster, person->shard_id,
                        json_pack("{ss ss si ss}", "kind", "errand", "to", player->folded, "errand",
                                  kind, "goal", goal));
}

/* Tells them why not. */
static bool may_leave(struct people_state *people, struct player *player)
{
    if (entrance_is_needed_there(player)) {
        talk_tell(people->talk, player,
                  "Your room would close on the others. Hand it over, or leave it, first.");
        return false;
    }
    if (!allowance_spend(&player->allowances.rooms, &rate_player_rooms, people->context->now_ms)) {
        talk_tell(people->talk, player, "%s", refusal_text(REFUSAL_ROOMS_TOO_FAST));
        return false;
    }
    return true;
}

/* What follows their name in the words for why they can't be visited, or NULL if they may be. */
static const char *obstacle(const struct player *player, const struct person *person,
                            const struct place *place, bool only_watches)
{
    switch (place->whereabouts) {
    case WHERE_OFFLINE:
        return "is not online";
    case WHERE_HIDDEN:
        return "shows only their friends where they are";
    case WHERE_SHARD_SCREEN:
        return "is on the shard screen, in no room. A /party goes into rooms together";
    default:
        break;
    }

    if (person->player != NULL && person->player->room == player->room &&
        (only_watches || player->location == LOCATION_ROOM)) {
        return "is here with you";
    }
    if (only_watches && !place->is_watchable) {
        return place->whereabouts == WHERE_LOBBY ? "is in a lobby, with no match to watch yet"
                                                 : "is in a match that can't be watched";
    }
    if (!place->admits && !place->is_watchable) {
        return "is in a room that has no place just now, and can't be watched";
    }
    return place->has_password && person->player == NULL
               ? "is in a room with a password. Ask them to /invite you"
               : NULL;
}

void visit_person(struct people_state *people, struct player *player, const struct name *name,
                  bool only_watches)
{
    struct person person = directory_find(&people->directory, name->folded);
    struct place place = visit_see_place(people, player, name, &person);
    const char *words = obstacle(player, &person, &place, only_watches);
    if (words != NULL) {
        talk_tell(people->talk, player, "%s %s.",
                  name_label(name->shown, person.place.is_program).text, words);
        return;
    }

    if (may_leave(people, player)) {
        bool watches = only_watches || (place.whereabouts == WHERE_WATCHING && place.is_watchable);
        if (invitation_is_held(people, player, name->shown, NULL)) {
            invitation_close(player, name->shown);
        }
        set_out(people, player, &person, watches ? ERRAND_WATCH : ERRAND_JOIN, place.room);
    }
}

void visit_room(struct people_state *people, struct player *player, const char *name)
{
    const struct room *room = rooms_find(people->rooms, name);
    const struct remote_shard *other =
        room == NULL ? cluster_find_room(people->players->cluster, name) : NULL;
    if (room == NULL && other == NULL) {
        talk_tell(people->talk, player, "%s", refusal_text(REFUSAL_NO_SUCH_ROOM));
    } else if (room != NULL && player_own_room(player) == room) {
        talk_tell(people->talk, player, "You are in %s already.", room->name);
    } else if (may_leave(people, player)) {
        struct person there = {.shard_id = other != NULL ? other->id : NULL};
        set_out(people, player, &there, ERRAND_JOIN, room != NULL ? room->name : name);
    }
}

void visit_party(struct people_state *people, struct player *player, const struct name *host)
{
    struct person person = directory_find(&people->directory, host->folded);
    if (person.shard_id != NULL && !may_leave(people, player)) {
        return;
    }

    /* Their old party must not follow them there. */
    if (person.shard_id != NULL && player->company.party != NULL) {
        party_life_leave(people, player);
    }
    invitation_close(player, host->shown);
    set_out(people, player, &person, ERRAND_PARTY, host->shown);
}

void visit_note_arrival(struct people_state *people, struct player *player)
{
    struct errand errand;
    if (errands_take(&people->errands, player->folded, people->context->now_ms, &errand)) {
        run(people, player, &errand);
    }
}

void visit_take_letter(struct people_state *people, const json_t *letter)
{
    int64_t kind = json_get_number(letter, "errand");
    if (kind < 0 || kind >= ERRAND_KINDS) {
        return;
    }

    struct errand errand = {.kind = (enum errand_kind)kind};
    TEXT_COPY(errand.folded, json_get_text(letter, "to"));
    TEXT_COPY(errand.goal, json_get_text(letter, "goal"));
    errands_add(&people->errands, &errand, people->context->now_ms);

    struct player *player = players_find(people->players, errand.folded);
    if (player != NULL && player->session != NULL) {
        visit_note_arrival(people, player);
    }
}
