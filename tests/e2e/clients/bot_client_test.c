/* hulldown --bot and the example, against a real shard. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "client/bot/line_reader.h"
#include "tests/support/process.h"

enum {
    MORE_REQUESTS_THAN_A_SHARD_TAKES = 220 /* at once */
};

/* The other end of its pipes. */
struct author {
    struct process *process;
    int input;
    int output;
};

static struct shardd *start_shard(const char *const *arguments)
{
    return shardd_start(args_join(ARGS("--set", "freeze_time=0", "--set", "rounds=0"), arguments));
}

static void close_pipes(void *thing)
{
    const struct author *author = thing;
    close(author->input);
    close(author->output);
}

static struct author *start_bot(const struct shardd *shardd, const char *name)
{
    int input[2];
    int output[2];
    assert_int_equal(pipe2(input, O_CLOEXEC), 0);
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);

    pid_t pid = fork();
    if (pid == 0) {
        setsid();
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        process_exec(ARGS("hulldown", shardd->address, "--name", name, "--bot", "--room", "arena"));
    }
    close(input[0]);
    close(output[1]);

    struct author *author = test_alloc(sizeof *author);
    *author = (struct author){process_adopt(pid), input[1], output[0]};
    test_defer(close_pipes, author);
    return author;
}

/* With ' for each double quote. */
static char *quote(const char *text)
{
    char *quoted = test_text("%s", text);
    for (char *at = quoted; (at = strchr(at, '\'')) != NULL;) {
        *at = '"';
    }
    return quoted;
}

static void tell(const struct author *author, const char *lines)
{
    assert_true(dprintf(author->input, "%s\n", quote(lines)) > 0);
}

/* Byte by byte, so that whatever follows stays unread. */
static char *read_line(const struct author *author, int64_t deadline_ms)
{
    static char line[1 << 16];
    struct pollfd output = {author->output, POLLIN};
    for (size_t size = 0; size < sizeof line; size++) {
        assert_true(clock_now_ms() < deadline_ms);
        assert_int_equal(poll(&output, 1, clock_timeout_ms(deadline_ms)), 1);
        assert_int_equal(read(author->output, &line[size], 1), 1);
        if (line[size] == '\n') {
            line[size] = '\0';
            break;
        }
    }
    return line;
}

/* The next line that has this text. */
static json_t *await(const struct author *author, const char *text)
{
    const char *wanted = quote(text);
    for (int64_t deadline_ms = process_deadline_ms();;) {
        const char *line = read_line(author, deadline_ms);
        if (strstr(line, wanted) != NULL) {
            return test_json(line);
        }
    }
}

static json_t *await_world(const struct author *author)
{
    return await(author, "'type': 'world'");
}

static void await_own(const struct author *author, const char *key, double value)
{
    WAIT_UNTIL(json_number_at(json_object_get(await_world(author), "you"), key) == value);
}

/* An open sea with an enemy that stays where it is, so that nothing ends the round. */
static struct author *start_quiet_match(const struct shardd *shardd)
{
    struct author *owner = start_bot(shardd, "red");
    tell(owner, "{'do': 'set', 'key': 'islands', 'value': 'none'}");
    await(owner, "'islands': 'none'");
    tell(start_bot(shardd, "blue"), "{'do': 'ready'}");
    await(owner, "'ready': true");
    tell(owner, "{'do': 'start'}");
    await_world(owner);
    return owner;
}

static struct process *run_script(const struct shardd *shardd, const char *room, const char *lines)
{
    const char *program = BIN_DIR "/hulldown";
    return process_run(ARGS("sh", "-c", "\"$0\" \"$1\" --name red --bot --room \"$2\" <\"$3\"",
                            program, shardd->address, room, test_write("script", quote(lines))));
}

TEST(a_whole_script_is_acted_on_in_order_before_it_leaves)
{
    const struct process *run =
        run_script(start_shard(NULL), "arena",
                   "{'do': 'set', 'key': 'rounds', 'value': 7}\r\n\n"
                   "{'do': 'set', 'key': 'volcanoes', 'value': true}\n{'do': 'add_bot'}\n"
                   "{'do': 'ready'}\n{'do': 'start'}\n{'do': 'pause'}\n"
                   "{'do': 'pause', 'value': false}\n{'do': 'load', 'weapon': 'mine'}\n"
                   "{'do': 'say', 'text': 'bye'}");
    assert_int_equal(run->status, 0);
    assert_lacks(run->out, "\"error\"");

    const char *running = strstr(run->out, "\"running\": true");
    assert_non_null(running);
    assert_contains(running, "\"rounds\": 7");
    assert_contains(running, "\"volcanoes\": true");
    assert_contains(running, "\"text\": \"bye\"");
}

TEST(a_program_that_is_started_again_at_once_is_not_back_in_its_match)
{
    const struct shardd *shardd = start_shard(NULL);
    run_script(shardd, "first", "{'do': 'add_bot'}\n{'do': 'start'}");
    assert_contains(run_script(shardd, "second", "")->out, "\"name\": \"second\"");
}

TEST(a_refused_room_and_wrong_usage_have_their_statuses_and_reasons)
{
    const struct process *refused = run_script(start_shard(NULL), " ", "");
    assert_int_equal(refused->status, 1);
    assert_contains(refused->out, "ROOM_NAME_INVALID");
    assert_contains(refused->err, "room's name");

    const struct process *misused = process_run(ARGS("hulldown", "--bot", "--name", "red"));
    assert_int_equal(misused->status, 2);
    assert_contains(misused->err, "--room");
}

TEST(a_bad_line_gets_an_error_that_names_its_cause_and_play_goes_on)
{
    const char *const cases[][2] = {
        {"fire", "not JSON"},
        {"{'do': 'say', 'text': '\xff'}", "not JSON"},
        {"[1]", "an object"},
        {"{'do': 'fier'}", "Did you mean 'fire'"},
        {"{'do': 'speed'}", "needs \"value\""},
        {"{'do': 'speed', 'value': '1'}", "must be a number"},
        {"{'do': 'speed', 'value': 2}", "from -1 to 1"},
        {"{'do': 'fire', 'at': 1}", "no \"at\""},
        {"{'do': 'say', 'text': '\\u0000'}", "NUL"},
        {"{'do': 'load', 'weapon': 'ham'}", "torpedo, homing-torpedo"},
        {"{'do': 'fire'}", "empty"},
        {"{'do': 'turret', 'value': 0}", "can't turn a turret"},
        {"{'do': 'add_bot'}", "in a match"},
        {test_text("%*s", 3 * MAX_INPUT_LINE, "x"), "longer than"},
    };
    const struct author *bot = start_quiet_match(start_shard(NULL));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        tell(bot, cases[i][0]);
        assert_contains(json_text_at(await(bot, "'type': 'error'"), "text"), cases[i][1]);
    }
    assert_int_equal(write(bot->input, "{}\0\n", 4), 4);
    await(bot, "NUL byte");

    tell(bot, "{'do': 'heading', 'value': -350}\n{'do': 'speed', 'value': 0.1}");
    await_own(bot, "heading", 10);
    await_own(bot, "speed", 12);
}

TEST(a_flood_leaves_the_player_in_the_match_with_the_newest_order)
{
    const struct author *bot = start_quiet_match(start_shard(NULL));
    for (int i = 0; i < 20000; i++) {
        assert_true(dprintf(bot->input, "{\"do\": \"heading\", \"value\": %d}\n", i % 7) > 0);
    }
    for (int i = 0; i < MORE_REQUESTS_THAN_A_SHARD_TAKES; i++) {
        tell(bot, "{'do': 'still_here'}");
    }

    tell(bot, "{'do': 'heading', 'value': 20}");
    await_own(bot, "heading", 20);
}

TEST(a_slow_reader_gets_one_old_world_and_then_the_present)
{
    const struct shardd *shardd = start_shard(NULL);
    const struct author *slow = start_bot(shardd, "slow");
    await(slow, "'type': 'room'");
    const struct author *quick = start_bot(shardd, "quick");
    tell(quick, "{'do': 'ready'}");
    await(slow, "'ready': true");
    tell(slow, "{'do': 'start'}");

    struct pollfd unread = {slow->output, POLLIN};
    await_world(slow);
    WAIT_UNTIL(poll(&unread, 1, 0) == 1);
    int64_t later = json_int_at(await_world(quick), "tick") + 45;
    WAIT_UNTIL(json_int_at(await_world(quick), "tick") >= later);

    await_world(slow);
    assert_true(json_int_at(await_world(slow), "tick") >= later - 15);
}

TEST(it_leaves_when_its_output_is_closed)
{
    const struct shardd *shardd = start_shard(NULL);
    struct author *bot = start_bot(shardd, "red");
    await(bot, "'type': 'room'");

    close(bot->output);
    bot->output = -1;
    assert_int_equal(process_wait(bot->process)->status, 0);
    WAIT_UNTIL(json_array_size(shardctl_json(shardd, ARGS("players"))) == 0);
}

TEST(a_tank_is_chosen_by_name_and_sees_no_enemy_out_of_sight)
{
    const struct author *bot = start_bot(start_shard(NULL), "red");
    tell(bot, "{'do': 'set', 'key': 'preset', 'value': 'conquest'}\n"
              "{'do': 'set', 'key': 'map', 'value': 'three-bridges'}\n"
              "{'do': 'set', 'key': 'freeze_time', 'value': 1}\n"
              "{'do': 'point', 'point': -1}\n{'do': 'faction', 'faction': 'granite'}\n"
              "{'do': 'point', 'point': 0}\n{'do': 'vehicle', 'vehicle': 'Boar'}\n"
              "{'do': 'seat', 'seat': 'gunner'}\n{'do': 'add_bot'}\n{'do': 'start'}\n"
              "{'do': 'turret', 'value': 45}");
    assert_string_equal(json_text_at(await(bot, "'type': 'terrain'"), "map"), "three-bridges");

    const json_t *world = await_world(bot);
    assert_string_equal(json_text_at(json_object_get(world, "you"), "kind"), "granite-battle");
    assert_int_equal(json_array_size(json_object_get(world, "zones")), 3);
    assert_int_equal(json_array_size(json_object_get(world, "vehicles")), 0);

    await_own(bot, "turret", 45);
    tell(bot, "{'do': 'speed', 'value': 1}");
    await(bot, "t drive");
    await(bot, "'weapon': 'cannon-shot', 'ready': true");
    tell(bot, "{'do': 'fire'}");
    await(bot, "'weapon': 'cannon-shot', 'ready': false");
}

TEST(it_plays_on_through_an_upgrade_and_returns_after_a_restart)
{
    struct shardd *shardd = start_shard(NULL);
    const struct author *bot = start_quiet_match(shardd);
    assert_int_equal(shardctl(shardd, ARGS("upgrade"))->status, 0);
    tell(bot, "{'do': 'heading', 'value': 15}");
    await_own(bot, "heading", 15);

    process_stop(shardd->process, SIGTERM);
    await(bot, "'up': false");
    start_shard(ARGS("--listen", shardd->address));
    await(bot, "'up': true");
    assert_string_equal(json_text_at(await(bot, "'type': 'room'"), "name"), "arena");
}

TEST(it_plays_by_a_shards_own_assets)
{
    const char *assets = test_copy_assets("assets");
    test_edit("assets/weapons/torpedo.ini", "speed = 260", "speed = 300");
    const json_t *rules = await(start_bot(start_shard(ARGS("--assets", assets)), "red"), "'rules'");
    assert_true(json_number_at(json_object_get(json_object_get(rules, "weapons"), "torpedo"),
                               "speed") == 300);
}

TEST(two_copies_of_the_example_play_a_match)
{
    const struct shardd *shardd = shardd_start(
        ARGS("--set", "freeze_time=0", "--set", "rounds=1", "--set", "time_per_round=3"));
    const char *path = test_text("PATH=%s:/usr/bin:/bin", BIN_DIR);
    const char *example = SOURCE_DIR "/examples/hunter.py";
    struct process *copies[] = {
        process_start(ARGS(path, "python3", example, shardd->address, "red", "arena")),
        process_start(ARGS(path, "python3", example, shardd->address, "blue", "arena")),
    };

    for (int i = 0; i < COUNT_OF(copies); i++) {
        assert_string_equal(process_wait(copies[i])->err, "");
        assert_int_equal(copies[i]->status, 0);
        assert_contains(copies[i]->out, "Round 1: ");
    }
}
