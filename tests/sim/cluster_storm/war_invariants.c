#include "tests/sim/cluster_storm/war_invariants.h"

#include "base/json.h"
#include "shardd/records/war/move_record.h"

/* A war as a log gives it, worked out with none of the shard's tables. */
struct replayed_war {
    struct war_map map;
    const char *endings; /* a line for each season's last map */
    json_t *merits;      /* [uid, season, battles, merit], yet to be summed */
};

static const char *text_of(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    test_defer(free, text);
    json_decref(value);
    return text;
}

static const char *map_text(const struct war_map *map)
{
    return text_of(move_record_pack_map(map));
}

static void note_ending(struct replayed_war *war)
{
    if (war->map.is_over) {
        war->endings = test_text("%s%s%s", war->endings, war->endings[0] != '\0' ? "\n" : "",
                                 map_text(&war->map));
    }
}

static void replay_move(struct replayed_war *war, json_t *body)
{
    struct move_record record;
    struct war_map before;
    const struct war_move *move = &record.move;
    assert_true(move_record_unpack(body, &record));
    if (war_map_apply(&war->map, move, &before) == WAR_TOO_LATE) {
        return;
    }

    size_t index;
    json_t *fighter;
    json_array_foreach (json_object_get(body, "fighters"), index, fighter) {
        int merit = 1;
        if (json_integer_value(json_array_get(fighter, 1)) == move->winner) {
            merit += war_map_gain(&before, move);
        }
        json_array_append_new(
            war->merits, json_pack("[Oiii]", json_array_get(fighter, 0), move->season, 1, merit));
    }
    note_ending(war);
}

static void replay_season(struct replayed_war *war, json_t *body)
{
    assert_true(move_record_unpack_map(json_object_get(body, "map"), &war->map));

    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(body, "merits"), index, row) {
        json_array_append_new(war->merits,
                              json_pack("[OiOO]", json_array_get(row, 0), war->map.season,
                                        json_array_get(row, 2), json_array_get(row, 3)));
    }
    note_ending(war);
}

static struct replayed_war replay_log(const struct node *node)
{
    struct replayed_war war = {.endings = "", .merits = json_array()};
    json_t *bodies =
        test_json(node_query(node, "SELECT json_group_array(json(body)) FROM (SELECT body FROM"
                                   " cluster_log WHERE kind LIKE 'war %' ORDER BY place)"));
    size_t index;
    json_t *body;
    json_array_foreach (bodies, index, body) {
        if (json_object_get(body, "map") != NULL) {
            replay_season(&war, body);
        } else {
            replay_move(&war, body);
        }
    }
    return war;
}

/* Checks the database against its own log. Returns the present map, past ones and merits. */
static const char *check_stored(const struct node *node)
{
    struct replayed_war war = replay_log(node);
    const char *merits =
        node_query(node, test_text("SELECT uid, value ->> 1, sum(value ->> 2), sum(value ->> 3)"
                                   " FROM json_each('%s') JOIN players ON uid = value ->> 0"
                                   " GROUP BY 1, 2 ORDER BY 1, 2",
                                   text_of(war.merits)));
    const char *map = war.map.season > 0 ? map_text(&war.map) : "";

    assert_int_equal(rig_sql(node->rig, "SELECT count(*) FROM war_moves WHERE place IS NULL"), 0);
    assert_string_equal(node_query(node, "SELECT map FROM war_moves ORDER BY id DESC LIMIT 1"),
                        map);
    assert_string_equal(node_query(node, "SELECT map FROM war_moves WHERE is_last ORDER BY id"),
                        war.endings);
    assert_string_equal(
        node_query(node, "SELECT uid, 0 + substr(season, instr(season, '/') + 1), battles, merit"
                         " FROM war_merits JOIN players ON id = player ORDER BY 1, 2"),
        merits);
    assert_string_equal(node_query(node, "SELECT 'counted twice', move ->> 'match' FROM war_moves"
                                         " GROUP BY 2 HAVING count(*) > 1 AND move ->> 'kind' = 0"),
                        "");

    struct war_map under_way = war.map.is_over ? (struct war_map){0} : war.map;
    assert_string_equal(map_text(&node->rig->shard->war.situation.map), map_text(&under_way));
    return test_text("%s\n%s\n%s", map, war.endings, merits);
}

static const char *honours_text(const struct honours *honours)
{
    const char *text = "";
    for (int i = 0; i < honours->count; i++) {
        const struct honour *one = &honours->all[i];
        text = test_text("%s %s/%d/%d", text, one->name, one->side, one->merit);
    }
    return text;
}

static const char *shown_text(const struct node *node)
{
    const struct situation *shown = &node->rig->shard->war.situation;
    return test_text("season %d, %d against %d, led by%s; the last won by %d, led by%s",
                     shown->season, shown->active[0], shown->active[1],
                     honours_text(&shown->leaders), shown->last_winner,
                     honours_text(&shown->last_honours));
}

void war_invariants_check(const struct community *community)
{
    const char *stored = check_stored(&community->nodes[0]);
    for (int i = 1; i < community->node_count; i++) {
        assert_string_equal(check_stored(&community->nodes[i]), stored);
        assert_string_equal(shown_text(&community->nodes[i]), shown_text(&community->nodes[0]));
    }
}
