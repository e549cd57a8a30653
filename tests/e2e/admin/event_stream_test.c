/* `shardctl events` and the webhook, with a real shard and a real HTTP server. */
#include <signal.h>

#include "base/clock.h"
#include "tests/support/process.h"

struct chat_service {
    struct process *process;
    int port;
};

static struct chat_service start_chat_service(void)
{
    setenv("no_proxy", "*", 1);
    struct process *process =
        process_start(ARGS("python3", SOURCE_DIR "/tests/support/webhook_server.py"));
    return (struct chat_service){process,
                                 (int)strtol(process_await_error_text(process, "port "), NULL, 10)};
}

static void aim(const struct shardd *shardd, const struct chat_service *chat, const char *manner)
{
    shardctl_json(
        shardd, ARGS("set", "webhook",
                     test_text("http://127.0.0.1:%d/%s/api/webhooks/s3cret", chat->port, manner)));
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static int posts_about(const struct chat_service *chat, const char *room)
{
    return count_of(test_read(chat->process->err_path),
                    test_text("\"content\":\"Hulldown: The match in %s ", room));
}

/* Makes one event, which is for the webhook. */
static void schedule_soon(const struct shardd *shardd, const char *room)
{
    char time[CLOCK_TEXT_SIZE];
    clock_format(clock_wall_s() + 500, time);
    shardctl_json(shardd, ARGS("open_room", room));
    shardctl_json(shardd, ARGS("schedule", room, time));
}

static bool has_none_to_post(const struct shardd *shardd)
{
    return strcmp(shardd_sql(shardd, "SELECT count(post_by) FROM events"), "0") == 0;
}

TEST(following_misses_and_repeats_none_through_a_kill_and_an_upgrade)
{
    struct shardd *shardd = shardd_start(NULL);
    schedule_soon(shardd, "one");
    WAIT_UNTIL(count_of(shardctl(shardd, ARGS("events"))->out, "\n") == 1)
    struct process *follower = process_start(
        ARGS("shardctl", "--data", shardd->data, "events", "--follow", "--since", "1"));

    schedule_soon(shardd, "two");
    shardctl_json(shardd, ARGS("upgrade"));
    schedule_soon(shardd, "three");
    WAIT_UNTIL(strstr(test_read(follower->out_path), "three") != NULL)
    process_stop(shardd->process, SIGKILL);
    shardd = shardd_start(NULL);
    schedule_soon(shardd, "four");
    WAIT_UNTIL(strstr(test_read(follower->out_path), "four") != NULL)

    const char *all = shardctl(shardd, ARGS("--json", "events"))->out;
    assert_int_equal(count_of(all, "\n"), 4);
    assert_string_equal(process_stop(follower, SIGTERM)->out, strchr(all, '\n') + 1);
    const json_t *first = test_json(test_text("%.*s", (int)strcspn(all, "\n"), all));
    assert_int_equal(json_int_at(first, "id"), 1);
    assert_string_equal(json_text_at(first, "type"), "battle_near");
    assert_contains(json_text_at(first, "time"), "Z");

    assert_string_equal(shardctl(shardd, ARGS("events", "--since=4"))->out, "");
    assert_contains(shardctl(shardd, ARGS("events", "--since", "9"))->err, "the last event is 4");
    assert_int_equal(shardctl(shardd, ARGS("events", "--since", "noon"))->status, 2);
    shardd_sql(shardd, "DELETE FROM events WHERE id < 4");
    assert_contains(shardctl(shardd, ARGS("events", "--since", "1"))->err,
                    "2 to 3 are no longer kept");

    const char *piped =
        test_text(BIN_DIR "/shardctl --data %s events --follow | head -1", shardd->data);
    assert_contains(process_run(ARGS("sh", "-c", piped))->out, "four");
}

TEST(a_follower_says_when_it_cant_read_and_fails_once_its_last_id_is_another_events)
{
    struct shardd *shardd = shardd_start(NULL);
    schedule_soon(shardd, "one");
    struct process *follower =
        process_start(ARGS("shardctl", "--data", shardd->data, "events", "--follow"));
    WAIT_UNTIL(strstr(test_read(follower->out_path), "one") != NULL)
    process_stop(shardd->process, SIGTERM);

    const char *database = test_text("%s/shard.db", shardd->data);
    assert_int_equal(rename(database, test_path("other.db")), 0);
    process_await_error_text(follower, "still trying");
    process_run(ARGS("sqlite3", test_path("other.db"), "UPDATE events SET time = time + 60"));
    assert_int_equal(rename(test_path("other.db"), database), 0);
    process_await_error_text(follower, "event 1 is another one now");
}

TEST(the_consoles_history_keeps_no_url)
{
    struct shardd *shardd = shardd_start(NULL);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    const char *console = test_text(BIN_DIR "/shardctl --data %s", shardd->data);
    const char *typed = test_write("typed", "webhook http://127.0.0.1:1/s3cret\nrooms\nquit\n");
    process_run(ARGS("sh", "-c", test_text("script -qec '%s' /dev/null <%s", console, typed)));

    const char *history = test_read(test_path("data/hulldown/shardctl_history"));
    assert_contains(history, "rooms");
    assert_lacks(history, "s3cret");
}

TEST(each_kind_of_server_gets_what_it_should_and_the_url_is_told_to_nobody)
{
    static const struct {
        const char *manner;
        int posts;
    } cases[] = {{"ok", 1}, {"limited", 2}, {"discord", 2}, {"moved", 1}, {"endless", 1}};

    struct chat_service chat = start_chat_service();
    struct shardd *shardd = shardd_start(NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int64_t began_ms = clock_now_ms();
        aim(shardd, &chat, cases[i].manner);
        schedule_soon(shardd, cases[i].manner);
        WAIT_UNTIL(posts_about(&chat, cases[i].manner) >= cases[i].posts &&
                   has_none_to_post(shardd))
        assert_int_equal(posts_about(&chat, cases[i].manner), cases[i].posts);
        assert_true(cases[i].posts == 1 || clock_now_ms() - began_ms >= 2500);
    }
    assert_contains(test_read(chat.process->err_path),
                    "/ok/api/webhooks/s3cret application/json {");
    assert_lacks(test_read(chat.process->err_path), "followed");

    shardctl(shardd, ARGS("set", "webhok", "https://chat.invalid/s3cret"));
    shardctl(shardd, ARGS("set", "webhook=https://chat.invalid/s3cret", "on"));
    shardctl(shardd, ARGS("webhook", "chat.invalid/s3cret"));
    shardctl_json(shardd, ARGS("load_cfg",
                               test_write("more.conf", "webhook = https://chat.invalid/s3cret\n")));
    assert_lacks(shardctl(shardd, ARGS("get"))->out, "s3cret");
    assert_lacks(shardctl(shardd, ARGS("audit"))->out, "s3cret");
    assert_contains(shardctl(shardd, ARGS("get", "webhook"))->out, "https://*");
    const char *log = process_stop(shardd->process, SIGTERM)->err;
    assert_contains(log, "the webhook answered 429");
    assert_lacks(log, "s3cret");
}

TEST(a_hung_server_holds_up_neither_play_nor_an_upgrade_nor_an_exit)
{
    struct chat_service chat = start_chat_service();
    struct shardd *shardd = shardd_start_for_load(NULL);
    aim(shardd, &chat, "hung");
    schedule_soon(shardd, "Cup");
    WAIT_UNTIL(posts_about(&chat, "Cup") == 1)

    const json_t *figures =
        load_figures(load_start(shardd, ARGS("--rooms", "1", "--seconds", "1")));
    assert_int_equal(json_int_at(figures, "dropped"), 0);
    shardctl_json(shardd, ARGS("upgrade"));
    WAIT_UNTIL(posts_about(&chat, "Cup") >= 2)
    assert_int_equal(process_stop(shardd->process, SIGTERM)->status, 0);
}
