/* Which leaderboard a request asks for. */
#pragma once

#include "base/error.h"
#include "shardd/stats/top_query.h"
#include "web/http/exchange.h"

/* From the arguments rows, by, period, playlist and season, which mean what they do to shardctl.
 * `season=now` is the present one. */
bool top_request_read(const struct http_request *request, int usual_rows, struct top_query *query,
                      struct error *error);
