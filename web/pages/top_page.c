#include "web/pages/top_page.h"

#include "base/clock.h"
#include "shardd/records/war/moves.h"
#include "web/pages/page.h"
#include "web/pages/period_words.h"
#include "web/pages/top_request.h"
#include "web/source/public.h"

enum {
    USUAL_ROWS = 25
};

static int32_t last_season_ended(struct archive *archive)
{
    return moves_read_last_ending(&archive->database, archive->catalog->campaign.key).season;
}

void top_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    struct top_query query;
    struct error error;
    if (!top_request_read(request, USUAL_ROWS, &query, &error)) {
        page_refuse(site, reply, MHD_HTTP_BAD_REQUEST, "There is no such leaderboard.");
        return;
    }

    int32_t present_season = last_season_ended(&site->archive) + 1;
    bool has_period = query.period.key[0] != '\0';
    json_t *rows = public_top(&site->archive, query);
    bool has_more = (int64_t)json_array_size(rows) == query.limit && query.limit < PUBLIC_MOST_ROWS;

    json_t *model = json_pack("{ss ss so ss sb so? ss? si si si sb}", "title", "Leaderboard",
                              "section", "top", "rows", rows, "by", top_column_name(query.column),
                              "has_chosen", request_argument(request, "by")[0] != '\0', "period",
                              has_period ? period_words(&query.period, clock_wall_s()) : NULL,
                              "playlist", query.playlist, "season",
                              query.season == TOP_PRESENT_SEASON ? present_season : query.season,
                              "present_season", present_season, "more_rows",
                              has_more ? PUBLIC_MOST_ROWS : 0, "of_programs", query.of_programs);
    page_render(site, reply, "top.html", model);
}
