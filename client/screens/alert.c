#include "client/screens/alert.h"

#include <sodium.h>

enum {
    NOTICE_SHOWN_MS = 6000,
    TROUBLE_AFTER_MS = 4000
};

const char *alert_text(const struct app *app, char scratch[NOTICE_SIZE])
{
    const struct client *client = app->client;
    if (client == NULL || app_shows(app, SCREEN_CONNECT) || app->playback != NULL) {
        return NULL;
    }
    if (client->stage != CLIENT_ONLINE) {
        return sodium_is_zero(client->dial.redirect.move.ticket, TICKET_SIZE)
                   ? "The shard is not answering. Dialling again..."
                   : "Moving to another shard...";
    }

    const struct prediction *prediction =
        app_shows(app, SCREEN_MATCH) && !client->room.paused ? &client->play->prediction : NULL;
    if (app->now_ms - client->connection.heard_ms > TROUBLE_AFTER_MS ||
        (prediction != NULL && prediction_has_begun(prediction) &&
         app->now_ms - prediction->snapshot_ms > HOLD_AFTER_MS)) {
        return "Waiting for the shard...";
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
