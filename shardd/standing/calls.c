#include "shardd/standing/calls.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "shardd/social/talk.h"
#include "shardd/standing/calendar.h"

enum {
    CALLED_ELSEWHERE = -1 /* no player has this id */
};

static void call(struct people_state *people, struct player *player, const char *room,
                 int64_t left_s)
{
    struct prompt prompt = {.kind = PROMPT_CALL, .lasts_ms = PROMPT_LASTS_MS};
    char span[SPAN_TEXT_SIZE];
    calendar_format_span(left_s, span);
    if (left_s > 0) {
        TEXT_FORMAT(prompt.text, "Your match in %s starts in %s. Go there?", room, span);
    } else {
        TEXT_FORMAT(prompt.text, "Your match in %s is due. Go there?", room);
    }
    TEXT_FORMAT(prompt.yes, "/room %s", room);

    char line[CHAT_SIZE];
    TEXT_FORMAT(line, "%s Type %s", prompt.text, prompt.yes);
    talk_notify(people->talk, player, line);
    talk_prompt(player, &prompt);
}

static void call_entry(struct people_state *people, const struct name *room,
                       struct listed_player *entry, int64_t left_s)
{
    struct person person = directory_find(&people->directory, entry->name.folded);
    struct player *player = person.player;
    if (player != NULL && player->session != NULL && entry->called != player->id) {
        const struct room *own = player_own_room(player);
        if (own == NULL || strcmp(own->folded, room->folded) != 0) {
            call(people, player, room->shown, left_s);
        }
        entry->called = player->id;
    } else if (person.shard_id != NULL && entry->called != CALLED_ELSEWHERE) {
        cluster_send_letter(people->players->cluster, person.shard_id,
                            json_pack("{ss ss ss sI}", "kind", "call", "to", entry->name.folded,
                                      "room", room->shown, "left", (json_int_t)left_s));
        entry->called = CALLED_ELSEWHERE;
    } else if (person.place.whereabouts == WHERE_OFFLINE) {
        entry->called = 0;
    }
}

void calls_make(struct people_state *people, struct charter *charter, int64_t left_s)
{
    for (int i = 0; i < charter->roster.count; i++) {
        call_entry(people, &charter->name, &charter->roster.all[i], left_s);
    }
}

void calls_reset(struct charter *charter)
{
    for (int i = 0; i < charter->roster.count; i++) {
        charter->roster.all[i].called = 0;
    }
}

void calls_take_letter(struct people_state *people, const json_t *letter)
{
    if (strcmp(json_get_text(letter, "kind"), "call") != 0) {
        return;
    }

    struct player *player = players_find(people->players, json_get_text(letter, "to"));
    if (player != NULL && player->session != NULL) {
        call(people, player, json_get_text(letter, "room"), json_get_number(letter, "left"));
    }
}
