#include "web/pages/player_page.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "room/settings/rank.h"
#include "shardd/records/standings.h"
#include "web/charts/plot.h"
#include "web/pages/asset_names.h"
#include "web/pages/page.h"
#include "web/source/public.h"

/* Changes come in bursts with days between them, so they are spaced evenly. NULL without two. */
static json_t *chart_ratings(const json_t *ratings)
{
    size_t count = json_array_size(ratings);
    if (count < 2) {
        return NULL;
    }

    double *values = memory_new(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = json_number_value(json_object_get(json_array_get(ratings, i), "rating"));
    }
    json_t *chart = plot_line(values, (int)count);
    free(values);

    json_object_update_new(chart, json_pack("{sO sO sI}", "first", json_array_get(ratings, 0),
                                            "latest", json_array_get(ratings, count - 1), "count",
                                            (json_int_t)count));
    return chart;
}

static void name_assets(const struct ruleset *rules, json_t *player)
{
    size_t index;
    json_t *weapon;
    json_array_foreach (json_object_get(player, "weapons"), index, weapon) {
        asset_names_show(rules, "weapon", weapon, "weapon");
    }
    asset_names_show(rules, "faction", player, "faction");
    asset_names_show(rules, "vehicle", player, "last_preset");
}

void player_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    struct archive *archive = &site->archive;
    char name[NAME_KEY_SIZE];
    TEXT_COPY(name, request->rest[0] != '\0' ? request->rest : request_argument(request, "name"));
    int64_t id = public_find_player(archive, text_trim(name));
    json_t *player = id != 0 ? public_player(archive, id) : NULL;
    if (player == NULL) {
        page_refuse(site, reply, MHD_HTTP_NOT_FOUND, "No player has that name.");
        return;
    }

    struct player_record record;
    standings_read_player(&archive->database, id, &record);
    json_t *chart = chart_ratings(json_object_get(player, "ratings"));
    json_object_del(player, "ratings");
    name_assets(&archive->catalog->rules, player);

    page_render(site, reply, "player.html",
                json_pack("{ss ss so? so}", "title", json_get_text(player, "name"), "rank",
                          rank_name(&record), "chart", chart, "player", player));
}
