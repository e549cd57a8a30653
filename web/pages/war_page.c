#include "web/pages/war_page.h"

#include "web/pages/asset_names.h"
#include "web/pages/page.h"
#include "web/pages/war_model.h"
#include "web/source/public.h"

enum {
    SEASONS_SHOWN = 5
};

void war_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    (void)request;
    const struct survey *survey = live_survey(site->live);
    json_t *war = war_model(site, survey);
    if (war == NULL) {
        page_refuse(site, reply, MHD_HTTP_NOT_FOUND, "This shard has no war.");
        return;
    }

    size_t index;
    json_t *season;
    json_t *seasons = public_seasons(&site->archive, SEASONS_SHOWN);
    json_array_foreach (seasons, index, season) {
        asset_names_show(&site->archive.catalog->rules, "faction", season, "winner");
    }

    page_render(site, reply, "war.html",
                json_pack("{ss ss s[s] sb so so}", "title", "The war", "section", "war", "styles",
                          "map.css", "is_up", survey->is_up, "war", war, "seasons", seasons));
}
