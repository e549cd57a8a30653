#include "client/screens/alert.h"

#include <sodium.h>

#include "base/clock.h"
#include "client/screens/match_menu.h"

enum {
    NOTICE_SHOWN_MS = 6000,
    TROUBLE_AFTER_MS = 4000
};

static const char *describe_dialling(const struct app *app, char scratch[NOTICE_SIZE])
{
    const struct client_dial *dial = &app->client->dial;
    if (!sodium_is_zero(dial->redirect.move.ticket, TICKET_SIZE)) {
        return "Moving to another shard...";
    }
    if (dial->redial.cause == REDIAL_NONE) {
        return "The shard is not answering. Dialling again...";
    }

    int left_s = (int)(MAX(dial->redial.gives_up_ms - app->now_ms, 0) / MS_PER_S);
    text_format(scratch, NOTICE_SIZE,
                "The shard %s. Dialling again for %d:%02d more. Ctrl-C quits.",
                dial->redial.cause == REDIAL_SHUTDOWN ? "is shutting down" : "is not answering",
                left_s / 60, left_s % 60);
    return scratch;
}

const char *alert_text(const struct app *app, char scratch[NOTICE_SIZE])
{
    const struct client *client = app->client;
    if (client == NULL || app_shows(app, SCREEN_CONNECT) || app->playback != NULL) {
        return NULL;
    }
    if (client->stage != CLIENT_ONLINE) {
        return describe_dialling(app, scratch);
    }

    const struct prediction *prediction =
        app_shows(app, SCREEN_MATCH) && !client->room.paused ? &client->play->prediction : NULL;
    if (app->now_ms - client->connection.heard_ms > TROUBLE_AFTER_MS ||
        (prediction != NULL && prediction_has_begun(prediction) &&
         app->now_ms - prediction->snapshot_ms > HOLD_AFTER_MS)) {
        return "Waiting for the shard...";
    }
    if (client->location == AT_MATCH && match_menu_awaits_others(app)) {
        return "The shard restarted. The round starts again once the others are back, or in a few "
               "seconds without them.";
    }

    /* One who comes back to their own pause has no picture on which to show its banner. */
    if (app_shows(app, SCREEN_MATCH) && client->room.paused && !app->match.has_picture) {
        return "Paused. P goes on";
    }

    const struct member_entry *asker = client_seat_asker(client);
    if (asker != NULL) {
        const struct member_entry *own = client_own_member(client);
        text_format(scratch, NOTICE_SIZE, "%s %s", asker->name,
                    own != NULL && own->point != asker->point
                        ? "asks to join your crew. Press Y for yes, or N for no."
                        : "asks for your seat. Press Y to swap, or N to keep it.");
        return scratch;
    }
    return client->notice.text[0] != '\0' && app->now_ms - client->notice.at_ms < NOTICE_SHOWN_MS
               ? client->notice.text
               : NULL;
}
