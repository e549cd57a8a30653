#include "web/daemon/router.h"

#include <string.h>

#include "base/macros.h"
#include "web/pages/activity_page.h"
#include "web/pages/api.h"
#include "web/pages/home_page.h"
#include "web/pages/match_page.h"
#include "web/pages/page.h"
#include "web/pages/play.h"
#include "web/pages/player_page.h"
#include "web/pages/top_page.h"
#include "web/pages/war_page.h"

enum audience {
    FOR_THE_PUBLIC, /* so not on a private shard */
    FOR_ANYONE,     /* it tells nothing of the shard, and needs no database */
};

struct site_route {
    const char *path; /* one that ends in a slash, but for "/", takes whatever follows */
    site_handler *handle;
    enum audience audience;
};

static void serve_file(struct site *site, const struct http_request *request,
                       struct http_reply *reply)
{
    if (!static_files_serve(&site->files, request->rest, reply)) {
        http_reply_text(reply, MHD_HTTP_NOT_FOUND, "There is no such file.");
    }
}

static void serve_robots(struct site *site, const struct http_request *request,
                         struct http_reply *reply)
{
    (void)request;
    static_files_serve(&site->files, "robots.txt", reply);
}

static const struct site_route routes[] = {
    {"/", home_page},
    {"/top", top_page},
    {"/players/", player_page},
    {"/matches/", match_page},
    {"/war", war_page},
    {"/activity", activity_page},

    {"/api/status", api_status},
    {"/api/rooms", api_rooms},
    {"/api/top", api_top},
    {"/api/players/", api_player},
    {"/api/matches/", api_match},
    {"/api/war", api_war},
    {"/replays/", api_replay},

    {"/play", play_page, FOR_ANYONE},
    {"/play/socket", play_socket, FOR_ANYONE},
    {"/watch/", play_watch_page, FOR_ANYONE},
    {"/static/", serve_file, FOR_ANYONE},
    {"/robots.txt", serve_robots, FOR_ANYONE},
};

/* Sets the rest of the request's path. NULL if there is none. */
static const struct site_route *find_route(struct http_request *request)
{
    for (const struct site_route *route = routes; route < routes + COUNT_OF(routes); route++) {
        size_t length = strlen(route->path);
        if (strncmp(request->path, route->path, length) != 0) {
            continue;
        }

        const char *rest = request->path + length;
        bool takes_rest = length > 1 && route->path[length - 1] == '/';
        if (takes_rest || rest[0] == '\0' || strcmp(rest, "/") == 0) {
            request->rest = takes_rest ? rest : "";
            return route;
        }
    }
    return NULL;
}

static bool is_for_api(const struct http_request *request)
{
    return strncmp(request->path, "/api/", strlen("/api/")) == 0;
}

void router_refuse_briefly(const struct http_request *request, struct http_reply *reply,
                           unsigned status, const char *words)
{
    if (is_for_api(request)) {
        api_refuse(reply, status, words);
    } else {
        http_reply_text(reply, status, words);
    }
}

static void refuse(struct site *site, const struct http_request *request, struct http_reply *reply,
                   unsigned status, const char *words)
{
    router_refuse_briefly(request, reply, status, words);
    if (!is_for_api(request)) {
        page_refuse(site, reply, status, words);
    }
}

static void refuse_as_unreadable(struct site *site, const struct http_request *request,
                                 struct http_reply *reply)
{
    refuse(site, request, reply, MHD_HTTP_SERVICE_UNAVAILABLE,
           "The shard's records can't be read just now. Try again in a moment.");
}

static void serve_public(struct router *router, const struct site_route *route,
                         const struct http_request *request, struct http_reply *reply)
{
    struct site *site = &router->site;
    uint64_t key = reply_cache_key(&router->cache, request);
    if (reply_cache_find(&router->cache, key, reply)) {
        return;
    }

    route->handle(site, request, reply);
    if (archive_was_read(&site->archive)) {
        reply_cache_keep(&router->cache, key, reply);
    } else {
        refuse_as_unreadable(site, request, reply);
    }
}

void router_serve(void *context, struct http_request *request, struct http_reply *reply)
{
    struct router *router = context;
    struct site *site = &router->site;
    const struct site_route *route = find_route(request);

    if (route != NULL && route->audience == FOR_ANYONE) {
        route->handle(site, request, reply);
    } else if (!archive_refresh(&site->archive)) {
        refuse_as_unreadable(site, request, reply);
    } else if (site->archive.facts.is_private || live_says_private(site->live)) {
        refuse(site, request, reply, MHD_HTTP_FORBIDDEN, "This shard is by invitation.");
    } else if (route == NULL) {
        refuse(site, request, reply, MHD_HTTP_NOT_FOUND, "There is no such page.");
    } else {
        serve_public(router, route, request, reply);
    }
}
