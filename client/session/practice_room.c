#include "client/session/practice_room.h"

#include "client/session/requests.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"

enum {
    PRACTICE_TANKS = 4
};

/* It adds no bots yet, so that the player first chooses a tank in the lobby. */
static void open_land_room(struct client *client)
{
    struct create_room request = {.name = "Practice",
                                  .settings = client->welcome.shard.room_defaults};
    if (client_has_expansion(client)) {
        request.settings = room_preset_settings(PRESET_CONQUEST, client->rules, &request.settings);
    }
    request.settings.theatre = THEATRE_LAND;
    request.settings.teams = true;
    request.settings.size =
        MIN(PRACTICE_TANKS, offer_spawn_points(client->rules, &request.settings));
    client_request(client, MESSAGE_CREATE_ROOM, &request);
}

void practice_room_open(struct client *client, enum theatre theatre)
{
    static const int skills[] = {0, 0, 1};
    if (theatre == THEATRE_LAND) {
        open_land_room(client);
        return;
    }

    client_open_room(client, "Practice", true);
    for (int i = 0; i < COUNT_OF(skills); i++) {
        client_request(client, MESSAGE_ADD_BOT, &(struct add_bot){.skill = skills[i]});
    }
}
