#include "client/model/roster.h"

#include "room/settings/room_settings.h"

int roster_point_state(const struct room_view *room, int point)
{
    return MIN(room->points[point].state, POINT_FULL);
}

int roster_own_point(const struct client *client)
{
    const struct member_entry *own = client_own_member(client);
    return own != NULL ? own->point : -1;
}

static const struct preset *preset_of(const struct client *client, int point)
{
    return &client->rules->presets[client->room.points[point].preset % client->rules->preset_count];
}

static const char *team_of(const struct room_view *room, int point)
{
    if (!room->settings.teams) {
        return "";
    }
    return point % 2 == 0 ? "A" : "B";
}

static const char *status_of(const struct room_view *room, const struct member_entry *member)
{
    if (!room_view_has_lobby(room)) {
        return NULL;
    }
    if (member->id == room->owner) {
        return "owner";
    }
    if (member->bot) {
        return room_skill_name(member->skill);
    }
    return member->ready ? "ready" : "not ready";
}

static struct member_row build_member(const struct client *client,
                                      const struct member_entry *member)
{
    bool is_owner = member->id == client->room.owner;
    return (struct member_row){
        .name = member->name,
        .status = status_of(&client->room, member),
        .has_tick = member->ready && !member->bot && !is_owner,
        .is_ready = member->ready || is_owner,
        .is_own = member->id == client->welcome.player_id,
        .point = member->point,
        .team = team_of(&client->room, member->point),
    };
}

static struct point_row build_point(const struct client *client, int point)
{
    static const char *const names[POINT_STATE_COUNT] = {"empty", "locked", "open", "full"};

    int state = roster_point_state(&client->room, point);
    return (struct point_row){
        .state = state,
        .state_name = names[state],
        .team = team_of(&client->room, point),
        .vehicle = state != POINT_EMPTY ? preset_of(client, point)->name : "",
        .is_own = point == roster_own_point(client),
    };
}

static void add_seats(struct roster *roster, const struct client *client, int point)
{
    const struct preset *preset = preset_of(client, point);
    roster->seat_count = preset->seat_count;
    for (int seat = 0; seat < preset->seat_count; seat++) {
        roster->seats[seat] = (struct seat_row){preset->seats[seat].name};
        for (int i = 0; i < client->room.members_count; i++) {
            const struct member_entry *member = &client->room.members[i];
            if (member->point == point && member->seat == seat) {
                roster->seats[seat].holder = &roster->members[i];
            }
        }
    }
}

void roster_build(struct roster *roster, const struct client *client, int chosen_point)
{
    const struct room_view *room = &client->room;
    roster->has_crews = room_has_crews(&room->settings) && room_view_has_lobby(room);

    roster->member_count = room->members_count;
    for (int i = 0; i < room->members_count; i++) {
        roster->members[i] = build_member(client, &room->members[i]);
    }

    roster->point_count = room->points_count;
    for (int i = 0; i < room->points_count; i++) {
        roster->points[i] = build_point(client, i);
    }

    roster->seat_count = 0;
    if (chosen_point < room->points_count && roster->points[chosen_point].state != POINT_EMPTY) {
        add_seats(roster, client, chosen_point);
    }
}
