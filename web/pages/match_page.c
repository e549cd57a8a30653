#include "web/pages/match_page.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/json.h"
#include "base/text.h"
#include "web/pages/asset_names.h"
#include "web/pages/page.h"
#include "web/source/public.h"

enum {
    /* A room can play on for days. Its totals count every round. */
    MOST_ROUNDS_SHOWN = 20,
    MOST_TOTALS_SHOWN = 50,
};

struct total {
    const char *name;
    bool is_program;
    json_int_t rounds;
    json_int_t wins;
    json_int_t frags;
    json_int_t deaths;
};

struct totals {
    struct total *all;
    int count;
};

static struct total *total_of(struct totals *totals, const char *name)
{
    for (int i = 0; i < totals->count; i++) {
        if (strcmp(totals->all[i].name, name) == 0) {
            return &totals->all[i];
        }
    }

    struct total *total = ARRAY_APPEND(totals);
    total->name = name;
    return total;
}

static int best_first(const void *first, const void *second)
{
    const struct total *a = first;
    const struct total *b = second;
    if (a->wins != b->wins) {
        return a->wins > b->wins ? -1 : 1;
    }
    if (a->frags != b->frags) {
        return a->frags > b->frags ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

/* Without those who hide, whose rows can't be told apart. */
static json_t *add_up(const json_t *results)
{
    struct totals totals = {0};
    size_t index;
    const json_t *result;
    json_array_foreach (results, index, result) {
        if (json_get_text(result, "name")[0] != '\0') {
            struct total *total = total_of(&totals, json_get_text(result, "name"));
            total->is_program = json_get_flag(result, "program");
            total->rounds++;
            total->wins += json_get_number(result, "won");
            total->frags += json_get_number(result, "frags");
            total->deaths += json_get_number(result, "deaths");
        }
    }
    if (totals.count > 0) {
        qsort(totals.all, (size_t)totals.count, sizeof *totals.all, best_first);
    }

    json_t *rows = json_array();
    for (int i = 0; i < MIN(totals.count, MOST_TOTALS_SHOWN); i++) {
        const struct total *total = &totals.all[i];
        json_array_append_new(rows, json_pack("{ss sb sI sI sI sI}", "name", total->name, "program",
                                              total->is_program, "rounds", total->rounds, "wins",
                                              total->wins, "frags", total->frags, "deaths",
                                              total->deaths));
    }
    free(totals.all);
    return rows;
}

/* The latest rounds, each as a list of its results. */
static json_t *group_by_round(const struct ruleset *rules, const json_t *results)
{
    int64_t last = json_get_number(json_array_get(results, json_array_size(results) - 1), "round");
    json_t *rounds = json_array();
    json_t *round = NULL;

    size_t index;
    json_t *result;
    json_array_foreach (results, index, result) {
        int64_t number = json_get_number(result, "round");
        if (number <= last - MOST_ROUNDS_SHOWN) {
            continue;
        }
        if (round == NULL || number != json_get_number(json_array_get(round, 0), "round")) {
            round = json_array();
            json_array_append_new(rounds, round);
            asset_names_show(rules, "map", result, "map");
        }
        asset_names_show(rules, "vehicle", result, "vehicle");
        json_array_append(round, result);
    }
    return rounds;
}

void match_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    int64_t id = 0;
    json_t *match =
        text_to_int(request->rest, 1, INT64_MAX, &id) ? public_match(&site->archive, id) : NULL;
    if (match == NULL) {
        page_refuse(site, reply, MHD_HTTP_NOT_FOUND, "No match has that number.");
        return;
    }

    const json_t *results = json_object_get(match, "results");
    json_t *model =
        json_pack("{so so so so}", "title", json_sprintf("Match %lld", (long long)id), "totals",
                  add_up(results), "rounds", group_by_round(&site->archive.catalog->rules, results),
                  "match", match);
    json_object_del(match, "results");
    page_render(site, reply, "match.html", model);
}
