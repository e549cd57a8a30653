#include "web/play/browser.h"

#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "client/ui/app.h"
#include "web/play/hello.h"

enum {
    HELLO_MS = 5000,
    PING_MS = 10000,
    SILENCE_MS = 25000,
    PARTING_MS = 1000,
    MAX_UNSENT_BEFORE_EXPORT = 65536,
};

static void part(struct browser *browser, const char *reason, const char *words)
{
    if (browser->stage == BROWSER_PARTING) {
        return;
    }

    const char *code = browser->game != NULL ? hosted_game_login(browser->game)->guest_code : "";
    websocket_send_json(&browser->socket, json_pack("{ss ss ss ss}", "type", "end", "reason",
                                                    reason, "text", words, "guest_code", code));
    websocket_begin_closing(&browser->socket);
    browser->stage = BROWSER_PARTING;
    browser->deadline_ms = clock_now_ms() + PARTING_MS;
}

void browser_refuse(struct browser *browser, const char *words)
{
    part(browser, "refused", words);
}

void browser_interrupt(struct browser *browser)
{
    part(browser, "restarting", "The site is restarting.");
}

static bool outlet_is_drained(struct outlet *outlet)
{
    return CONTAINER_OF(outlet, struct browser, outlet)->socket.unsent.size == 0;
}

/* The page remembers the name that got in, which the player may have changed inside the game. */
static void tell_name(struct browser *browser)
{
    const struct app_login *login = hosted_game_login(browser->game);
    bool is_in = login->logins_seen > 0;
    if (is_in && !browser->has_told_name) {
        websocket_send_json(&browser->socket,
                            json_pack("{ss ss}", "type", "welcome", "name", login->name));
    }
    browser->has_told_name = is_in;
}

static void outlet_write(struct outlet *outlet, const uint8_t *bytes, size_t size)
{
    struct browser *browser = CONTAINER_OF(outlet, struct browser, outlet);
    tell_name(browser);
    websocket_send_bytes(&browser->socket, bytes, size);
}

static void outlet_finish(struct outlet *outlet, int exit_status)
{
    struct browser *browser = CONTAINER_OF(outlet, struct browser, outlet);
    if (exit_status == EXIT_SUCCESS) {
        part(browser, "left", "You have left the game.");
    } else {
        browser_refuse(browser, hosted_game_failure(browser->game));
    }
}

static bool outlet_download(struct outlet *outlet, const char *file_name, json_t *contents)
{
    struct websocket *socket = &CONTAINER_OF(outlet, struct browser, outlet)->socket;
    if (socket->unsent.size > MAX_UNSENT_BEFORE_EXPORT) {
        return false;
    }

    websocket_send_json(socket, json_pack("{ss ss sO}", "type", "download", "name", file_name,
                                          "contents", contents));
    return true;
}

static void take_hello(struct browser *browser, json_t *hello)
{
    const struct destination *destination = &browser->destination;
    struct game_request request = {.login = hosting_login_for(browser->hosting, &browser->visitor),
                                   .intent = destination->intent,
                                   .playlist = destination->playlist,
                                   .replay = destination->replay};
    TEXT_COPY(request.room, destination->name);

    struct error error;
    if (!hello_read(&request, hello, &error)) {
        browser_refuse(browser, error.text);
        return;
    }

    browser->outlet =
        (struct outlet){outlet_is_drained, outlet_write, outlet_finish, outlet_download};
    browser->game = hosted_game_start(browser->hosting, &request, &browser->outlet);
    browser->stage = BROWSER_PLAYING;
    browser->deadline_ms = clock_now_ms() + PING_MS;

    char address[ADDRESS_TEXT_SIZE];
    address_format(&browser->visitor, address);
    log_info("%s connected from %s, %s", request.login.name, address,
             request.login.voucher.has_key ? "with a key" : "as a guest");
}

/* Any other message is a later page's, and is ignored. */
static void take_resize(struct browser *browser, json_t *message)
{
    const char *type;
    int columns;
    int rows;
    if (json_unpack(message, "{ss si si}", "type", &type, "columns", &columns, "rows", &rows) ==
            0 &&
        strcmp(type, "resize") == 0) {
        hosted_game_resize(browser->game, columns, rows);
    }
}

static void take_message(struct websocket *socket, bool is_text, const uint8_t *bytes, size_t size)
{
    struct browser *browser = CONTAINER_OF(socket, struct browser, socket);
    json_t *message = is_text ? json_loadb((const char *)bytes, size, 0, NULL) : NULL;
    if (browser->stage == BROWSER_AWAITING_HELLO) {
        take_hello(browser, message);
    } else if (browser->stage == BROWSER_PLAYING && is_text) {
        take_resize(browser, message);
    } else if (browser->stage == BROWSER_PLAYING) {
        hosted_game_type(browser->game, bytes, size);
    }
    json_decref(message);
}

/* A browser answers pings even while its page sleeps. Its page can't see them, so it gets a beat
 * by which to tell that the site is still there. */
static void check_pulse(struct browser *browser, int64_t now_ms)
{
    if (now_ms - browser->socket.heard_ms >= SILENCE_MS) {
        browser->socket.state = WEBSOCKET_CLOSED;
        return;
    }

    websocket_ping(&browser->socket);
    websocket_send_json(&browser->socket, json_pack("{ss}", "type", "beat"));
    browser->deadline_ms = now_ms + PING_MS;
}

static void meet_deadline(struct browser *browser, int64_t now_ms)
{
    switch (browser->stage) {
    case BROWSER_AWAITING_HELLO:
        browser_refuse(browser, "This page took too long to say who is playing. Try again.");
        break;
    case BROWSER_PLAYING:
        check_pulse(browser, now_ms);
        break;
    case BROWSER_PARTING:
        browser->socket.state = WEBSOCKET_CLOSED;
        break;
    }
}

static void run(struct task *task, int64_t now_ms)
{
    struct browser *browser = CONTAINER_OF(task, struct browser, task);
    websocket_advance(&browser->socket);
    if (browser->socket.state == WEBSOCKET_FLOODED) {
        browser_refuse(browser, "This page sent far more than a player can type.");
    }
    if (now_ms >= browser->deadline_ms) {
        meet_deadline(browser, now_ms);
    }

    bool is_closed = browser->socket.state == WEBSOCKET_CLOSED;
    if (is_closed || browser->stage == BROWSER_PARTING) {
        hosted_game_free(browser->game);
        browser->game = NULL;
    }
    if (!is_closed) {
        schedule_at(task, browser->deadline_ms);
        return;
    }

    schedule_remove(task);
    websocket_destroy(&browser->socket);
    browser->take_leave(browser);
}

void browser_open(struct browser *browser, int fd)
{
    browser->deadline_ms = clock_now_ms() + HELLO_MS;
    schedule_add(&browser->hosting->schedule, &browser->task, run);
    websocket_open(&browser->socket, fd, browser->hosting->loop, &browser->task, take_message);
}
