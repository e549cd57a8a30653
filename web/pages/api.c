#include "web/pages/api.h"

#include "base/text.h"
#include "room/war/war_json.h"
#include "shardd/records/replay_files.h"
#include "web/pages/top_request.h"
#include "web/source/public.h"
#include "web/source/public_replay.h"

enum {
    MOST_ROUNDS = 200, /* a room may play on without end */
    REPLAY_BLOCK_SIZE = 16 * 1024,
};

void api_refuse(struct http_reply *reply, unsigned status, const char *words)
{
    http_reply_json(reply, status, json_pack("{ss}", "error", words));
}

/* Takes the value over. NULL is something that doesn't exist. */
static void answer(struct http_reply *reply, json_t *value, const char *if_missing)
{
    if (value != NULL) {
        http_reply_json(reply, MHD_HTTP_OK, value);
    } else {
        api_refuse(reply, MHD_HTTP_NOT_FOUND, if_missing);
    }
}

/* NULL, with a refusal, if the shard is down. */
static const struct survey *survey_or_refuse(struct site *site, struct http_reply *reply)
{
    const struct survey *survey = live_survey(site->live);
    if (!survey->is_up) {
        http_reply_json(reply, MHD_HTTP_SERVICE_UNAVAILABLE,
                        json_pack("{ss ss}", "state", "down", "error", "The shard is down."));
    }
    return survey->is_up ? survey : NULL;
}

void api_status(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    (void)request;
    const struct survey *survey = survey_or_refuse(site, reply);
    if (survey != NULL) {
        const struct shard_facts *facts = &site->archive.facts;
        json_t *status = json_pack("{ss si}", "name", facts->name, "port", facts->port);
        json_object_update(status, survey->status);
        http_reply_json(reply, MHD_HTTP_OK, status);
    }
}

void api_rooms(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    (void)request;
    const struct survey *survey = survey_or_refuse(site, reply);
    if (survey != NULL) {
        http_reply_json(reply, MHD_HTTP_OK, public_rooms(&site->archive, survey));
    }
}

void api_top(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    struct top_query query;
    struct error error;
    if (top_request_read(request, TOP_DEFAULT_ROWS, &query, &error)) {
        http_reply_json(reply, MHD_HTTP_OK, public_top(&site->archive, query));
    } else {
        api_refuse(reply, MHD_HTTP_BAD_REQUEST, error.text);
    }
}

void api_player(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    int64_t player = public_find_player(&site->archive, request->rest);
    answer(reply, player != 0 ? public_player(&site->archive, player) : NULL,
           "No player has that name.");
}

/* 0 if the path has none. */
static int64_t match_id_of(const struct http_request *request)
{
    int64_t id = 0;
    return text_to_int(request->rest, 1, INT64_MAX, &id) ? id : 0;
}

void api_match(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    json_t *match = public_match(&site->archive, match_id_of(request), MOST_ROUNDS);
    answer(reply, json_incref(json_object_get(match, "results")), "No match has that id.");
    json_decref(match);
}

void api_war(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    (void)request;
    struct war_view view;
    bool has_war = public_war(&site->archive, live_survey(site->live), &view);
    answer(reply, has_war ? war_json(&view) : NULL, "This shard has no war.");
}

static ssize_t read_replay(void *replay, uint64_t offset, char *bytes, size_t size)
{
    ssize_t count = public_replay_read(replay, bytes, size, offset);
    return count > 0 ? count : MHD_CONTENT_READER_END_WITH_ERROR;
}

void api_replay(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    int64_t match = match_id_of(request);
    size_t size;
    struct public_replay *replay = public_replay_open(&site->archive, match, &size);
    if (replay == NULL) {
        http_reply_text(reply, MHD_HTTP_NOT_FOUND, "That replay is gone, or is on another shard.");
        return;
    }

    reply->large_body = MHD_create_response_from_callback(size, REPLAY_BLOCK_SIZE, read_replay,
                                                          replay, public_replay_close);
    reply->type = "application/octet-stream";
    TEXT_FORMAT(reply->file_name, "match-%lld" REPLAY_SUFFIX, (long long)match);
}
