/* The stored events, and what the webhook is told of them. */
#include "base/json.h"
#include "shardd/events/headline.h"
#include "tests/support/admin.h"
#include "tests/support/chat.h"
#include "tests/support/war.h"

#define WEBHOOK "webhook=https://chat.invalid/hooks/s3cret"

static json_t *read_events(struct rig *rig)
{
    json_t *events = event_rows_read(&rig->reader, 0, INT32_MAX);
    char *text = json_dumps(events, 0);
    json_decref(events);
    test_defer(free, text);
    return test_json(text);
}

static const char *types_of(struct rig *rig)
{
    const char *types = "";
    size_t index;
    const json_t *event;
    const json_t *events = read_events(rig);
    json_array_foreach (events, index, event) {
        types = test_text("%s%s%s", types, index > 0 ? " " : "", json_text_at(event, "type"));
    }
    return types;
}

static const json_t *find_event(struct rig *rig, const char *type)
{
    size_t index;
    const json_t *event;
    const json_t *events = read_events(rig);
    json_array_foreach (events, index, event) {
        if (strcmp(json_text_at(event, "type"), type) == 0) {
            return event;
        }
    }
    fail_msg("there is no %s", type);
    return NULL;
}

static void answer(struct rig *rig, int status, int64_t retry_after_ms)
{
    herald_take_answer(&rig->shard->herald,
                       &(struct post_answer){status, "timeout", retry_after_ms});
}

/* Waits for the next post, answers it, and returns its sentence. */
static const char *take_post(struct rig *rig, int status)
{
    RUN_UNTIL(rig, rig->shard->herald.stage == HERALD_POSTING)
    answer(rig, status, 0);
    return json_text_at(test_json(rig->last_post), "content");
}

static void add_news(struct rig *rig, int season)
{
    struct shard_event event = {.type = "season_ended",
                                .post_by_s = context_wall_s(&rig->shard->context) + S_PER_HOUR};
    event_log_add(&rig->shard->events, event, json_pack("{si}", "season", season));
}

static int64_t ms_to_next_post(struct rig *rig)
{
    int64_t began_ms = rig->now_ms;
    while (rig->shard->herald.stage != HERALD_POSTING && rig->now_ms < began_ms + 400000) {
        rig_run(rig, 100);
    }
    return rig->now_ms - began_ms;
}

TEST(a_match_and_a_report_are_stored_in_order_and_neither_is_posted)
{
    struct rig *rig = rig_new(WEBHOOK " rounds=1 freeze_time=0");
    struct peer *peers[2];
    rig_gather(rig, peers, 2);
    rig_start(rig, peers, 2);
    peer_type(peers[0], "/report p1 rude words");
    rig_sink(peers[0], peers[1]);
    RUN_UNTIL(rig, peers[0]->client->location == AT_LOBBY)
    rig_run(rig, 10000);

    assert_string_equal(types_of(rig), "match_started report match_ended");
    assert_string_equal(json_text_at(find_event(rig, "match_ended"), "room"), "room");
    assert_string_equal(json_text_at(find_event(rig, "match_ended"), "match"),
                        json_text_at(find_event(rig, "match_started"), "match"));
    assert_string_equal(json_text_at(find_event(rig, "report"), "target"), "p1");
    assert_int_equal(rig->posts, 0);
}

TEST(someone_who_waits_is_posted_once_and_the_next_not_for_a_while)
{
    struct rig *rig = rig_new(WEBHOOK " name=Depths idle_seconds=0");
    peer_play(rig_player(rig, "ann"), PLAYLIST_BRAWL);
    assert_string_equal(take_post(rig, 204), "Depths: ann is waiting for opponents in Brawl.");

    rig_run(rig, 1000);
    rig_upgrade(rig, 0);
    peer_create(rig_player(rig, "bob"), "den");
    rig_run(rig, 60000);
    assert_int_equal(rig->posts, 1);
}

TEST(nobody_is_posted_who_only_looks_in_or_waits_behind_a_password)
{
    struct rig *rig = rig_new(WEBHOOK);
    struct peer *ann = rig_player(rig, "ann");
    peer_play(ann, PLAYLIST_BRAWL);
    rig_run(rig, 2000);
    peer_ask(ann, MESSAGE_LEAVE_ROOM, NULL);

    peer_create(ann, "den");
    peer_ask(ann, MESSAGE_SET_PASSWORD, &(struct set_password){"x"});
    rig_run(rig, 20000);
    assert_int_equal(rig->posts, 0);
}

TEST(nobody_is_called_to_a_shard_that_drains)
{
    struct rig *rig = rig_new(WEBHOOK);
    peer_play(rig_player(rig, "ann"), PLAYLIST_BRAWL);
    RUN_UNTIL(rig, rig->shard->rooms.match_count == 1)
    assert_done(rig, "drain");
    rig_run(rig, 20000);
    assert_int_equal(rig->shard->context.stage, SHARD_DRAINING);
    assert_int_equal(rig->posts, 0);
}

TEST(an_erasure_takes_a_room_that_is_named_after_an_earlier_name)
{
    struct rig *rig = rig_new(WEBHOOK);
    peer_create(rig_player(rig, "ann"), "ann's room");
    take_post(rig, 204);
    assert_done(rig, "rename ann bea");
    assert_done(rig, "forget bea");
    rig_run(rig, 1000);
    assert_int_equal(rig_sql(rig, "SELECT count(room) FROM events"), 0);
}

TEST(a_battle_whose_rooms_name_was_erased_is_still_a_sentence)
{
    json_t *event = test_json("{\"type\": \"battle_near\", \"starts_unix\": 600}");
    char *body = headline_post(event, &(struct headline_setting){"S", &test_catalog()->rules});
    test_defer(free, body);
    assert_contains(body, "S: A match starts in 10 minutes.");
}

TEST(one_who_hides_is_not_named_and_an_erasure_leaves_no_name_in_any_event)
{
    struct rig *rig = rig_new(WEBHOOK " freeze_time=0");
    struct peer *ghost = rig_player(rig, "ghost");
    peer_type(ghost, "/hide");
    peer_create(ghost, "Ghost's room");
    assert_string_equal(take_post(rig, 200), "Hulldown: Someone is waiting for opponents.");
    rig_start(rig, &ghost, 1);
    assert_string_equal(json_text_at(find_event(rig, "player_waiting"), "player"), "ghost");

    assert_done(rig, "forget ghost");
    rig_run(rig, 1000);
    assert_contains(types_of(rig), "player_waiting match_started match_ended");
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM events WHERE player IS NOT NULL"
                                  " OR coalesce(room, '') || details LIKE '%ghost%'"),
                     0);
}

TEST(a_region_that_falls_and_a_season_that_ends_are_posted)
{
    struct rig *rig = rig_new(WEBHOOK " season_days=1");
    struct peer *ann = rig_player(rig, "ann");
    peer_go_to_war(ann, "long-acre", GRANITE);
    assert_contains(take_post(rig, 200),
                    "ann is waiting for opponents in the battle for Long Acre.");
    for (int i = 0; i < 3; i++) {
        peers_fight(&ann, 1, GRANITE);
    }
    assert_string_equal(take_post(rig, 200), "Hulldown: Granite Union has taken Long Acre.");
    assert_string_equal(json_text_at(find_event(rig, "region_taken"), "owner"), "granite");

    rig->wall_offset_s += S_PER_DAY;
    assert_string_equal(take_post(rig, 200),
                        "Hulldown: Granite Union has won season 1 of the war.");
}

TEST(a_scheduled_battle_is_posted_once_although_the_shard_restarts)
{
    struct rig *rig = rig_new(WEBHOOK);
    char time[CLOCK_TEXT_SIZE];
    clock_format(context_wall_s(&rig->shard->context) + 610, time);
    assert_done(rig, "open_room Cup region=millwater");
    assert_done(rig, test_text("schedule Cup %s", time));
    assert_string_equal(take_post(rig, 200),
                        "Hulldown: The match in Cup, for Millwater, starts in 10 minutes.");

    rig_run(rig, 500);
    rig_crash(rig);
    rig_run(rig, 5000);
    rig_upgrade(rig, 50);
    rig_run(rig, 5000);
    assert_string_equal(types_of(rig), "battle_near");
    assert_int_equal(rig->posts, 1);
}

TEST(a_post_that_fails_is_tried_ever_more_slowly_and_when_the_server_says)
{
    struct rig *rig = rig_new(WEBHOOK);
    add_news(rig, 1);
    take_post(rig, 0);
    assert_between(ms_to_next_post(rig), 2000, 2200);
    answer(rig, 503, 0);
    assert_between(ms_to_next_post(rig), 4000, 4200);
    answer(rig, 429, 30000);
    assert_between(ms_to_next_post(rig), 30000, 30200);

    answer(rig, 200, 0);
    add_news(rig, 2);
    assert_between(ms_to_next_post(rig), 1000, 1200);
    assert_contains(rig->last_post, "Season 2");
}

TEST(a_post_that_is_refused_or_redirected_is_given_up)
{
    struct rig *rig = rig_new(WEBHOOK);
    for (int season = 1; season <= 3; season++) {
        add_news(rig, season);
    }
    assert_contains(take_post(rig, 404), "Season 1");
    assert_contains(take_post(rig, 302), "Season 2");
    assert_contains(take_post(rig, 200), "Season 3");
}

TEST(after_an_outage_only_the_latest_are_posted_and_none_that_is_stale)
{
    struct rig *rig = rig_new("");
    for (int season = 1; season <= 100; season++) {
        add_news(rig, season);
    }
    rig_run(rig, 1000);
    assert_done(rig, "set webhook http://chat.invalid/x");
    assert_contains(take_post(rig, 200), test_text("Season %d ", 101 - MAX_EVENTS_TO_POST));

    rig->wall_offset_s += S_PER_HOUR;
    rig_run(rig, 5000);
    assert_int_equal(rig->posts, 1);
}

TEST(only_the_latest_hundred_thousand_are_kept)
{
    struct rig *rig = rig_new("");
    add_news(rig, 1);
    add_news(rig, 2);
    rig_run(rig, 100);
    sql_script(store_database(rig->store),
               "UPDATE sqlite_sequence SET seq = 100000 WHERE name = 'events'");
    add_news(rig, 3);
    rig_run(rig, 100);
    assert_int_equal(rig_sql(rig, "SELECT min(id) FROM events"), 2);
}

TEST(a_name_can_mention_nobody_and_carries_no_markup_or_link)
{
    json_t *event = test_json("{\"type\": \"player_waiting\", \"player\": \"_a-b_\", \"room\":"
                              " \"@everyone <!here> **[x](http://a.io)** `#1` ~|\\\\&\"}");
    char *body = headline_post(event, &(struct headline_setting){"- S", &test_catalog()->rules});
    test_defer(free, body);

    const json_t *post = test_json(body);
    const char *sentence = json_text_at(post, "content");
    assert_string_equal(sentence, json_text_at(post, "text"));
    assert_contains(body, "\"allowed_mentions\":{\"parse\":[]}");
    assert_contains(sentence, "－ S: ＿a-b＿ is waiting for opponents in ＠everyone ");
    assert_null(strpbrk(sentence, "@<>*_[]`#~|\\&/"));
    assert_ptr_equal(strchr(sentence, '.'), sentence + strlen(sentence) - 1);
}
