#include "shardd/commands/lookup_commands.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "room/settings/rank.h"
#include "shardd/commands/paragraph.h"
#include "shardd/people/people_list.h"
#include "shardd/sessions/session_send.h"

enum {
    MOST_LISTED_FRIENDS = 36, /* of each kind */
    MOST_LISTED_PLACES = 12,
};

static void add_person(struct paragraph *paragraph, const struct person_listing *row)
{
    char where[2 * NAME_SIZE];
    people_list_say_where(row, where, sizeof where);
    paragraph_add(paragraph, "%s (%s)", name_label(row->name, row->program).text, where);
}

static bool is_same_place(const struct person_listing *one, const struct person_listing *other)
{
    return one->whereabouts == other->whereabouts && strcmp(one->room, other->room) == 0;
}

/* One line for all who are where that row's player is. Returns how many they are, or 0 if an
 * earlier row has had that place. */
static int list_place(const struct chat_call *call, const struct people *page, int row)
{
    const struct person_listing *first = &page->rows[row];
    for (int i = 0; i < row; i++) {
        if (is_same_place(&page->rows[i], first)) {
            return 0;
        }
    }

    char heading[2 * NAME_SIZE] = "Somewhere";
    if (first->whereabouts != WHERE_HIDDEN) {
        people_list_say_where(first, heading, sizeof heading);
        heading[0] = (char)toupper((unsigned char)heading[0]);
    }
    TEXT_APPEND(heading, ": ");

    struct paragraph paragraph = paragraph_begin(call, heading, ", ");
    int count = 0;
    for (int i = row; i < page->rows_count; i++) {
        if (is_same_place(&page->rows[i], first)) {
            paragraph_add(&paragraph, "%s",
                          name_label(page->rows[i].name, page->rows[i].program).text);
            count++;
        }
    }
    paragraph_end(&paragraph);
    return count;
}

void chat_run_who(const struct chat_call *call)
{
    struct people page;
    enum refusal refusal = people_list_read(&call->shard->people, call->player->session,
                                            &(struct ask_people){0}, &page);
    if (refusal != REFUSAL_NONE) {
        session_refuse(call->player->session, MESSAGE_SAY, refusal);
        return;
    }

    int others = page.online_total - 1;
    if (others <= 0) {
        chat_call_answer(call, "Nobody else is online.");
        return;
    }
    chat_call_answer(call, "You and %d %s are online.", others, others == 1 ? "other" : "others");

    int places = 0;
    for (int i = 0; i < page.rows_count && places < MOST_LISTED_PLACES; i++) {
        int count = page.rows[i].whereabouts != WHERE_OFFLINE ? list_place(call, &page, i) : 0;
        if (count > 0) {
            others -= count;
            places++;
        }
    }
    if (others > 0) {
        chat_call_answer(call, "...and %d more.", others);
    }
}

struct friend_kind {
    const char *heading;
    enum friendship friendship;
    bool is_online; /* for a mutual one */
};

/* Returns how many there are. */
static int list_friends(const struct chat_call *call, const struct friend_kind *kind)
{
    const struct social_circle *circle = &call->player->company.circle;
    struct paragraph paragraph = paragraph_begin(call, kind->heading, ", ");
    int count = 0;
    for (int i = 0; i < circle->count; i++) {
        struct person_listing row;
        people_list_describe(&call->shard->people, call->player, &circle->all[i].name, &row);
        bool is_online = row.friendship == FRIENDSHIP_MUTUAL && row.whereabouts != WHERE_OFFLINE;
        if (row.friendship != (int)kind->friendship || is_online != kind->is_online ||
            ++count > MOST_LISTED_FRIENDS) {
            continue;
        }

        if (is_online) {
            add_person(&paragraph, &row);
        } else {
            paragraph_add(&paragraph, "%s", name_label(row.name, row.program).text);
        }
    }

    if (count > MOST_LISTED_FRIENDS) {
        paragraph_add(&paragraph, "and %d more", count - MOST_LISTED_FRIENDS);
    }
    paragraph_end(&paragraph);
    return count;
}

void chat_run_friends(const struct chat_call *call)
{
    static const struct friend_kind kinds[] = {
        {"Friends online: ", FRIENDSHIP_MUTUAL, true},
        {"Friends offline: ", FRIENDSHIP_MUTUAL},
        {"Waiting for your answer: ", FRIENDSHIP_ASKED},
        {"Yet to answer you: ", FRIENDSHIP_OFFERED},
    };

    int count = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        count += list_friends(call, &kinds[i]);
    }
    if (count == 0) {
        chat_call_answer(call, "Your list of friends is empty. /friend NAME asks someone.");
    }
}

void chat_run_stats(const struct chat_call *call)
{
    const struct player_record *record = call->other != NULL ? call->record : &call->player->record;
    chat_call_answer(call,
                     "%s: %s, rating %.1f, rounds %" PRId64 ", wins %" PRId64 ", frags %" PRId64
                     ", deaths %" PRId64 ".",
                     name_label(record->name, record->program).text, rank_name(record),
                     (double)record->rating_hundredths / 100, record->rounds, record->wins,
                     record->frags, record->deaths);
}
