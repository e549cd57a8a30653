#include "web/pages/play.h"

#include "web/pages/page.h"
#include "web/play/desk.h"
#include "web/source/public.h"

/* xterm.js writes style elements. */
#define PLAY_POLICY                                                             \
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; " \
    "font-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "    \
    "form-action 'self'; frame-ancestors 'none'"

/* The template has the words for each. */
static const char *const intent_names[] = {
    [INTENT_NONE] = "shard",    [INTENT_QUICK] = "quick", [INTENT_ROOM] = "room",
    [INTENT_WATCH] = "watch",   [INTENT_JOIN] = "join",   [INTENT_WAR] = "war",
    [INTENT_REPLAY] = "replay",
};

static void show_game(struct site *site, const struct destination *destination,
                      struct http_reply *reply)
{
    if (!static_files_have(&site->files, "xterm.mjs")) {
        page_render_bare(
            site, reply, "play.html",
            json_pack("{ss ss sb}", "title", "Play", "section", "play", "lacks_terminal", true));
        reply->status = MHD_HTTP_SERVICE_UNAVAILABLE;
        return;
    }

    bool watches = destination->intent == INTENT_WATCH || destination->intent == INTENT_REPLAY;
    json_t *model =
        json_pack("{ss ss s[ss] s[s] sb sb ss ss ss sI}", "title", watches ? "Watch" : "Play",
                  "section", "play", "styles", "xterm.css", "play.css", "scripts", "play.js",
                  "fills", true, "watches", watches, "intent", intent_names[destination->intent],
                  "playlist", playlist_get(destination->playlist)->title, "target",
                  destination->name, "match", (json_int_t)destination->match);

    bool is_public = archive_refresh(&site->archive) && !live_says_private(site->live);
    (is_public ? page_render : page_render_bare)(site, reply, "play.html", model);
    reply->policy = PLAY_POLICY;
}

static void refuse_link(struct site *site, struct http_reply *reply, const char *words)
{
    page_render_bare(
        site, reply, "play.html",
        json_pack("{ss ss ss}", "title", "Play", "section", "play", "bad_link", words));
    reply->status = MHD_HTTP_NOT_FOUND;
}

void play_page(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    struct destination destination;
    struct error error;
    if (destination_read(&destination, request, &error)) {
        show_game(site, &destination, reply);
    } else {
        refuse_link(site, reply, error.text);
    }
}

void play_watch_page(struct site *site, const struct http_request *request,
                     struct http_reply *reply)
{
    struct destination destination;
    struct error error;
    if (destination_watch(&destination, request->rest, &error)) {
        show_game(site, &destination, reply);
    } else {
        refuse_link(site, reply, error.text);
    }
}

void play_socket(struct site *site, const struct http_request *request, struct http_reply *reply)
{
    struct destination destination;
    struct error error;
    if (!destination_read(&destination, request, &error)) {
        http_reply_text(reply, MHD_HTTP_NOT_FOUND, error.text);
        return;
    }

    /* An unknown match gets in too, so that only a player who has logged in learns of that. */
    if (destination.intent == INTENT_REPLAY && archive_refresh(&site->archive)) {
        destination.replay = public_replay_id(&site->archive, destination.match);
        archive_was_read(&site->archive);
    }
    play_desk_receive(site->play, request, &destination, reply);
}
