/* Rooms that an admin opens: their rules, rosters and schedules, and what they outlast. */
#include "base/json.h"
#include "shardd/records/player_export.h"
#include "shardd/runtime/runtime.h"
#include "shardd/standing/calendar.h"
#include "shardd/standing/starts.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"
#include "tests/support/war.h"

static struct room *cup(struct rig *rig)
{
    return rooms_find(&rig->shard->rooms, "Cup");
}

static const struct charter *cup_charter(struct rig *rig)
{
    return charters_find(&rig->shard->rooms.charters, "cup");
}

static struct peer *entrant(struct rig *rig, const char *name)
{
    struct peer *peer = rig_player(rig, name);
    assert_int_equal(peer_join(peer, "Cup"), REFUSAL_NONE);
    return peer;
}

static int side_of(const struct peer *peer)
{
    const struct player *player = peer_player(peer);
    return lobby_find(&player->room->lobby, player->id)->point % TEAM_SIDES;
}

static void schedule_in(struct rig *rig, int64_t seconds, const char *repeat)
{
    char time[CLOCK_TEXT_SIZE];
    clock_format(context_wall_s(&rig->shard->context) + seconds, time);
    assert_done(rig, test_text("schedule Cup %s %s", time, repeat));
}

static void step_clock(struct rig *rig, int64_t seconds)
{
    rig->wall_offset_s += seconds;
    rig_run(rig, MS_PER_S);
}

static const struct room_listing *first_listed(const struct peer *peer)
{
    return &peer->client->shard_screen.rooms[0];
}

static const char *region_where(struct rig *rig, bool is_on_front)
{
    const struct war *war = &rig->shard->war;
    int region = 0;
    while (war_has_on_front(war, region) != is_on_front) {
        region++;
    }
    return war_campaign(war)->regions[region].id;
}

static const char *moment(const char *text)
{
    struct timetable timetable;
    struct error error;
    char formatted[CLOCK_TEXT_SIZE];
    if (!calendar_parse(&timetable, text, &error)) {
        return test_text("%s", error.text);
    }
    clock_format(timetable.starts_s, formatted);
    return test_text("%s", formatted);
}

TEST(a_standing_room_has_no_owner_stays_empty_and_is_listed_first)
{
    struct rig *rig = rig_new("");
    peer_create(rig_player(rig, "owner"), "older");
    assert_done(rig, "open_room Cup rounds=2 preset=duel");
    struct peer *alice = entrant(rig, "alice");
    assert_int_equal(cup(rig)->lobby.owner, NO_OWNER);
    assert_int_equal(cup(rig)->lobby.settings.rounds, 2);
    assert_int_equal(cup(rig)->lobby.settings.preset, PRESET_DUEL);
    assert_int_equal(peer_change_settings(alice, cup(rig)->lobby.settings), REFUSAL_NOT_OWNER);

    peer_ask(alice, MESSAGE_LEAVE_ROOM, NULL);
    assert_string_equal(first_listed(alice)->name, "Cup");
    assert_true(first_listed(alice)->is_standing);

    assert_done(rig, "close_room Cup");
    rig_crash(rig);
    rig_run(rig, 100);
    assert_null(cup(rig));
}

TEST(commands_take_what_was_meant_or_say_how_to_write_it)
{
    static const char *const answers[][2] = {
        {"open_room Friday Night teams=yes", "Opened Friday Night."},
        {"open_room Cup rounds 3", "rounds=VALUE"},
        {"open_room Cup ronds=3", "rounds"},
        {"open_room Cup mode=conquest", "preset=conquest"},
        {"open_room Cup region=Atlantis", "no region"},
        {"open_room rounds=3", "name comes first"},
        {"roster friday night Big Bob", "needs quotes"},
        {"roster Friday Night \"Big Bob:2\", zed:A", "zed is a name that nobody has yet"},
        {"roster Friday Night zed:3", "not a side"},
        {"roster Friday Night zed:1 zed:2", "listed twice"},
        {"start_match Friday Night", "nobody is in Friday Night"},
        {"schedule Friday Night 2031-01-03 19:00", "no time zone"},
        {"schedule Friday Night 2001-01-03T19:00Z", "in the past"},
        {"schedule Friday Night off", "no schedule"},
        {"open_room Friday", "Opened"},
        {"roster Friday Night zed", "could be Friday or Friday Night"},
        {"roster \"Friday Night\"", "anyone may play"},
    };
    struct rig *rig = rig_new("");
    rig_player(rig, "Big Bob");
    for (int i = 0; i < COUNT_OF(answers); i++) {
        assert_contains(rig_command(rig, answers[i][0]), answers[i][1]);
    }
}

TEST(a_time_is_read_in_its_zone_and_a_weekly_one_keeps_its_hour_there)
{
    static const char *const same[] = {"2027-01-08T19:00Z",      "2027-01-08t19:00:00.000z",
                                       "2027-01-08 19:00 UTC",   "20270108T1900Z",
                                       "2027-01-08T20:00+01:00", "2027-01-08 14:00 -0500",
                                       "2027-01-08 21:00 UTC+2", "2027-01-08 20:00 europe/berlin"};
    for (int i = 0; i < COUNT_OF(same); i++) {
        assert_string_equal(moment(same[i]), "2027-01-08T19:00:00Z");
    }
    assert_contains(moment("2027-01-08 19:00 BST"), "not a known time zone");
    assert_contains(moment("2027-02-30 19:00Z"), "have no");
    assert_contains(moment("2027-03-28 02:30 Europe/Berlin"), "have no");

    struct timetable weekly;
    struct error error;
    assert_true(calendar_parse(&weekly, "2027-03-26 20:00 Europe/Berlin", &error));
    weekly.weekly_since_s = weekly.starts_s;
    assert_int_equal(calendar_next_week(&weekly, weekly.starts_s) - weekly.starts_s,
                     7 * S_PER_DAY - S_PER_HOUR);
}

TEST(a_roster_seats_its_players_on_their_sides_and_others_may_wait_to_watch)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup preset=conquest size=2");
    struct peer *carol = entrant(rig, "carol");
    assert_done(rig, "roster Cup alice:2 bob:1 dave:2");
    struct peer *alice = entrant(rig, "alice");
    struct peer *bob = entrant(rig, "bob");
    struct peer *dave = entrant(rig, "dave");
    assert_int_equal(peer_join(carol, "Cup"), REFUSAL_NOT_ON_ROSTER);
    assert_int_equal(peer_ask(carol, MESSAGE_WATCH, &(struct watch){.room = "Cup"}), REFUSAL_NONE);

    assert_done(rig, "start_match Cup");
    peer_await_battle(dave);
    assert_int_equal(side_of(alice), 1);
    assert_int_equal(side_of(dave), 1);
    assert_int_equal(side_of(bob), 0);
    RUN_UNTIL(rig, carol->client->play != NULL)
}

TEST(erasing_and_renaming_follow_into_a_roster_which_stays_shut)
{
    struct rig *rig = rig_new("");
    peer_quit(rig_player(rig, "alice"));
    assert_done(rig, "open_room Cup");
    assert_done(rig, "roster Cup alice");
    json_t *whole = player_export_read(&rig->reader, 1);
    assert_int_equal(json_array_size(json_object_get(whole, "rosters")), 1);
    json_decref(whole);

    assert_done(rig, "rename alice alicia");
    RUN_UNTIL(rig, charter_admits(cup_charter(rig), "alicia"))
    assert_false(charter_admits(cup_charter(rig), "alice"));

    assert_done(rig, "forget alicia");
    RUN_UNTIL(rig, !charter_admits(cup_charter(rig), "alicia"))
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM rosters"), 0);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM audit WHERE arguments LIKE '%alic%'"), 0);
}

TEST(an_open_room_starts_when_all_are_ready_and_takes_new_rules_after_the_match)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup rounds=0");
    struct peer *peers[] = {entrant(rig, "alice"), entrant(rig, "bob")};
    peer_ask(peers[0], MESSAGE_SET_READY, &(struct set_ready){true});
    assert_int_equal(cup(rig)->lobby.starts_ms, NEVER_MS);
    peer_ask(peers[1], MESSAGE_SET_READY, &(struct set_ready){true});
    peer_await_battle(peers[0]);

    assert_done(rig, "open_room Cup rounds=4");
    assert_int_equal(cup(rig)->lobby.settings.rounds, 0);
    peer_quit(peers[0]);
    peer_quit(peers[1]);
    RUN_UNTIL(rig, cup(rig)->match == NULL && cup(rig)->lobby.settings.rounds == 4)
}

TEST(a_match_and_its_charter_outlast_an_upgrade_and_a_crash)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup bots=yes rounds=0");
    assert_done(rig, "roster Cup alice");
    schedule_in(rig, S_PER_DAY, "weekly");
    struct peer *alice = entrant(rig, "alice");
    assert_done(rig, "start_match Cup");
    peer_await_battle(alice);
    assert_int_equal(match_bot_count(cup(rig)->match), cup(rig)->lobby.settings.size - 1);

    rig_upgrade(rig, 50);
    rig_run(rig, MS_PER_S);
    rig_crash(rig);
    RUN_UNTIL(rig, peer_player(alice)->session != NULL)
    assert_non_null(room_live_match(cup(rig)));
    assert_int_equal(peer_join(rig_player(rig, "bob"), "Cup"), REFUSAL_NOT_ON_ROSTER);
    assert_int_not_equal(cup_charter(rig)->timetable.weekly_since_s, 0);
}

TEST(it_comes_back_without_checkpoints_and_after_a_stop)
{
    struct rig *rig = rig_new("resume_matches=false");
    assert_done(rig, "open_room Cup preset=brawl damage=150%");
    struct room_settings settings = cup(rig)->lobby.settings;
    rig_crash(rig);
    RUN_UNTIL(rig, cup(rig) != NULL)
    assert_int_equal(cup(rig)->lobby.settings.damage, settings.damage);

    assert_done(rig, "stop");
    assert_int_equal(rig->shard->rooms.count, 0);
    assert_done(rig, "start");
    RUN_UNTIL(rig, cup(rig) != NULL)
    assert_done(rig, "drain");
    RUN_UNTIL(rig, rig->shard->context.stage == SHARD_STOPPED)
}

TEST(vacant_rooms_neither_wake_the_shard_nor_have_checkpoints)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup");
    schedule_in(rig, S_PER_DAY, "");
    peer_quit(entrant(rig, "alice"));
    RUN_UNTIL(rig, runtime_advance(rig->shard, rig->now_ms) > rig->now_ms + 10 * 60 * MS_PER_S)
    rig_run(rig, MS_PER_S);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM checkpoints"), 0);
}

TEST(a_start_that_nobody_comes_to_waits_a_while_and_then_moves_on_a_week)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup");
    schedule_in(rig, S_PER_HOUR, "weekly");
    int64_t first_s = cup_charter(rig)->timetable.starts_s;
    rig_kill(rig);
    rig->wall_offset_s += S_PER_DAY;
    rig_restart(rig, (struct crash){0});
    RUN_UNTIL(rig, rig_sql(rig, "SELECT starts FROM standing_rooms") == first_s + 7 * S_PER_DAY)

    step_clock(rig, 6 * S_PER_DAY + S_PER_HOUR + 60);
    struct peer *late = entrant(rig, "alice");
    assert_null(cup(rig)->match);
    peer_await_battle(late);
    RUN_UNTIL(rig, cup_charter(rig)->timetable.starts_s == first_s + 14 * S_PER_DAY)

    step_clock(rig, -S_PER_HOUR);
    assert_int_equal(cup_charter(rig)->timetable.starts_s, first_s + 14 * S_PER_DAY);
}

TEST(a_scheduled_match_waits_for_the_one_that_is_running)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup bots=yes rounds=0");
    struct peer *alice = entrant(rig, "alice");
    assert_done(rig, "start_match Cup");
    peer_await_battle(alice);
    schedule_in(rig, 60, "");
    step_clock(rig, 120);
    assert_int_not_equal(cup_charter(rig)->timetable.starts_s, 0);

    assert_done(rig, "end_match Cup");
    RUN_UNTIL(rig, cup_charter(rig)->timetable.starts_s == 0)
    assert_int_equal(rig->shard->context.counters.matches_started, 2);
}

TEST(two_groups_are_called_and_fight_for_a_region_on_schedule)
{
    struct rig *rig = rig_new("");
    const char *region = region_where(rig, true);
    struct peer *peers[] = {rig_player(rig, "ann"), rig_player(rig, "bea"), NULL, NULL};
    assert_done(rig, test_text("open_room Cup region=%s", region));
    assert_done(rig, "roster Cup ann:1 bea:2 cat:1 dee:2");
    schedule_in(rig, S_PER_HOUR, "");
    RUN_UNTIL(rig, first_listed(peers[0])->starts_in_s > CALL_AHEAD_S)
    assert_null(peers[0]->client->prompts.open[PROMPT_CALL]);

    step_clock(rig, S_PER_HOUR - 60);
    assert_in_range(first_listed(peers[0])->starts_in_s, 50, 60);
    peers[2] = rig_player(rig, "cat");
    peers[3] = rig_player(rig, "dee");
    for (int i = 0; i < COUNT_OF(peers); i++) {
        RUN_UNTIL(rig, peers[i]->client->prompts.open[PROMPT_CALL] != NULL)
        peer_say(peers[i], peers[i]->client->prompts.open[PROMPT_CALL]->prompt.yes);
    }
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM war_allegiances"), 0);

    struct battle_result result = peers_fight(peers, COUNT_OF(peers), ZEPHYR);
    assert_int_equal(result.region, test_region(region));
    assert_false(result.against_bots);
    assert_int_not_equal(result.hold_after, result.hold_before);
    assert_int_equal(rig_sql(rig, "SELECT count(*) * 10 + sum(side) FROM war_allegiances"), 42);
}

TEST(a_seasons_faction_outranks_the_roster)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    peer_go_to_war(ann, NULL, ZEPHYR);
    peer_ask(ann, MESSAGE_LEAVE_ROOM, NULL);
    assert_done(rig, test_text("open_room Cup region=%s", region_where(rig, true)));
    assert_contains(rig_command(rig, "roster Cup ann:1"), "other side this season");

    peer_join(ann, "Cup");
    assert_done(rig, "start_match Cup");
    peer_await_battle(ann);
    assert_int_equal(side_of(ann), ZEPHYR);
    assert_contains(peer_chat(ann), "though the roster has you on the other side");
}

TEST(a_region_behind_the_front_makes_a_friendly)
{
    struct rig *rig = rig_new("");
    const char *opening = test_text("open_room Cup region=%s", region_where(rig, false));
    assert_contains(rig_command(rig, test_text("%s rounds=3", opening)), "battlefield");
    assert_contains(rig_command(rig, opening), "friendlies");
    struct peer *ann = entrant(rig, "ann");
    assert_done(rig, "start_match Cup");
    peer_await_battle(ann);
    assert_false(stake_is_set(&cup(rig)->stake));
    assert_contains(peer_chat(ann), "this match is a friendly");
}

TEST(a_room_and_its_members_move_to_new_assets_with_its_rules)
{
    struct rig *rig = rig_new("");
    assert_done(rig, "open_room Cup preset=conquest time_per_round=77");
    struct peer *alice = entrant(rig, "alice");
    alice->client->config.fetching = FETCH_TO_MEMORY;
    rig->assets = test_copy_assets("new");
    test_edit("new/weapons/mine.ini", "name = ", "name = Better ");
    assert_done(rig, "reload");
    RUN_UNTIL(rig, alice->client->logins == 2 && alice->client->location == AT_LOBBY)
    assert_ptr_equal(cup(rig)->catalog, rig->shard->rooms.catalogs.newest);
    assert_int_equal(cup(rig)->lobby.settings.time_per_round, 77);

    assert_done(rig, "start_match Cup");
    peer_await_battle(alice);
}
