#include "shardd/people/people_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "room/lobby/pledges.h"
#include "shardd/people/visit.h"

/* In the order of the list. */
enum section {
    SECTION_PARTY,
    SECTION_FRIENDS,
    SECTION_ASKERS,
    SECTION_ROOM,
    SECTION_OTHERS,
    SECTION_OFFLINE,
};

struct candidate {
    enum section section;
    const char *shown;
    const char *folded;
};

struct gathering {
    const struct people_state *people;
    const struct player *player; /* or NULL */
    char starting[NAME_KEY_SIZE];
    struct candidate all[MAX_LISTED_PEOPLE];
    int count;
};

static enum party_role role_in(struct party *party, const char *folded)
{
    const struct party_member *member = party != NULL ? party_find(party, folded) : NULL;
    if (member == NULL) {
        return PARTY_OUTSIDER;
    }
    return member == party->members ? PARTY_LEADER : PARTY_MEMBER;
}

void people_list_describe(const struct people_state *people, const struct player *player,
                          const struct name *name, struct person_listing *row)
{
    struct person person = directory_find(&people->directory, name->folded);
    struct place place = visit_see_place(people, player, name, &person);
    *row = (struct person_listing){.whereabouts = place.whereabouts, .playlist = place.playlist};
    TEXT_COPY(row->name, name->shown);
    TEXT_COPY(row->room, place.room);
    row->program = person.place.is_program;

    const struct room *room = player != NULL ? player->room : NULL;
    row->is_with_you = room != NULL && place.room[0] != '\0' && person.player != NULL &&
                       person.player->room == room;
    bool is_inside = row->is_with_you && player->location == LOCATION_ROOM;
    row->can_join =
        place.admits && !place.has_password && !is_inside && place.whereabouts != WHERE_WATCHING;
    row->can_watch = place.is_watchable && !place.has_password && !row->is_with_you;
    row->can_vote_out = is_inside && !player->is_program && !room->lobby.policy->has_owner &&
                        person.player != player && person.player->location == LOCATION_ROOM &&
                        !pledges_are_opposed(&room->lobby, player->id, person.player->id);
    if (player != NULL) {
        const struct relation *relation = circle_find(&player->company.circle, name->folded);
        row->friendship = relation->friendship;
        row->ignored = relation->is_ignored;
        row->program = row->program || relation->is_program;
        row->party_role = role_in(player->company.party, name->folded);
    }
}

void people_list_say_where(const struct person_listing *row, char *text, size_t size)
{
    static const char *const words[WHEREABOUTS_COUNT] = {
        [WHERE_OFFLINE] = "offline",
        [WHERE_HIDDEN] = "online",
        [WHERE_SHARD_SCREEN] = "on the shard screen",
        [WHERE_LOBBY] = "waiting in ",
        [WHERE_MATCH] = "playing in ",
        [WHERE_WATCHING] = "watching ",
    };
    text_format(text, size, "%s%s", words[row->whereabouts], row->room);
}

static bool is_wanted(const struct gathering *gathering, const char *folded)
{
    return gathering->count < MAX_LISTED_PEOPLE &&
           strncmp(folded, gathering->starting, strlen(gathering->starting)) == 0;
}

static void add(struct gathering *gathering, enum section section, const char *shown,
                const char *folded)
{
    if (is_wanted(gathering, folded) &&
        (gathering->player == NULL || strcmp(folded, gathering->player->folded) != 0)) {
        gathering->all[gathering->count++] = (struct candidate){section, shown, folded};
    }
}

static bool is_in_party(const struct gathering *gathering, const char *folded)
{
    return gathering->player != NULL &&
           role_in(gathering->player->company.party, folded) != PARTY_OUTSIDER;
}

/* Whether gather_own() has dealt with them. */
static bool is_own(const struct gathering *gathering, const char *folded)
{
    const struct player *player = gathering->player;
    return player != NULL && (is_in_party(gathering, folded) ||
                              circle_find(&player->company.circle, folded)->account != 0);
}

static enum section section_of(const struct gathering *gathering, const struct relation *relation)
{
    if (relation->friendship == FRIENDSHIP_ASKED) {
        return SECTION_ASKERS;
    }

    struct person person = directory_find(&gathering->people->directory, relation->name.folded);
    if (person.place.whereabouts == WHERE_OFFLINE) {
        return SECTION_OFFLINE;
    }
    if (relation->friendship == FRIENDSHIP_MUTUAL) {
        return SECTION_FRIENDS;
    }

    const struct room *room = gathering->player->room;
    bool is_here = room != NULL && person.player != NULL && player_own_room(person.player) == room;
    return is_here ? SECTION_ROOM : SECTION_OTHERS;
}

static void gather_own(struct gathering *gathering, const struct player *player)
{
    const struct party *party = player->company.party;
    for (int i = 0; party != NULL && i < party->count; i++) {
        add(gathering, SECTION_PARTY, party->members[i].name.shown, party->members[i].name.folded);
    }

    const struct social_circle *circle = &player->company.circle;
    for (int i = 0; i < circle->count; i++) {
        const struct name *name = &circle->all[i].name;
        if (is_wanted(gathering, name->folded) && !is_in_party(gathering, name->folded)) {
            add(gathering, section_of(gathering, &circle->all[i]), name->shown, name->folded);
        }
    }

    const struct player *other = player->room != NULL ? LIST_FIRST(&player->room->players) : NULL;
    for (; other != NULL; other = LIST_NEXT(other, links.room)) {
        if (!is_own(gathering, other->folded)) {
            add(gathering, SECTION_ROOM, other->name, other->folded);
        }
    }
}

static void gather_others(struct gathering *gathering)
{
    const struct directory *directory = &gathering->people->directory;
    const struct room *room = gathering->player != NULL ? gathering->player->room : NULL;
    for (const struct player *other = TAILQ_FIRST(&gathering->people->players->all);
         other != NULL && gathering->count < MAX_LISTED_PEOPLE;
         other = TAILQ_NEXT(other, links.all)) {
        if (is_wanted(gathering, other->folded) && directory_lists(other) &&
            (room == NULL || player_own_room(other) != room) && !is_own(gathering, other->folded)) {
            add(gathering, SECTION_OTHERS, other->name, other->folded);
        }
    }

    const struct roll *roll;
    LIST_FOREACH (roll, &directory->rolls, link) {
        for (const struct remote_person *other = TAILQ_FIRST(&roll->all);
             other != NULL && gathering->count < MAX_LISTED_PEOPLE;
             other = TAILQ_NEXT(other, link)) {
            /* One who is moving may be on two rolls for a moment. */
            const char *folded = other->name.folded;
            if (is_wanted(gathering, folded) && !is_own(gathering, folded) &&
                directory_find(directory, folded).shard_id == roll->shard_id) {
                add(gathering, SECTION_OTHERS, other->name.shown, folded);
            }
        }
    }
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    return a->section != b->section ? (int)a->section - (int)b->section
                                    : strcmp(a->folded, b->folded);
}

bool people_list_may_ask(struct people_state *people, struct session *session)
{
    int64_t now_ms = people->context->now_ms;
    return allowance_spend(&session->usage.lists, &rate_session_lists, now_ms) &&
           allowance_spend(&people->lists, &rate_shard_lists, now_ms);
}

enum refusal people_list_read(struct people_state *people, struct session *session,
                              const struct ask_people *asked, struct people *page)
{
    if (!people_list_may_ask(people, session)) {
        return REFUSAL_LISTS_TOO_FAST;
    }

    const struct player *player = session->player;
    struct gathering gathering = {people, player};
    name_fold(gathering.starting, asked->starting);
    if (player != NULL) {
        gather_own(&gathering, player);
    }
    gather_others(&gathering);
    qsort(gathering.all, (size_t)gathering.count, sizeof gathering.all[0], compare_candidates);

    *page =
        (struct people){.asked = *asked,
                        .total = gathering.count,
                        .online_total = people->players->count + people->directory.remote_count};
    for (int i = asked->first; i < gathering.count && page->rows_count < PEOPLE_PER_PAGE; i++) {
        struct name name;
        TEXT_COPY(name.shown, gathering.all[i].shown);
        TEXT_COPY(name.folded, gathering.all[i].folded);
        people_list_describe(people, player, &name, &page->rows[page->rows_count++]);
    }
    if (player != NULL) {
        page->hides = player->company.circle.is_hidden;
        page->party_role = role_in(player->company.party, player->folded);
        page->shares_vehicle = player->company.tie.shares_vehicle;
    }
    return REFUSAL_NONE;
}
