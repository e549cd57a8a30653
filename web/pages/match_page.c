#include "web/pages/match_page.h"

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

/* Each round as a list of its results. */
static json_t *group_by_round(const struct ruleset *rules, const json_t *results)
{
    json_t *rounds = json_array();
    json_t *round = NULL;

    size_t index;
    json_t *result;
    json_array_foreach (results, index, result) {
        int64_t number = json_get_number(result, "round");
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
    json_t *match = text_to_int(request->rest, 1, INT64_MAX, &id)
                        ? public_match(&site->archive, id, MOST_ROUNDS_SHOWN)
                        : NULL;
    if (match == NULL) {
        page_refuse(site, reply, MHD_HTTP_NOT_FOUND, "No match has that number.");
        return;
    }

    const json_t *results = json_object_get(match, "results");
    json_t *model =
        json_pack("{so so so so}", "title", json_sprintf("Match %lld", (long long)id), "totals",
                  public_match_totals(&site->archive, id, MOST_TOTALS_SHOWN), "rounds",
                  group_by_round(&site->archive.catalog->rules, results), "match", match);
    json_object_del(match, "results");
    page_render(site, reply, "match.html", model);
}
