#include "gateway/hosting/query.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/settings/room_settings.h"

enum {
    DEFAULT_TOP_ROWS = 10,
    MAX_ROOM_PAGES = 170,
};

/* Is called when the inquiry has opened, and again after each answer. */
typedef enum query_outcome query_step(struct query *query, const struct client *client);

static enum query_outcome ask(struct query *query, enum message_type type, const void *body)
{
    query->questions_asked++;
    inquiry_ask(&query->inquiry, type, body);
    return QUERY_WAITING;
}

static json_t *record_json(const struct player_record *record)
{
    return json_pack("{ss sI sI sI sI sf so*}", "name", record->name, "wins",
                     (json_int_t)record->wins, "frags", (json_int_t)record->frags, "deaths",
                     (json_int_t)record->deaths, "rounds", (json_int_t)record->rounds, "rating",
                     (double)record->rating_hundredths / 100, "program",
                     record->program ? json_true() : NULL);
}

static enum query_outcome step_stats(struct query *query, const struct client *client)
{
    struct ask_stats question;
    TEXT_COPY(question.name, query->argument[0] != '\0' ? query->argument : query->own_name);
    if (query->questions_asked == 0) {
        return ask(query, MESSAGE_ASK_STATS, &question);
    }

    if (!client->answers.stats.found) {
        error_set(&query->error, "No player is named '%s'.", question.name);
        return QUERY_FAILED;
    }
    query->answer = record_json(&client->answers.stats.record);

    return QUERY_ANSWERED;
}

/* Takes [N] and [programs], in either order. */
static bool parse_top(const char *argument, int64_t *count, bool *of_programs)
{
    char words[NAME_SIZE];
    char *rest;
    TEXT_COPY(words, argument);
    for (char *word = strtok_r(words, " ", &rest); word != NULL;
         word = strtok_r(NULL, " ", &rest)) {
        if (strcmp(word, "programs") == 0) {
            *of_programs = true;
        } else if (!text_to_int(word, 1, LEADERBOARD_ROWS, count)) {
            return false;
        }
    }
    return true;
}

static enum query_outcome step_top(struct query *query, const struct client *client)
{
    int64_t count = DEFAULT_TOP_ROWS;
    struct ask_leaderboard question = {0};
    if (!parse_top(query->argument, &count, &question.programs)) {
        error_set(&query->error,
                  "top takes a number of rows from 1 to %d, and 'programs' for theirs.",
                  LEADERBOARD_ROWS);
        return QUERY_MISUSED;
    }
    if (query->questions_asked == 0) {
        return ask(query, MESSAGE_ASK_LEADERBOARD, &question);
    }

    const struct leaderboard *board = &client->answers.leaderboard;
    query->answer = json_array();
    /* A first-release shard has no programs, and answers with people. */
    for (int i = 0; board->programs == question.programs && i < MIN(count, board->rows_count);
         i++) {
        json_array_append_new(query->answer, record_json(&board->rows[i]));
    }
    return QUERY_ANSWERED;
}

/* `state` is NULL where the rows need none. */
static void add_rooms(json_t *rows, const struct room_listing *rooms, int count, const char *state)
{
    for (const struct room_listing *room = rooms; room < rooms + count; room++) {
        json_array_append_new(rows,
                              json_pack("{si ss ss ss si si ss*}", "id", room->id, "name",
                                        room->name, "owner", name_without_label(room->owner),
                                        "mode", mode_name(room->mode), "seats_taken",
                                        room->seats_taken, "seats", room->seats, "state", state));
    }
}

/* Each page has some open rooms and some running matches. */
static enum query_outcome step_rooms(struct query *query, const struct client *client)
{
    bool wants_all = strcmp(query->argument, "--all") == 0;
    if (!wants_all && query->argument[0] != '\0') {
        error_set(&query->error, "rooms takes only --all, which adds the running matches.");
        return QUERY_MISUSED;
    }

    int pages = query->questions_asked;
    if (pages == 0) {
        query->answer = json_array();
        query->running_matches = json_array();
        return ask(query, MESSAGE_BROWSE, &(struct browse){0});
    }

    const struct shard_screen *page = &client->shard_screen;
    bool has_more = pages * ROOMS_PER_PAGE < page->room_total;
    add_rooms(query->answer, page->rooms, page->rooms_count, wants_all ? "open" : NULL);
    if (wants_all) {
        add_rooms(query->running_matches, page->matches, page->matches_count, "running");
        has_more = has_more || pages * MATCHES_PER_PAGE < page->watchable_total;
    }
    if (has_more && pages < MAX_ROOM_PAGES) {
        return ask(query, MESSAGE_BROWSE, &(struct browse){pages * ROOMS_PER_PAGE});
    }

    json_array_extend(query->answer, query->running_matches);
    return QUERY_ANSWERED;
}

/* The order may shift between two pages, and bring someone twice. */
static void add_person(json_t *rows, const struct person_listing *person)
{
    static const char *const places[WHEREABOUTS_COUNT] = {[WHERE_SHARD_SCREEN] = "shard",
                                                          [WHERE_LOBBY] = "lobby",
                                                          [WHERE_MATCH] = "match",
                                                          [WHERE_WATCHING] = "watching"};

    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *name = json_object_get(json_array_get(rows, i), "name");
        if (strcmp(json_string_value(name), person->name) == 0) {
            return;
        }
    }

    const char *where =
        person->whereabouts < WHEREABOUTS_COUNT ? places[person->whereabouts] : NULL;
    json_array_append_new(
        rows, json_pack("{ss ss? ss? ss? sb}", "name", person->name, "where", where, "room",
                        person->room[0] != '\0' ? person->room : NULL, "playlist",
                        playlist_get(person->playlist)->name, "program", person->program));
}

/* A first-release shard tells only some names, and not where they are. */
static enum query_outcome step_who_of_first_release(struct query *query,
                                                    const struct client *client)
{
    if (query->questions_asked == 0) {
        return ask(query, MESSAGE_BROWSE, &(struct browse){0});
    }

    query->answer = json_array();
    for (int i = 0; i < client->shard_screen.online_count; i++) {
        struct person_listing person = {.whereabouts = WHERE_HIDDEN};
        TEXT_COPY(person.name, client->shard_screen.online[i].text);
        add_person(query->answer, &person);
    }
    return QUERY_ANSWERED;
}

static enum query_outcome step_who(struct query *query, const struct client *client)
{
    if (!social_is_offered(client)) {
        return step_who_of_first_release(query, client);
    }

    const struct people *page = client->lookups.list.answer;
    int first = query->questions_asked * PEOPLE_PER_PAGE;
    if (query->questions_asked == 0) {
        query->answer = json_array();
    }
    for (int i = 0; page != NULL && i < page->rows_count; i++) {
        if (page->rows[i].whereabouts != WHERE_OFFLINE) {
            add_person(query->answer, &page->rows[i]);
        }
    }
    if (first >= MAX_LISTED_PEOPLE || (page != NULL && first >= page->total)) {
        return QUERY_ANSWERED;
    }

    query->questions_asked++;
    inquiry_ask_people(&query->inquiry, first);
    return QUERY_WAITING;
}

static json_t *region_json(const struct war_view *war, const struct region_listing *region)
{
    json_t *neighbours = json_array();
    for (int i = 0; i < war->regions_count; i++) {
        if ((region->neighbours & region_bit(i)) != 0) {
            json_array_append_new(neighbours, json_string(war->regions[i].name));
        }
    }
    return json_pack("{ss ss ss si so sb}", "name", region->name, "theatre",
                     room_theatre_name(region->theatre), "owner", war->sides[region->owner].id,
                     "hold", region->hold, "neighbours", neighbours, "front", region->is_front);
}

static enum query_outcome step_war(struct query *query, const struct client *client)
{
    if (query->questions_asked == 0 && client->welcome.revision >= REVISION_SECOND_RELEASE) {
        return ask(query, MESSAGE_ASK_WAR, NULL);
    }

    const struct war_view *war = &client->war.view;
    if (war->season == 0) {
        error_set(&query->error, "%s", refusal_text(REFUSAL_NO_WAR));
        return QUERY_FAILED;
    }

    char ends[CLOCK_TEXT_SIZE];
    json_t *regions = json_array();
    clock_format(war->ends, ends);
    for (int i = 0; i < war->regions_count; i++) {
        json_array_append_new(regions, region_json(war, &war->regions[i]));
    }
    query->answer =
        json_pack("{si ss so}", "season", war->season, "ends", ends, "regions", regions);
    return QUERY_ANSWERED;
}

static enum query_outcome step_export(struct query *query, const struct client *client)
{
    if (query->questions_asked++ == 0) {
        inquiry_ask_export(&query->inquiry);
        return QUERY_WAITING;
    }

    query->answer = json_incref(client->answers.export.sections);
    return QUERY_ANSWERED;
}

/* The shard answers by saying goodbye. */
static enum query_outcome step_forget(struct query *query, const struct client *client)
{
    if (client->farewell == REFUSAL_FORGOTTEN) {
        query->answer = json_pack("{ss}", "result", client->farewell_text);
        return QUERY_ANSWERED;
    }

    if (strcmp(query->argument, query->own_name) != 0) {
        error_set(&query->error,
                  "Nothing was erased. To erase your own name for good, type it again: forget %s",
                  query->own_name);
        return QUERY_FAILED;
    }
    return ask(query, MESSAGE_FORGET_ME, NULL);
}

static query_step *const steps[QUERY_KIND_COUNT] = {
    [QUERY_STATS] = step_stats,   [QUERY_TOP] = step_top,       [QUERY_ROOMS] = step_rooms,
    [QUERY_EXPORT] = step_export, [QUERY_FORGET] = step_forget, [QUERY_WHO] = step_who,
    [QUERY_WAR] = step_war,
};

struct query *query_start(struct hosting *hosting, enum query_kind kind, const char *argument,
                          const struct client_config *login, struct task *asker)
{
    struct query *query = memory_new(1, sizeof *query);
    query->kind = kind;
    query->argument = argument;
    query->own_name = login->name;
    inquiry_open(&query->inquiry, hosting, login, LOGIN_QUERY, asker);
    return query;
}

enum query_outcome query_advance(struct query *query)
{
    const struct inquiry *inquiry = &query->inquiry;
    if (inquiry_is_waiting(inquiry)) {
        return QUERY_WAITING;
    }

    bool is_erased = query->kind == QUERY_FORGET && inquiry->client->farewell == REFUSAL_FORGOTTEN;
    if (inquiry->state == INQUIRY_FAILED && !is_erased) {
        error_set(&query->error, "%s", inquiry_failure(inquiry));
        return QUERY_FAILED;
    }
    return steps[query->kind](query, inquiry->client);
}

void query_free(struct query *query)
{
    if (query != NULL) {
        inquiry_close(&query->inquiry);
        json_decref(query->answer);
        json_decref(query->running_matches);
        free(query);
    }
}
