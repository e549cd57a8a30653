/* Limits that are seldom reached, each at its edge. */
#include "shardd/records/conduct/reports.h"
#include "shardd/records/invitations.h"
#include "shardd/records/names/reserved_names.h"
#include "shardd/rooms/access/door.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"

/* With three digits it is as long as a name may be. */
#define LONG_NAME "Подводнаялодкаидё"

/* `select` makes a row from the number i. */
static void add_rows(struct rig *rig, int count, const char *table, const char *select)
{
    rig_sql(rig, test_text("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n"
                           " WHERE i < %d) INSERT INTO %s SELECT %s FROM n",
                           count, table, select));
}

static const char *roster_of(int count)
{
    const char *command = "roster room0";
    for (int i = 0; i < count; i++) {
        command = test_text("%s " LONG_NAME "%03d", command, i);
    }
    return command;
}

TEST(the_most_standing_rooms_and_the_longest_roster_outlast_an_upgrade)
{
    struct rig *rig = rig_new("max_rooms=1");
    for (int i = 0; i < MAX_CHARTERS; i++) {
        assert_done(rig, test_text("open_room room%d", i));
    }
    assert_contains(rig_command(rig, "open_room more"), "at most 32 standing rooms");
    assert_done(rig, "open_room room0 rounds=3");

    assert_contains(rig_command(rig, roster_of(MAX_ROSTER)), "yet. Such warnings left out: 93.");
    assert_contains(rig_command(rig, roster_of(MAX_ROSTER + 1)), "at most 100 names");

    rig_upgrade(rig, 0);
    RUN_UNTIL(rig, rig->shard->rooms.charters.count == MAX_CHARTERS)
    assert_int_equal(rig->shard->rooms.count, MAX_CHARTERS);
    assert_int_equal(peer_join(rig_player(rig, LONG_NAME "099"), "room0"), REFUSAL_NONE);
    assert_int_not_equal(peer_join(rig_player(rig, LONG_NAME "100"), "room0"), REFUSAL_NONE);
}

TEST(only_so_many_names_are_reserved_or_invited)
{
    struct rig *rig = rig_new("access=invite");
    add_rows(rig, MAX_RESERVED_NAMES - 1, "reserved_names", "'r' || i, 'r' || i, 'r' || i");
    assert_done(rig, "reserve last");
    assert_contains(rig_command(rig, "reserve more"), "reserved already");

    add_rows(rig, MAX_INVITATIONS - 1, "invitations", "'n' || i, 'c' || i, 1 << 40");
    assert_done(rig, "invite guest");
    assert_contains(rig_command(rig, "invite other"), "open already");
}

TEST(only_so_many_reports_are_open)
{
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    rig_player(rig, "bob");
    rig_player(rig, "cat");
    add_rows(rig, MAX_REPORTS - 1, "reports (made, reporter, target, reason)",
             test_text("%lld, 2, 3, ''", (long long)context_wall_s(&rig->shard->context)));

    peer_type(ann, "/report bob rude");
    assert_contains(peer_type(ann, "/report cat rude"), "have too many");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM reports"), MAX_REPORTS);
}

TEST(a_full_door_forgets_its_oldest_bar_and_pass)
{
    struct door door = {0};
    struct player *player = test_alloc(sizeof *player);
    for (int i = 1; i <= MAX_BARS + 1; i++) {
        door_add_bar(&door, (struct bar){.account = i, .key = {(uint8_t)i}}, i);
    }
    for (int i = 1; i <= MAX_PASSES + 1; i++) {
        passes_add(&door.passes, test_text("p%d", i), i);
    }

    for (int i = 1; i <= 2; i++) {
        player->account = i;
        assert_int_equal(door_bars(&door, player, MAX_BARS + 1), i == 2);
        assert_int_equal(passes_admit(&door.passes, test_text("p%d", i), MAX_BARS + 1), i == 2);
    }
    door_destroy(&door);
}

TEST(the_list_of_people_can_be_asked_for_only_so_often)
{
    enum {
        PAGES_AT_ONCE = 40
    };
    struct rig *rig = rig_new("");
    struct peer *ann = rig_player(rig, "ann");
    for (int i = 1; i < PAGES_AT_ONCE; i++) {
        client_request(ann->client, MESSAGE_ASK_PEOPLE, &(struct ask_people){0});
    }
    assert_int_equal(peer_ask(ann, MESSAGE_ASK_PEOPLE, &(struct ask_people){0}), REFUSAL_NONE);

    for (int i = 0; i < PAGES_AT_ONCE / 2; i++) {
        client_request(ann->client, MESSAGE_ASK_PEOPLE, &(struct ask_people){0});
    }
    assert_int_equal(peer_ask(ann, MESSAGE_ASK_PEOPLE, &(struct ask_people){0}),
                     REFUSAL_LISTS_TOO_FAST);
}
