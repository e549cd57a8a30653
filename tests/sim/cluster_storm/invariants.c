#include "tests/sim/cluster_storm/invariants.h"

#include "room/match/outcome/result.h"
#include "tests/sim/cluster_storm/war_invariants.h"
#include "tests/sim/storm/company.h"
#include "tests/support/war.h"

#define UID(column) "(SELECT uid FROM players WHERE id = " column ")"

/* Each leaves out the ids, which are a shard's own. */
static const char *const shared_tables[] = {
    "SELECT uid, name, folded, admin FROM players ORDER BY uid",
    "SELECT uid, last_seen, faction, last_preset FROM players ORDER BY uid",
    ("SELECT uid, wins, frags, deaths, rounds, matches, round(seconds_played, 3) FROM players"
     " ORDER BY uid"),
    "SELECT uid, printf('%!.17g %!.17g', mu, sigma) FROM players ORDER BY uid",
    "SELECT uid, hex(key) FROM player_keys JOIN players ON id = player ORDER BY 1, 2",
    "SELECT uid, printf('%!.17g %!.17g', mu, sigma) FROM cluster_ratings ORDER BY uid",
    "SELECT " UID("player") ", weapon, shots, hits FROM player_weapons ORDER BY 1, 2",
    "SELECT * FROM cluster_marks ORDER BY 1",
    "SELECT " UID("player") ", " UID("other") ", kind, made FROM relations ORDER BY 1, 2, 3",
    "SELECT " UID("player") ", mark FROM player_marks ORDER BY 1, 2",
    "SELECT " UID("player") ", hash, seen FROM player_addresses ORDER BY 1, 2",
    "SELECT * FROM reserved_names ORDER BY 1, 2",
    "SELECT * FROM invitations ORDER BY 1",
    "SELECT uid, time, actor, command, arguments FROM audit ORDER BY 1",
    "SELECT uid, " UID("moderator") ", " UID("about") " FROM audit ORDER BY 1",
    "SELECT uid, made, reason, match, shard FROM reports ORDER BY 1",
    "SELECT uid, " UID("reporter") ", " UID("target") " FROM reports ORDER BY 1",
    "SELECT report, place, time, " UID("sender") ", text FROM report_lines ORDER BY 1, 2",
    "SELECT report, resolved, note, told FROM report_outcomes ORDER BY 1",
    "SELECT " UID("player") ", season, side, fought FROM war_allegiances ORDER BY 1",
    "SELECT " UID("player") ", season, side, battles, merit FROM war_merits ORDER BY 1, 2",
};

static const char yearly_standings[] =
    "SELECT " UID("player") ", period, wins, frags, deaths, rounds, matches,"
                            " round(seconds_played, 3) FROM player_periods WHERE length(period) = "
                            "4 ORDER BY 1, 2";

static bool is_lone(const struct community *community, const struct rig *rig)
{
    for (int i = 0; i < community->node_count; i++) {
        if (community->nodes[i].rig == rig) {
            return community->nodes[i].is_lone;
        }
    }
    return false;
}

/* No zone can be taken in a hastened battle, so each would be drawn. */
static int draw_winner(struct community *community)
{
    if (community_one_in(community, 10)) {
        return NO_SIDE;
    }
    return community_one_in(community, 6) ? ZEPHYR : GRANITE;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a wrapped function */
bool __real_rounds_save(struct rounds *rounds, const struct room *room, struct round_result *result,
                        struct rider *rider);
bool __wrap_rounds_save(struct rounds *rounds, const struct room *room, struct round_result *result,
                        struct rider *rider);

/* Keeps a count outside the shards. */
bool __wrap_rounds_save(struct rounds *rounds, const struct room *room, struct round_result *result,
                        struct rider *rider)
{
    struct rig *rig = CONTAINER_OF(rounds->context->host, struct rig, host);
    struct community *community = rig->context;
    if (community->assets != NULL && stake_is_set(&room->stake)) {
        result->leading_side = draw_winner(community);
    }

    json_t *players = json_array();
    for (int i = 0; i < result->player_count; i++) {
        const struct player_result *player = &result->players[i];
        const char *uid = node_uid_of(&(struct node){rig}, player->account);
        json_array_append_new(players,
                              json_pack("[siii]", uid, player->won, player->frags, player->deaths));
    }
    if (result->player_count > 0 && !is_lone(community, rig)) {
        json_array_append(community->rounds, players);
    }
    json_decref(players);
    return __real_rounds_save(rounds, room, result, rider);
}
/* NOLINTEND(bugprone-reserved-identifier) */

void invariants_check_players(const struct community *community)
{
    for (int i = 0; i < community->node_count; i++) {
        struct rig *rig = community->nodes[i].rig;
        if (!rig->is_down) {
            company_check(rig->shard);
        }

        const struct player *player;
        TAILQ_FOREACH (player, &rig->shard->players.all, links.all) {
            int64_t matches =
                sql_integer(&rig->reader,
                            "SELECT count(*) FROM players JOIN player_keys ON player = id"
                            " WHERE id = ? AND folded = ? AND key = ?",
                            SQL_VALUES(SQL_INT(player->account), SQL_TEXT(player->folded),
                                       SQL_BLOB(player->credential.key, KEY_SIZE)));
            if (player->rights.holds_key && matches != 1) {
                fail_msg("%s is on s%d with an account that isn't theirs", player->name, i);
            }
        }
    }
}

static void print_log(const struct node *node)
{
    if (getenv("HULLDOWN_TEST_LOG") != NULL) {
        fprintf(stderr, "%s\n",
                node_query(node, "SELECT place, id, kind, subject, body FROM cluster_log"));
    }
}

static void check_same(const struct community *community, const char *query)
{
    const char *first = node_query(&community->nodes[0], query);
    for (int i = 1; i < community->node_count; i++) {
        const char *other = node_query(&community->nodes[i], query);
        if (strcmp(first, other) != 0) {
            print_log(&community->nodes[0]);
            print_log(&community->nodes[i]);
            fprintf(stderr, "s0:\n%s\ns%d:\n%s\n", first, i, other);
            fail_msg("the shards differ in: %s", query);
        }
    }
}

static int64_t highest(const struct community *community, const char *query)
{
    int64_t most = 0;
    for (int i = 0; i < community->node_count; i++) {
        int64_t value = rig_sql(community->nodes[i].rig, query);
        most = MAX(most, value);
    }
    return most;
}

static void check_agreement(const struct community *community)
{
    int64_t floor = highest(community, "SELECT floor FROM cluster_compaction");
    check_same(community, test_text("SELECT place, chain, id FROM cluster_log WHERE place >= %lld"
                                    " ORDER BY place",
                                    (long long)floor));
    for (size_t table = 0; table < COUNT_OF(shared_tables); table++) {
        check_same(community, shared_tables[table]);
    }

    /* Each shard deletes those that have expired in its own time. */
    int64_t now_s = context_wall_s(&community->nodes[0].rig->shard->context);
    check_same(community, test_text("SELECT * FROM sanctions LEFT JOIN sanction_keys"
                                    " USING (kind, target) WHERE expires IS NULL OR expires > %lld"
                                    " ORDER BY 1, 2",
                                    (long long)now_s));
}

static void check_history(const struct community *community)
{
    check_same(community, yearly_standings);

    /* A shard that caught up from totals lacks the rounds behind them. */
    if (highest(community, "SELECT horizon FROM cluster_compaction") == 0) {
        check_same(community,
                   "SELECT hex(uid), round FROM rounds JOIN matches ON id = match ORDER BY 1, 2");
        assert_int_equal(rig_sql(community->nodes[0].rig, "SELECT count(*) FROM rounds"),
                         json_array_size(community->rounds));
    }
}

static void check_totals(const struct community *community)
{
    char *rounds = json_dumps(community->rounds, JSON_COMPACT);
    const char *query =
        test_text("WITH counted AS (SELECT player.value ->> 0 AS uid, count(*) AS rounds,"
                  " sum(player.value ->> 1) AS wins, sum(player.value ->> 2) AS frags,"
                  " sum(player.value ->> 3) AS deaths"
                  " FROM json_each('%s') round, json_each(round.value) player GROUP BY 1)"
                  " SELECT 'miscounted', name FROM players stored LEFT JOIN counted USING (uid)"
                  " WHERE (stored.rounds, stored.wins, stored.frags, stored.deaths) != "
                  "(ifnull(counted.rounds, 0),"
                  " ifnull(counted.wins, 0), ifnull(counted.frags, 0), ifnull(counted.deaths, 0))",
                  rounds);
    free(rounds);
    assert_string_equal(node_query(&community->nodes[0], query), "");
}

/* Nobody in a storm links a second key. */
static void check_owners(const struct community *community)
{
    assert_string_equal(node_query(&community->nodes[0],
                                   "SELECT 'two owners', name FROM players JOIN player_keys"
                                   " ON player = id GROUP BY id HAVING count(*) > 1"),
                        "");
}

/* A namesake who registered on another shard meanwhile, and may since have been renamed, or a
 * sanction that was made or lifted elsewhere meanwhile, may still have the name. */
static void check_erasure(struct community *community, const char *uid, const json_t *erasure)
{
    const char *name = json_text_at(erasure, "name");
    const char *in_use =
        node_query(&community->nodes[0],
                   "SELECT name FROM players UNION SELECT target FROM sanctions"
                   " UNION SELECT body ->> 'name' FROM cluster_log JOIN players ON uid = subject");
    for (int i = 0; i < community->node_count; i++) {
        const struct node *node = &community->nodes[i];
        assert_lacks(node_query(node, "SELECT uid FROM players"), uid);
        assert_string_equal(
            node_query(node, test_text("SELECT * FROM cluster_log"
                                       " WHERE kind LIKE 'row%%' AND instr(body, '%s')",
                                       uid)),
            "");
        if (strstr(in_use, name) == NULL) {
            const char *query =
                test_text("SELECT 'not erased', kind, subject, body FROM cluster_log"
                          " WHERE instr(subject || body, '%s')"
                          " AND NOT (kind LIKE 'sanction%%' AND place > %lld)",
                          name, (long long)json_int_at(erasure, "index"));
            assert_string_equal(node_query(node, query), "");
            assert_lacks(fake_redis_contents(&community->redis), name);
        }
    }
}

void invariants_check_databases(struct community *community)
{
    check_agreement(community);
    if (!community->has_unshared_rounds) {
        check_history(community);
    }
    check_totals(community);
    check_owners(community);
    war_invariants_check(community);
    for (int i = 0; i < community->node_count; i++) {
        const struct shard *shard = community->nodes[i].rig->shard;
        assert_int_equal(shard->people.directory.remote_count, 0);
    }

    const char *uid;
    json_t *erasure;
    json_object_foreach (community->erasures, uid, erasure) {
        check_erasure(community, uid, erasure);
    }
}
