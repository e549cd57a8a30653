#include "client/app/router.h"

#include "client/app/remote.h"
#include "client/model/scoreboard.h"
#include "client/model/war_region.h"
#include "client/screens/connect.h"
#include "client/screens/crews.h"
#include "client/screens/keys.h"
#include "client/screens/leaderboard.h"
#include "client/screens/lobby.h"
#include "client/screens/match.h"
#include "client/screens/menu.h"
#include "client/screens/options.h"
#include "client/screens/people.h"
#include "client/screens/privacy.h"
#include "client/screens/profile.h"
#include "client/screens/replays.h"
#include "client/screens/results.h"
#include "client/screens/shard.h"
#include "client/screens/war.h"
#include "client/screens/watch.h"
#include "client/session/practice_room.h"
#include "client/ui/completion.h"

static const struct screen_type *const screens[SCREEN_COUNT] = {
    [SCREEN_MENU] = &screen_menu,       [SCREEN_CONNECT] = &screen_connect,
    [SCREEN_SHARD] = &screen_shard,     [SCREEN_LEADERBOARD] = &screen_leaderboard,
    [SCREEN_LOBBY] = &screen_lobby,     [SCREEN_MATCH] = &screen_match,
    [SCREEN_RESULTS] = &screen_results, [SCREEN_OPTIONS] = &screen_options,
    [SCREEN_KEYS] = &screen_keys,       [SCREEN_PRIVACY] = &screen_privacy,
    [SCREEN_WATCH] = &screen_watch,     [SCREEN_REPLAYS] = &screen_replays,
    [SCREEN_PEOPLE] = &screen_people,   [SCREEN_PROFILE] = &screen_profile,
    [SCREEN_WAR] = &screen_war,
};

static void run_intent(struct app *app)
{
    struct client *client = app->client;
    if (app->login.intent == INTENT_PRACTICE) {
        practice_room_open(client, app->login.practice_theatre);
        return;
    }

    TEXT_COPY(app->login.guest_code, client->welcome.guest_code);
    if (app->host->is_remote) {
        remote_load_options(app);
    } else {
        app->host->remember_shard(app);
    }
    if (app->login.intent == INTENT_QUICK && !client->welcome.resumes) {
        client_play(client, app->login.playlist, app->now_ms);
    } else if (app->login.intent == INTENT_ROOM && !client->welcome.resumes) {
        TEXT_COPY(app->login.wanted_room, app->login.first_room);
        client_open_room(client, app->login.first_room, true);
    } else if (app->login.intent == INTENT_WATCH && !client->welcome.resumes) {
        app_enter_room(app, app->login.first_room, true);
    } else if (app->login.intent == INTENT_JOIN && !client->welcome.resumes) {
        social_join(client, app->login.first_room, app->now_ms);
    } else if (app->login.intent == INTENT_WAR && !client->welcome.resumes) {
        war_join(client, NO_REGION, SUGGESTED_SIDE, app->now_ms);
    }
    app->login.awaits_replay = app->login.intent == INTENT_REPLAY && !client->welcome.resumes;
}

/* A later login may have brought other maps. */
static void take_login(struct app *app)
{
    app->rules_changes++;
    app->remote.away = false; /* as the shard takes every login to be */
    if (app->login.logins_seen++ == 0) {
        run_intent(app);
    }
}

static void show_code(struct app *app)
{
    struct link_code *code = &app->client->answers.link_code;
    char text[512];
    TEXT_FORMAT(text,
                "Your code is %s. In the other browser, SSH client or game, log in as %s and "
                "enter it when asked. It works once, for %d minutes.",
                code->code, app->client->welcome.record.name, code->valid_s / 60);
    dialog_message(&app->dialog, "Link another key", text);
    code->code[0] = '\0';
}

static void answer_notice(struct app *app)
{
    app->login.notices_seen = app->client->notice.count;
    app->lobby.bot_fill.is_running = false;
    if (app->client->notice.refusal == REFUSAL_PASSWORD) {
        dialog_prompt(&app->dialog, app->login.wanted_room, "Type this room's password.", "",
                      PASSWORD_SIZE - 1, app_enter_with_password);
    } else if (app->client->notice.refusal == REFUSAL_WRONG_SIDE && app_shows(app, SCREEN_LOBBY)) {
        crews_cross_over(app);
    }
}

static enum screen_id choose_screen(const struct app *app)
{
    const struct client *client = app->client;
    if (client != NULL && (client->stage == CLIENT_CLOSED || client->location == AT_NOWHERE)) {
        return SCREEN_CONNECT;
    }
    if (app->playback != NULL) {
        return SCREEN_WATCH;
    }
    if (app->nav.page != SCREEN_NONE) {
        return app->nav.page;
    }
    if (client == NULL) {
        return SCREEN_MENU;
    }
    if (client->location == AT_WATCHING && client->play != NULL) {
        return SCREEN_WATCH;
    }
    if (client->location == AT_LOBBY) {
        return client->play != NULL && !app->match.results_seen ? SCREEN_RESULTS : SCREEN_LOBBY;
    }
    return client->location == AT_MATCH ? SCREEN_MATCH : SCREEN_SHARD;
}

static int first_row(const struct app *app, enum screen_id id)
{
    if (app_shows(app, SCREEN_PROFILE) && id == app->profile.opened_from) {
        return app->profile.opened_from_row;
    }
    if (id == SCREEN_WAR) {
        return war_region_most_urgent(app->client);
    }
    return id == SCREEN_RESULTS && app->client != NULL ? scoreboard_own_row(app->client->play) : 0;
}

static void enter_screen(struct app *app, enum screen_id id)
{
    /* A question belongs to the screen that asked it, and nothing may hide a lost shard. */
    if (app->dialog.kind != DIALOG_MESSAGE || id == SCREEN_CONNECT) {
        app->dialog.kind = DIALOG_NONE;
    }

    /* No release will reach the helm from a page. */
    if (app_shows(app, SCREEN_MATCH) && id == app->nav.page && app->client != NULL) {
        helm_release_all(&app->match.helm, &app->client->play->prediction, app->now_ms);
    }

    app->nav.cursor = first_row(app, id);
    app->nav.screen = screens[id];
    app->nav.has_moved = false;
    app->nav.touched_ms = app->now_ms;
    app->chat.scroll = 0;
    app->chat.is_typing = app->chat.is_typing && app_has_chat(app);
    app->keys.is_binding = false;
    app->lobby.bot_fill.is_running = false;
}

/* A match that starts takes the screen, whatever the player was reading. */
static void begin_match(struct app *app)
{
    const struct chat *chat = &app->client->chat;
    app_show_replay(app, NULL);
    app->match.match = app->client->progress.matches_begun;
    app->match.results_seen = false;
    app->match.has_picture = false; /* it was of the last one's world, which has been freed */
    for (int i = 0; i < chat->count &&
                    !conversation_is_fresh(&app->client->reply, chat->lines[i], app->now_ms);
         i++) {
        app->match.lobby_chat_id = MAX(app->match.lobby_chat_id, chat->lines[i]->id);
    }
    app->nav.page = SCREEN_NONE;
    app->nav.shows_help = false;
}

/* So does another room, since the shard may have moved the player unasked, as after their party. */
static void follow_move(struct app *app)
{
    app->login.moves_seen = app->client->moves;
    replay_fetch_clear(&app->client->answers.replay_fetch);
    if (app->playback != NULL) {
        app_show_replay(app, NULL);
    }

    bool wants_map = app->war.opens_on_leaving && app->client->location == AT_SHARD_SCREEN;
    app->war.opens_on_leaving = false;
    app->nav.page = wants_map ? SCREEN_WAR : SCREEN_NONE;
    app->nav.shows_help = false;
    app->nav.screen = NULL;
}

/* Keeps what the screen and the chat line need from the shard, and nothing more. */
static void follow_lookups(struct app *app, enum screen_id id)
{
    struct lookups *lookups = &app->client->lookups;
    bool has_profile = app->nav.page == SCREEN_PROFILE;
    bool has_list = app->nav.page == SCREEN_PEOPLE ||
                    (has_profile && app->profile.opened_from == SCREEN_PEOPLE);
    if (!has_profile) {
        lookups_drop_profile(lookups);
    }
    if (!has_list) {
        lookups_drop_people(&lookups->list);
    }
    if (!app->chat.is_typing) {
        lookups_drop_people(&lookups->names);
    }
    if (!app->chat.is_typing && !has_list && !has_profile) {
        lookups_drop_commands(lookups);
    }

    if (id == SCREEN_PEOPLE) {
        people_follow(app);
    } else if (id == SCREEN_PROFILE) {
        profile_follow(app);
    }
    if (app->chat.is_typing) {
        completion_follow(app);
    }
}

void router_follow_client(struct app *app)
{
    struct client *client = app->client;
    if (client != NULL && client->logins > app->login.logins_seen) {
        take_login(app);
    }
    if (app->host->is_remote) {
        remote_watch(app);
    }
    if (client != NULL && client->answers.link_code.code[0] != '\0') {
        show_code(app);
    }
    if (client != NULL && client->moves != app->login.moves_seen) {
        follow_move(app);
    }
    if (client != NULL && client->progress.matches_begun != app->match.match) {
        begin_match(app);
    }

    if (client != NULL && app->nav.page == SCREEN_WAR && !war_is_on(client)) {
        app->nav.page = SCREEN_NONE;
    }

    enum screen_id id = choose_screen(app);
    if (!app_shows(app, id)) {
        enter_screen(app, id);
    }
    if (client == NULL) {
        return;
    }

    privacy_follow(app);
    replays_follow(app);
    if (id == SCREEN_LOBBY) {
        crews_follow(app);
    } else if (id == SCREEN_CONNECT) {
        connect_follow(app);
    }
    follow_lookups(app, id);
    if (client->notice.count != app->login.notices_seen) {
        answer_notice(app);
    }
}

int64_t router_advance(struct app *app)
{
    if (app_shows(app, SCREEN_MATCH) && !app->client->room.paused) {
        helm_update(&app->match.helm, &app->client->play->prediction, app->now_ms);
    }

    int64_t due_ms = app->client != NULL ? app->host->send(app) : NEVER_MS;
    router_follow_client(app);
    return due_ms;
}

void router_prepare_frame(struct app *app)
{
    if (app->nav.screen->prepare_frame != NULL) {
        app->nav.screen->prepare_frame(app);
    }
}
