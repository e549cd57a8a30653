/* What the verbs of `hulldown --bot` do on a shard, and what its lines tell of that. */
#include <math.h>

#include "client/bot/measure.h"
#include "tests/support/script.h"

#define assert_reads(script, path, text) assert_string_equal(script_text(script, path), text)

static const struct destination arena = {INTENT_ROOM, "arena"};

static struct script *open_room(void)
{
    return script_start(rig_new("freeze_time=0"), NULL, "red", arena);
}

static struct script *join(struct script *owner, const char *name)
{
    struct script *script = script_start(owner->peer->rig, owner, name, arena);
    script_run(owner, REQUEST_SETTLES_MS);
    return script;
}

static struct script *open_conquest(void)
{
    struct script *red = open_room();
    script_tell(red, "{'do': 'set', 'key': 'preset', 'value': 'conquest'}\n"
                     "{'do': 'set', 'key': 'map', 'value': 'three-bridges'}");
    return red;
}

static struct script *join_in_tank(struct script *owner, const char *name, int point)
{
    struct script *script = join(owner, name);
    script_tell(script, test_text("{'do': 'faction', 'faction': 'granite'}\n"
                                  "{'do': 'point', 'point': %d}\n"
                                  "{'do': 'vehicle', 'vehicle': 'Boar'}",
                                  point));
    return script;
}

static void start(struct script *owner)
{
    script_tell(owner, "{'do': 'start', 'force': true}");
    script_await(owner, "world.phase", "play");
}

/* Red in vehicle 0, and out of its sight blue, the next script, in vehicle 1. */
static struct script *start_tanks(const char *seat)
{
    struct script *red = open_conquest();
    join_in_tank(red, "blue", 1);
    script_tell(red, test_text("{'do': 'seat', 'seat': '%s'}", seat));
    start(red);
    return red;
}

static struct script *start_at_sea(bool has_volcanoes)
{
    struct script *red = open_room();
    join(red, "blue");
    script_tell(red, test_text("{'do': 'set', 'key': 'islands', 'value': 'none'}\n"
                               "{'do': 'set', 'key': 'volcanoes', 'value': %s}",
                               has_volcanoes ? "true" : "false"));
    start(red);
    return red;
}

static struct point place_at(const struct script *script, const char *path)
{
    const json_t *thing = script_find(script, path);
    return (struct point){(int32_t)(json_number_at(thing, "x") * UNIT),
                          (int32_t)(json_number_at(thing, "y") * UNIT)};
}

static void assert_near(const struct script *script, const char *path, struct point at)
{
    assert_true(point_within(place_at(script, path), at, 10 * UNIT));
}

/* The change in one of the player's own numbers over a short time, the short way for an angle. */
static double drift(struct script *script, const char *key)
{
    const char *path = test_text("world.you.%s", key);
    double before = script_number(script, path);
    script_run(script, 200);
    return remainder(script_number(script, path) - before, 360);
}

TEST(throttle_rudder_and_traverse_go_either_way_until_they_are_centred)
{
    const char *const controls[][2] = {
        {"rudder", "heading"}, {"traverse", "turret"}, {"throttle", "speed"}};
    const int ways[] = {1, 0, -1, 0};
    struct script *red = start_tanks("Driver");
    for (int i = 0; i < COUNT_OF(controls); i++) {
        for (int j = 0; j < COUNT_OF(ways); j++) {
            script_tell(red, test_text("{'do': '%s', 'value': %d}", controls[i][0], ways[j]));
            double change = drift(red, controls[i][1]);
            assert_int_equal((change > 0) - (change < 0), ways[j]);
        }
    }
}

TEST(a_swivelled_turret_follows_the_hull)
{
    struct script *red = start_tanks("Driver");
    script_tell(red, "{'do': 'swivel', 'value': -30}\n{'do': 'heading', 'value': 100}");
    script_await(red, "world.you.heading", "100.0");
    script_await(red, "world.you.turret", "70.0");
}

TEST(fire_works_the_selected_mount)
{
    struct script *red = start_tanks("Driver");
    script_await(red, "world.you.mounts.1.ready", "true");
    script_tell(red, "{'do': 'select', 'mount': 'mg'}\n{'do': 'fire'}");
    assert_reads(red, "world.you.selected", "1");
    assert_reads(red, "world.shots.0.weapon", "machine-gun");
    assert_reads(red, "world.shots.0.owner", "0");
}

TEST(a_call_lands_on_its_place)
{
    struct script *red = start_tanks("Commander");
    script_await(red, "world.you.mounts.1.ready", "true");
    script_tell(red, "{'do': 'select', 'mount': 'artillery'}\n{'do': 'call', 'x': 300, 'y': 200}");
    assert_reads(red, "world.shots.0.weapon", "artillery");
    assert_near(red, "world.shots.0", (struct point){300 * UNIT, 200 * UNIT});
}

TEST(a_mark_needs_sight_and_the_enemy_learns_of_no_mark_or_waypoint)
{
    struct script *red = start_tanks("Commander");
    struct script *blue = red->next;
    script_try(red, "{'do': 'mark', 'vehicle': 1}");
    assert_contains(script_text(red, "error.text"), "no enemy in sight");

    struct point beside = place_at(red, "world.you");
    beside.x += 60 * UNIT;
    peer_true_vehicle(blue->peer)->motion.at = beside;
    script_await(red, "world.vehicles.0.id", "1");
    script_tell(red, "{'do': 'mark', 'vehicle': 1}\n{'do': 'waypoint', 'x': 300, 'y': 200}");
    assert_reads(red, "world.you.mark", "1");
    assert_near(red, "world.you.waypoint", (struct point){300 * UNIT, 200 * UNIT});

    assert_reads(blue, "world.vehicles.0.mark", "null");
    assert_reads(blue, "world.vehicles.0.waypoint", "null");
    assert_reads(blue, "world.vehicles.0.mounts", "");
}

TEST(climbing_in_and_swapping_seats_wait_for_the_answer)
{
    struct script *red = open_conquest();
    struct script *mate = join_in_tank(red, "mate", 2);
    join_in_tank(red, "blue", 1);
    start(red);

    script_tell(mate, "{'do': 'climb_in', 'name': 'red'}");
    assert_reads(red, "room.members.1.asks", "prog:red");
    assert_reads(mate, "world.you.id", "2");
    script_tell(red, "{'do': 'answer_swap'}");
    script_await(mate, "world.you.id", "0");

    script_tell(mate, "{'do': 'seat', 'seat': 'Driver'}");
    script_tell(red, "{'do': 'answer_swap', 'value': false}");
    assert_reads(red, "room.members.1.asks", "null");
    assert_reads(red, "world.you.seat", "Driver");

    script_tell(mate, "{'do': 'seat', 'seat': 'Driver'}");
    script_tell(red, "{'do': 'answer_swap'}");
    script_await(mate, "world.you.seat", "Driver");
    assert_reads(red, "world.you.seat", "Gunner");

    script_tell(mate, "{'do': 'climb_in'}");
    script_await(mate, "world.you.id", "2");
}

TEST(a_room_is_handed_over_by_a_name_with_or_without_its_label)
{
    struct script *red = open_room();
    struct script *blue = join(red, "blue");
    script_tell(red, "{'do': 'hand_over', 'name': 'blue'}");
    assert_reads(red, "room.owner", "prog:blue");
    script_tell(blue, "{'do': 'hand_over', 'name': 'prog:red'}");
    assert_reads(red, "room.owner", "prog:red");
}

TEST(a_password_keeps_out_whoever_lacks_it)
{
    struct script *red = open_room();
    struct script *blue = join(red, "blue");
    script_tell(red, "{'do': 'password', 'text': 'sesame'}");
    script_try(blue, "{'do': 'leave'}\n{'do': 'join', 'room': 'arena'}");
    assert_reads(blue, "left.reason", "null");
    assert_reads(blue, "refused.reason", "PASSWORD");

    script_tell(blue, "{'do': 'join', 'room': 'arena', 'password': 'sesame'}");
    assert_reads(red, "room.members.1.name", "prog:blue");
    script_tell(red, "{'do': 'password', 'text': ''}");
    assert_reads(red, "room.has_password", "false");
}

TEST(evening_the_teams_parts_two_allies)
{
    struct script *red = open_conquest();
    join_in_tank(red, "blue", 2);
    script_tell(red, "{'do': 'even_teams'}");
    assert_int_not_equal((int)script_number(red, "room.members.0.point") % TEAM_SIDES,
                         (int)script_number(red, "room.members.1.point") % TEAM_SIDES);
}

TEST(a_line_bears_its_senders_name_in_the_room_and_only_they_can_unsay_it)
{
    struct script *red = open_room();
    struct script *blue = join(red, "blue");
    script_tell(red, "{'do': 'say', 'text': 'oops'}");
    assert_reads(blue, "chat.sender", script_text(red, "room.you"));

    const char *id = script_text(blue, "chat.id");
    const char *unsay = test_text("{'do': 'unsay', 'id': %s}", id);
    script_try(blue, unsay);
    assert_reads(blue, "refused.reason", "NOT_YOUR_LINE");
    script_tell(red, unsay);
    assert_reads(blue, "unsaid.id", id);
}

TEST(quick_play_and_the_war_are_open_only_with_programs_anywhere)
{
    const struct destination tanks = {INTENT_QUICK, .playlist = PLAYLIST_TANKS};
    const struct destination war = {INTENT_WAR};
    struct script *red = open_room();
    struct rig *rig = red->peer->rig;
    assert_int_equal(script_start(rig, red, "ann", tanks)->bridge.stage, BRIDGE_FAILED);
    assert_int_equal(script_start(rig, red, "ben", war)->bridge.stage, BRIDGE_FAILED);
    script_try(red, "{'do': 'leave'}\n{'do': 'play', 'playlist': 'brawl'}");
    assert_reads(red, "refused.reason", "NO_PROGRAMS");

    rig_set(rig, "programs_anywhere=true");
    assert_reads(script_start(rig, red, "cat", tanks), "room.playlist", "tanks");
    const json_t *region = script_find(script_start(rig, red, "dan", war), "room.region");
    assert_true(json_is_string(region));
    script_tell(red, "{'do': 'play', 'playlist': 'brawl'}");
    assert_reads(red, "room.playlist", "brawl");
}

TEST(a_hit_and_a_loss_say_who_with_what_and_where)
{
    struct script *red = start_at_sea(false);
    struct script *blue = red->next;
    struct point at = place_at(blue, "world.you");
    rig_mine(red->peer, blue->peer);
    script_await(red, "loss.victim", "1");

    const char *const expected[][2] = {
        {"hit.victim", "1"}, {"hit.by", "0"},         {"hit.damage", "100"},
        {"loss.by", "0"},    {"loss.weapon", "mine"}, {"loss.cause", "weapon"},
    };
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_reads(red, expected[i][0], expected[i][1]);
        script_await(blue, expected[i][0], expected[i][1]);
    }
    assert_near(red, "loss", at);
}

TEST(a_hit_out_of_sight_gives_neither_vehicle_away)
{
    struct script *red = start_tanks("Driver");
    struct script *blue = red->next;
    struct vehicle *victim = peer_true_vehicle(blue->peer);
    victim->shield_ends_tick = 0;
    victim->hit_points = 1;

    rig_mine(red->peer, blue->peer);
    struct world *world = peer_true_world(red->peer);
    world_shots(world)[0].at.y += 60 * UNIT;
    script_await(blue, "world.shots.0.owner", "null");

    rig_mine(red->peer, blue->peer);
    script_await(blue, "hit.by", "null");
    script_await(red, "loss.victim", "1");
    assert_reads(red, "loss.x", "null");
    assert_reads(red, "hit", "");
    assert_reads(red, "world.vehicles", "[]");
}

TEST(a_volcano_erupts_where_and_when_it_was_announced)
{
    struct script *red = start_at_sea(true);
    script_await(red, "world.volcano.radius",
                 test_text("%.1f", measure_units(test_catalog()->rules.sea.volcano_radius)));
    double due_s = script_number(red, "world.time") + script_number(red, "world.volcano.erupts_in");
    struct point centre = place_at(red, "world.volcano");
    peer_true_vehicle(red->peer)->motion.at = centre;
    centre.x += centre.x > 300 * UNIT ? -300 * UNIT : 300 * UNIT;
    peer_true_vehicle(red->next->peer)->motion.at = centre;

    script_await(red, "loss.cause", "volcano");
    assert_between(script_number(red, "world.time"), due_s - 0.3, due_s + 0.3);
    assert_reads(red, "loss.by", "null");
    assert_reads(red, "loss.weapon", "null");
}

TEST(the_pages_script_for_conquest_starts_two_against_two)
{
    char *lines = strstr(test_read(SOURCE_DIR "/docs/bots.md"), "    {\"do\": \"set\"");
    *strstr(lines, "\n\n") = '\0';
    struct script *red = open_room();
    script_tell(red, lines);
    script_await(red, "world.you.kind", "granite-battle");
    assert_reads(red, "world.vehicles.0.enemy", "false");
    assert_int_equal(json_array_size(script_find(red, "players.players")), 4);
}

TEST(an_editors_marks_do_no_harm_and_a_number_must_be_one)
{
    struct script *red = open_room();
    script_tell(red, "\xEF\xBB\xBF\r\n \t\r\n\xEF\xBB\xBF{'do': 'say', 'text': 'hello'}\r");
    assert_reads(red, "chat.text", "hello");

    script_try(red, "{'do': 'point', 'point': '1'}");
    assert_contains(script_text(red, "error.text"), "without quotes");
    script_try(red, "{'do': 'heading', 'value': NaN}");
    assert_contains(script_text(red, "error.text"), "NaN");
    assert_reads(red, "error.line", "5");
}
