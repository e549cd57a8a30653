#include "client/screens/match_menu.h"

#include "base/text.h"
#include "client/model/war_battle.h"
#include "client/ui/common.h"
#include "room/settings/room_settings.h"

bool match_menu_can_pause(const struct app *app)
{
    return common_owns_room(app) && app->client->welcome.revision >= REVISION_SECOND_RELEASE &&
           client_count_people(app->client) == 1;
}

bool match_menu_awaits_others(const struct app *app)
{
    return app->client->room.paused && !match_menu_can_pause(app);
}

void match_menu_toggle_pause(struct app *app)
{
    client_request(app->client, MESSAGE_SET_PAUSED,
                   &(struct set_paused){!app->client->room.paused});
}

static void toggle_pause(struct app *app, int64_t unused)
{
    (void)unused;
    match_menu_toggle_pause(app);
}

/* Whether they are with others in their vehicle, or others are in theirs. */
static bool has_crew_mates(const struct app *app)
{
    int seat;
    const struct vehicle *own = prediction_own_vehicle(&app->client->play->prediction, &seat);
    for (int i = 0; i < MAX_SEATS && own != NULL; i++) {
        if (i != seat && own->seats[i].player != NOBODY) {
            return true;
        }
    }
    return false;
}

bool match_menu_can_change_crew(const struct app *app)
{
    const struct room_settings *settings = &app->client->play->settings;
    return settings->latecomers && room_has_crews(settings) && mode_get(settings->mode)->respawns &&
           (client_count_people(app->client) > 1 || has_crew_mates(app));
}

static void climb_in(struct app *app, int64_t member)
{
    client_request(app->client, MESSAGE_CLIMB_IN, &(struct climb_in){(int32_t)member});
}

void match_menu_choose_crew(struct app *app)
{
    const struct room_view *room = &app->client->room;
    const struct member_entry *own = client_own_member(app->client);
    dialog_choice(&app->dialog, "Join a friend's crew",
                  "They are asked first. A gunner loads faster, and a commander calls artillery.");
    if (has_crew_mates(app)) {
        dialog_add(&app->dialog, "Go back to a vehicle of your own", climb_in, 0);
    }
    for (const struct member_entry *member = room->members;
         own != NULL && member < room->members + room->members_count; member++) {
        if (!member->bot && member->point >= 0 && member->point != own->point) {
            dialog_add(&app->dialog, member->name, climb_in, member->id);
        }
    }
}

static void end_match(struct app *app, int64_t unused)
{
    (void)unused;
    client_request(app->client, MESSAGE_END_MATCH, NULL);
}

static void open_options(struct app *app, int64_t unused)
{
    (void)unused;
    common_open_options(app);
}

static void open_people(struct app *app, int64_t unused)
{
    (void)unused;
    common_open_people(app);
}

static void delete_chat(struct app *app, int64_t unused)
{
    (void)unused;
    common_delete_chat(app);
}

void match_menu_open(struct app *app)
{
    if (app->match.shows_scores) {
        app->match.shows_scores = false;
        return;
    }

    bool closes = common_leaving_closes_room(app);
    struct banner cause = war_battle_cause(app->client);
    dialog_choice(&app->dialog, cause.text[0] != '\0' ? cause.text : "Menu",
                  app->client->room.paused ? "" : "The match goes on while you are here.");
    struct banner cost = war_battle_leaving_cost(app->client);
    if (cost.text[0] != '\0') {
        TEXT_APPEND(app->dialog.text, " %s", cost.text);
    }
    dialog_add(&app->dialog, "Back to the match", NULL, 0);
    dialog_add(&app->dialog, closes ? "Leave the match, which closes the room" : "Leave the match",
               common_leave_room, 0);
    if (common_owns_room(app)) {
        dialog_add(&app->dialog, "End the match for everyone", end_match, 0);
    }
    if (match_menu_can_pause(app)) {
        dialog_add(&app->dialog, app->client->room.paused ? "Go on" : "Pause", toggle_pause, 0);
    }
    dialog_add(&app->dialog, "Options", open_options, 0);
    dialog_add(&app->dialog, "Delete one of your messages", delete_chat, 0);
    if (common_knows_people(app)) {
        dialog_add(&app->dialog, "People, to join or report", open_people, 0);
    }
}
