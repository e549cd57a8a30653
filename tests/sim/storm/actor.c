/* A player who mostly tries to get into a match and fight, and now and then does anything else. */
#include "base/text.h"
#include "client/session/war.h"
#include "room/settings/room_settings.h"
#include "tests/sim/storm/storm.h"

static void chat(struct actor *actor)
{
    char text[CHAT_SIZE];
    int length = storm_one_in(actor->storm, 4) ? CHAT_SIZE - 1 : 8;
    TEXT_FORMAT(text, "%0*d", length, storm_roll(actor->storm, 0, 99999999));
    client_say(actor->peer->client,
               (enum chat_channel)storm_roll(actor->storm, CHAT_ROOM, CHAT_CREW), text);
}

static struct room_settings choose_rules(struct storm *storm, struct room_settings settings)
{
    settings.mode = storm_one_in(storm, 3) ? MODE_STANDARD : MODE_DEATHMATCH;
    settings.theatre = storm_one_in(storm, 4) ? THEATRE_LAND : THEATRE_SEA;
    settings.teams = storm_one_in(storm, 4);
    settings.crews = storm_one_in(storm, 6);
    settings.volcanoes = storm_one_in(storm, 4);
    settings.large_ocean = storm_one_in(storm, 12);
    settings.pass_on = storm_one_in(storm, 2);

    bool is_classic = storm_one_in(storm, 2);
    settings.preset = is_classic ? PRESET_CLASSIC : storm_roll(storm, 1, ROOM_PRESET_COUNT - 1);
    settings.latecomers = !is_classic && !storm_one_in(storm, 4);
    settings.hit_points = storm_one_in(storm, 3);
    settings.damage = is_classic ? 0 : storm_roll(storm, 0, TUNINGS - 1);
    settings.shot_speed = is_classic ? 0 : storm_roll(storm, 0, TUNINGS - 1);
    settings.loading = is_classic ? 0 : storm_roll(storm, 0, TUNINGS - 1);
    if (settings.preset == PRESET_CONQUEST) {
        settings.mode = MODE_CONQUEST;
        settings.teams = true;
    }
    return settings;
}

static void act_on_shard_screen(struct actor *actor)
{
    struct storm *storm = actor->storm;
    struct client *client = actor->peer->client;
    int roll = storm_roll(storm, 0, 9);

    /* Votes are held only in the playlists' rooms. */
    if (roll < 1) {
        client_request(client, MESSAGE_QUICK_PLAY, NULL);
    } else if (roll < (storm->is_sociable ? 6 : 3) && storm_one_in(storm, 3)) {
        int region = storm_one_in(storm, 2) ? NO_REGION : storm_roll(storm, 0, MAX_REGIONS / 2);
        war_join(client, region, storm_roll(storm, NO_SIDE, 1), storm->rig->now_ms);
    } else if (roll < (storm->is_sociable ? 6 : 3)) {
        client_play(client, storm_one_in(storm, 3) ? PLAYLIST_BRAWL : PLAYLIST_TANKS,
                    storm->rig->now_ms);
    } else if (roll < 8) {
        struct create_room request = {
            .settings = choose_rules(storm, client->welcome.shard.room_defaults), .or_join = true};
        TEXT_COPY(request.name, roll < 7 ? "north" : "south");
        client_request(client, MESSAGE_CREATE_ROOM, &request);
    } else if (roll < 9) {
        client_request(client, MESSAGE_ASK_LEADERBOARD,
                       &(struct ask_leaderboard){client->welcome.record.program});
    } else {
        chat(actor);
    }
}

static int any_member(struct actor *actor)
{
    const struct room_view *room = &actor->peer->client->room;
    return room->members[storm_roll(actor->storm, 0, room->members_count - 1)].id;
}

static void do_anything(struct actor *actor)
{
    struct storm *storm = actor->storm;
    struct client *client = actor->peer->client;

    switch (storm_roll(storm, 0, 13)) {
    case 0:
        client_request(client, MESSAGE_LEAVE_ROOM, NULL);
        break;
    case 1:
        client_request(client, MESSAGE_REMOVE_MEMBER, &(struct remove_member){any_member(actor)});
        break;
    case 2:
        client_request(client, MESSAGE_HAND_OVER, &(struct hand_over){any_member(actor)});
        break;
    case 3:
        client_request(client, MESSAGE_END_MATCH, NULL);
        break;
    case 4:
        client_request(client, MESSAGE_CHANGE_SETTINGS,
                       &(struct change_settings){choose_rules(storm, client->room.settings)});
        break;
    case 5:
    case 6:
        client_change_seat(client, storm_roll(storm, 0, MAX_SEATS - 1), storm->rig->now_ms);
        break;
    case 7:
    case 8:
        client_request(client, MESSAGE_CLIMB_IN,
                       &(struct climb_in){storm_one_in(storm, 4) ? 0 : any_member(actor)});
        break;
    case 9:
        client_request(client, MESSAGE_EVEN_TEAMS, NULL);
        break;
    case 10:
        client_request(client, MESSAGE_SET_PAUSED, &(struct set_paused){true});
        break;
    default:
        chat(actor);
        break;
    }
}

static void act_in_lobby(struct actor *actor)
{
    struct storm *storm = actor->storm;
    struct client *client = actor->peer->client;
    const struct member_entry *own = client_own_member(client);
    int point = storm_roll(storm, 0, client->room.settings.size - 1);

    if (client->room.owner == NO_OWNER) {
        return;
    }
    if (own->point < 0) {
        client_request(client, MESSAGE_CHOOSE_POINT, &(struct choose_point){point / 2});
    } else if (client->room.points[own->point].state == POINT_LOCKED) {
        client_request(client, MESSAGE_CHOOSE_PRESET,
                       &(struct choose_preset){client->room.points[own->point].preset});
    } else if (!client_owns_room(client)) {
        client_request(client, MESSAGE_SET_READY, &(struct set_ready){!storm_one_in(storm, 8)});
    } else if (storm_one_in(storm, 8)) {
        client_request(client, MESSAGE_ADD_BOT,
                       &(struct add_bot){storm_roll(storm, 0, BOT_SKILLS - 1), point});
    } else if (storm_one_in(storm, 6)) {
        client_request(client, MESSAGE_START_MATCH, &(struct start_match){true});
    }
}

static void give_order(struct actor *actor, enum order_kind kind, int value)
{
    prediction_order(&actor->peer->client->play->prediction, kind, value,
                     actor->storm->rig->now_ms);
}

static void act_in_match(struct actor *actor)
{
    struct storm *storm = actor->storm;
    struct prediction *prediction = &actor->peer->client->play->prediction;
    prediction_update(prediction, storm->rig->now_ms);

    int seat;
    const struct vehicle *own = prediction_own_vehicle(prediction, &seat);
    int roll = storm_roll(storm, 0, 10);
    if (roll == 10) {
        static const enum order_kind kinds[] = {ORDER_SWIVEL, ORDER_WAYPOINT, ORDER_SELECT};
        enum order_kind kind = kinds[storm_roll(storm, 0, COUNT_OF(kinds) - 1)];
        give_order(actor, kind, storm_roll(storm, 0, kind == ORDER_SELECT ? 1 : FULL_TURN - 1));
    } else if (roll < 2) {
        give_order(actor, ORDER_SPEED, storm_roll(storm, -20, 120) * UNIT_PER_S);
    } else if (roll < 4) {
        give_order(actor, roll == 2 ? ORDER_HEADING : ORDER_BEARING,
                   storm_roll(storm, 0, FULL_TURN - 1));
    } else if (roll < 5) {
        give_order(actor, ORDER_RUDDER, storm_roll(storm, -1, 1));
    } else if (own != NULL && own->mounts[0].weapon == WEAPON_NONE) {
        give_order(actor, ORDER_LOAD, storm_roll(storm, 0, WEAPONS_PER_MOUNT - 1));
    } else {
        give_order(actor, ORDER_FIRE, audit_new_press());
    }
}

void actor_act(struct actor *actor)
{
    struct client *client = actor->peer->client;
    if (client->stage != CLIENT_ONLINE || client->location == AT_NOWHERE || social_act(actor)) {
        return;
    }

    const struct member_entry *asker = client_seat_asker(client);
    if (asker != NULL) {
        client_request(client, MESSAGE_ANSWER_SWAP,
                       &(struct answer_swap){asker->id, !storm_one_in(actor->storm, 3)});
    } else if (client->location == AT_SHARD_SCREEN) {
        act_on_shard_screen(actor);
    } else if (client->location == AT_WATCHING) {
        if (storm_one_in(actor->storm, 8)) {
            client_request(client, MESSAGE_LEAVE_ROOM, NULL);
        }
    } else if (client->room.paused && storm_one_in(actor->storm, 3)) {
        client_request(client, MESSAGE_SET_PAUSED, &(struct set_paused){false});
    } else if (storm_one_in(actor->storm, client->location == AT_MATCH ? 25 : 12)) {
        do_anything(actor);
    } else if (client->location == AT_LOBBY) {
        act_in_lobby(actor);
    } else {
        act_in_match(actor);
    }
}
