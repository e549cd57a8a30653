#include "web/pages/top_request.h"

#include <string.h>

#include "base/clock.h"
#include "base/macros.h"
#include "base/text.h"
#include "web/source/public.h"

bool top_request_read(const struct http_request *request, int usual_rows, struct top_query *query,
                      struct error *error)
{
    static const char *const keys[] = {"by", "period", "playlist"};
    const char *words[COUNT_OF(keys) + 3] = {"1"};
    int count = 1;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (request_argument(request, keys[i])[0] != '\0') {
            words[count++] = request_argument(request, keys[i]);
        }
    }

    const char *season = request_argument(request, "season");
    if (season[0] != '\0') {
        words[count++] = "season";
    }
    if (season[0] != '\0' && strcmp(season, "now") != 0) {
        words[count++] = season;
    }
    if (!top_query_parse(query, words, count, clock_wall_s(), error)) {
        return false;
    }

    const char *rows = request_argument(request, "rows");
    query->limit = usual_rows;
    query->of_programs = strcmp(request_argument(request, "of"), "programs") == 0;
    return rows[0] == '\0' || text_to_int(rows, 1, PUBLIC_MOST_ROWS, &query->limit) ||
           FAIL(error, "rows is a number from 1 to %d", PUBLIC_MOST_ROWS);
}
