#include "client/model/person_row.h"

#include "base/text.h"

/* What needs an answer, or would surprise, comes before what the two have in common. */
static void describe_tie(struct person_row *row, const struct person_listing *person)
{
    bool is_friend = person->friendship == FRIENDSHIP_MUTUAL;
    row->tie_tone = TONE_GOOD;
    if (person->ignored) {
        row->tie = "ignored";
        row->tie_tone = TONE_BAD;
    } else if (person->friendship == FRIENDSHIP_ASKED) {
        row->tie = "friend request";
        row->tie_tone = TONE_WAITING;
    } else if (person->party_role == PARTY_LEADER) {
        row->tie = is_friend ? "leader, friend" : "party leader";
    } else if (person->party_role == PARTY_MEMBER) {
        row->tie = is_friend ? "party, friend" : "party";
    } else if (is_friend) {
        row->tie = "friend";
    } else {
        row->tie = person->friendship == FRIENDSHIP_OFFERED ? "request sent" : "";
        row->tie_tone = TONE_PLAIN;
    }
}

struct person_row person_row_of(const struct person_listing *person)
{
    static const struct {
        const char *alone;
        const char *before_room; /* or NULL */
    } places[WHEREABOUTS_COUNT] = {
        [WHERE_OFFLINE] = {"offline"},
        [WHERE_HIDDEN] = {"online"},
        [WHERE_SHARD_SCREEN] = {"on the shard screen"},
        [WHERE_LOBBY] = {"in a lobby", "waiting in "},
        [WHERE_MATCH] = {"in a match", "playing in "},
        [WHERE_WATCHING] = {"watching", "watching "},
    };

    struct person_row row = {.way_there = "", .is_offline = person->whereabouts == WHERE_OFFLINE};
    TEXT_COPY(row.name, name_label(person->name, person->program).text);
    describe_tie(&row, person);

    int where = person->whereabouts < WHEREABOUTS_COUNT ? person->whereabouts : WHERE_HIDDEN;
    if (person->room[0] != '\0' && places[where].before_room != NULL) {
        TEXT_FORMAT(row.place, "%s%s", places[where].before_room, person->room);
    } else {
        TEXT_COPY(row.place, places[where].alone);
    }

    if (person->can_join) {
        row.way_there = "join";
    } else if (person->is_with_you) {
        row.way_there = "here";
    } else if (person->can_watch) {
        row.way_there = "watch";
    }
    row.has_way = person->can_join || (person->can_watch && !person->is_with_you);
    return row;
}

struct person_row person_row_of_self(const struct player_record *own, const struct people *people)
{
    struct person_row row = {.tie = "you", .tie_tone = TONE_OWN, .way_there = "", .is_own = true};
    TEXT_COPY(row.name, name_label(own->name, own->program).text);
    TEXT_COPY(row.place, people->hides ? "hidden" : "visible");
    if (people->party_role == PARTY_OUTSIDER) {
        TEXT_APPEND(row.place, people->hides ? " from non-friends" : " to everyone");
        return row;
    }

    row.tie = people->party_role == PARTY_LEADER ? "you, leader" : "you, party";
    TEXT_APPEND(row.place, people->shares_vehicle ? ", one vehicle" : ", own vehicles");
    return row;
}
