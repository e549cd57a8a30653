/* Archives, restores and the backup script, with the real programs. */
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/process.h"

#define REPLAY "replays/000102030405060708090a0b0c0d0e0f.replay"

static const char *const script = SOURCE_DIR "/ops/hulldown-backup";

/* In the scratch folder, where it must succeed. */
static const char *shell(const char *line)
{
    const struct process *run =
        process_run(ARGS("sh", "-ec", test_text("cd \"$0\"; %s", line), test_path("")));
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
    return run->out;
}

static int count_files(const char *pattern)
{
    glob_t found = {0};
    glob(test_path(pattern), 0, NULL, &found);
    int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

static void log_in(const struct shardd *shardd, const char *name)
{
    assert_int_equal(
        process_run(ARGS("hulldown", shardd->address, "--name", name, "--check"))->status, 0);
}

static const char *names(const struct shardd *shardd)
{
    return shardd_sql(shardd,
                      "SELECT group_concat(name) FROM (SELECT name FROM players ORDER BY 1)");
}

static void assert_done(const struct process *process)
{
    assert_string_equal(process->err, "");
    assert_int_equal(process->status, 0);
}

static void assert_failed(const struct process *process, const char *words)
{
    assert_int_equal(process->status, 1);
    assert_contains(process->err, words);
}

static struct shardd *start_with_alice(void)
{
    struct shardd *shardd = shardd_start(NULL);
    log_in(shardd, "alice");
    test_write("shard/" REPLAY, "a match");
    return shardd;
}

/* With cron's environment, which finds none of our programs. */
static struct process *back_up_from_cron(const char *days)
{
    if (!file_exists(test_path("bin"))) {
        shell(test_text("mkdir bin; cp '%s' bin; ln -s '" BIN_DIR "/shardctl' bin", script));
    }
    return process_run(ARGS("env", "-i", "PATH=/usr/bin:/bin", test_path("bin/hulldown-backup"),
                            test_path("shard"), days));
}

TEST(an_archive_brings_a_shard_back_on_an_empty_host_and_its_clients_still_trust_it)
{
    struct shardd *shardd = start_with_alice();
    shell("touch -d '3 days ago' shard/" REPLAY);
    assert_done(shardctl(shardd, ARGS("archive", test_path("far/away/"))));
    shell("cd far/away; sha256sum --check --quiet SHA256SUMS");
    process_stop(shardd->process, SIGTERM);

    const struct shardd moved = {.data = test_path("new/shard")};
    assert_done(shardctl(&moved, ARGS("restore", test_path("far/away"))));
    shell("for file in shard.key gateway.key " REPLAY "; do cmp shard/$file new/shard/$file; done");
    assert_contains(shell("find new -name '*.replay' -mtime +1"), REPLAY);
    assert_string_equal(shell("stat -c %a far/away new/shard/shard.key"), "700\n600\n");

    shardd = shardd_start(ARGS("--data", moved.data, "--listen", shardd->address));
    assert_string_equal(names(shardd), "alice");
    log_in(shardd, "alice");
}

/* Runs the manual's lines for shardctl, and stands in for systemd in the others. */
static struct shardd *follow_the_manual(struct shardd *shardd, const char *newcomer)
{
    char *rest = strstr(test_read(SOURCE_DIR "/docs/service.md"), "## Backups");
    *strstr(rest, "\n## ") = '\0';
    test_write("recipe", rest);
    rest = test_text("%s",
                     shell(test_text("sed -n 's|/var/lib/hulldown/shard|%s|g; s/^    //p' recipe",
                                     shardd->data)));

    for (char *line = strsep(&rest, "\n"); line[0] != '\0'; line = strsep(&rest, "\n")) {
        if (strcmp(line, "systemctl start hulldown-backup") == 0) {
            assert_done(back_up_from_cron("14"));
            log_in(shardd, newcomer);
        } else if (strcmp(line, "systemctl stop hulldown-sshd hulldown") == 0) {
            /* The worst stop, which leaves the newcomer in the write-ahead log alone. */
            process_stop(shardd->process, SIGKILL);
        } else if (strcmp(line, "systemctl start hulldown hulldown-sshd") == 0) {
            shardd = shardd_start(ARGS("--listen", shardd->address));
        } else {
            shell(test_text("PATH='" BIN_DIR "':$PATH; %s", line));
        }
    }
    return shardd;
}

TEST(the_manuals_restore_works_twice_applies_no_old_log_and_can_be_undone)
{
    struct shardd *shardd = follow_the_manual(start_with_alice(), "bob");
    assert_string_equal(names(shardd), "alice");
    shardd = follow_the_manual(shardd, "carol");
    assert_string_equal(names(shardd), "alice");
    log_in(shardd, "alice");
    process_stop(shardd->process, SIGTERM);

    assert_int_equal(count_files("shard/backups/*"), 2);
    char *asides = test_text("%s", shell("ls -d shard/replaced-*"));
    assert_done(shardctl(shardd, ARGS("restore", test_path(strsep(&asides, "\n")))));
    assert_string_equal(names(shardd), "alice,bob");
    assert_done(shardctl(shardd, ARGS("restore", test_path(strsep(&asides, "\n")))));
    assert_string_equal(names(shardd), "alice,carol");
    assert_int_equal(count_files("shard/replaced-*/" REPLAY), 4);
}

TEST(a_backup_of_the_first_release_restores_with_its_keys_and_the_replays_that_it_knows)
{
    struct shardd *shardd = start_with_alice();
    process_stop(shardd->process, SIGTERM);
    shell("mkdir old; mv shard/*.key old; echo junk >old/shard-2026-01-01.db;"
          "cp '" SOURCE_DIR "/tests/fixtures/0.1.0.db' old/shard-2026-01-02.db");
    const char *known = text_trim(
        test_text("%s", shell("sqlite3 old/*02.db 'SELECT lower(hex(uid)) FROM matches LIMIT 1'")));
    const char *replay = test_write(test_text("shard/replays/%s.replay", known), "known");

    assert_contains(shardctl(shardd, ARGS("restore", test_path("old")))->out, "2026-01-02");
    assert_done(shardctl(shardd, ARGS("restore", test_path("old/shard-2026-01-02.db"))));
    assert_string_equal(test_read(replay), "known");
    assert_int_equal(count_files("shard/replays/*"), 1);
    assert_int_equal(count_files("shard/replaced-*/" REPLAY), 1);

    /* It is still at the release's schema. */
    assert_string_equal(
        shardd_sql(shardd, "SELECT count(*) FROM sqlite_schema WHERE name = 'schema_level'"), "0");
    const json_t *best = json_array_get(shardctl_json(shardd, ARGS("top")), 0);
    assert_done(shardctl(shardd, ARGS("stats", json_text_at(best, "name"))));
    assert_done(shardctl(shardd, ARGS("history", json_text_at(best, "name"))));
    assert_done(shardctl(shardd, ARGS("export", json_text_at(best, "name"))));
    assert_done(shardctl(shardd, ARGS("archive", test_path("again"))));
    log_in(shardd_start(ARGS("--listen", shardd->address)), "newcomer");
}

TEST(a_damaged_backup_or_a_running_shard_is_refused_and_nothing_changes)
{
    static const char *const damages[][2] = {
        {"echo more >>bad/" REPLAY, ".replay is damaged"},
        {"rm bad/" REPLAY, ".replay is missing"},
        {"rm bad/shard.key", "shard.key is missing"},
        {"rm bad/shard.db", "can't read"},
        {": >bad/shard.key", "holds no key"},
        {"truncate -s 9000 bad/shard.db", "shard.db is damaged"},
        {"truncate -s 9000 bad/shard.db; rm bad/SHA256SUMS", "shard.db is damaged"},
        {": >bad/shard.db; rm bad/SHA256SUMS", "not a Hulldown database"},
        {"sed -i '$d' bad/SHA256SUMS", "cut short"},
        {"rm bad/SHA256SUMS; sqlite3 bad/shard.db 'PRAGMA user_version = 999'", "later Hulldown"},
        {"rm -r bad/*", "not a backup"},
    };
    static const char list_files[] = "find shard; cat shard/shard.* | cksum";

    struct shardd *shardd = start_with_alice();
    assert_done(shardctl(shardd, ARGS("archive", test_path("good"))));
    assert_failed(shardctl(shardd, ARGS("archive", test_path("good"))), "already exists");
    assert_failed(shardctl(shardd, ARGS("restore", test_path("good"))), "a shard is running");
    assert_failed(process_run(ARGS("shardctl", "--data", test_path("b"), "restore", shardd->data)),
                  "in use");
    process_stop(shardd->process, SIGTERM);

    const char *before = shell(list_files);
    for (int i = 0; i < COUNT_OF(damages); i++) {
        shell(test_text("rm -rf bad; cp -r good bad; %s", damages[i][0]));
        assert_failed(shardctl(shardd, ARGS("restore", test_path("bad"))), damages[i][1]);
        assert_string_equal(shell(list_files), before);
    }
}

TEST(a_backup_that_runs_out_of_room_leaves_no_partial_file)
{
    const struct shardd *shardd = start_with_alice();
    const char *program = BIN_DIR "/shardctl";
    shell("mkdir out");
    for (int i = 0; i < 2; i++) {
        assert_failed(process_run(ARGS("prlimit", "--fsize=40000", program, "--data", shardd->data,
                                       i == 0 ? "backup" : "archive", test_path("out/copy"))),
                      "can't write");
        assert_string_equal(shell("ls -A out"), "");
    }
}

TEST(days_to_keep_are_taken_as_meant_or_refused_and_the_newest_backup_always_stays)
{
    start_with_alice();
    shell("mkdir shard/backups; cd shard/backups; echo old >shard.key;"
          "mkdir shard-2020-01-01T040000Z; touch -d '20 days ago' shard-2020* shard.key;"
          "touch -d '13 days ago' shard-2020-01-08.db");

    static const char *const refused[] = {"-1", "1.5",     "2w",
                                          "d",  "14 days", "99999999999999999999"};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(back_up_from_cron(refused[i])->status, 2);
    }
    assert_int_equal(count_files("shard/backups/shard-*"), 2);

    assert_done(back_up_from_cron("14d"));
    assert_done(back_up_from_cron("014"));
    assert_int_equal(count_files("shard/backups/shard-2020-01-01*"), 0);
    assert_int_equal(count_files("shard/backups/shard-*"), 3);
    assert_string_equal(shell("stat -c %h shard/backups/*/" REPLAY), "2\n2\n");

    assert_done(back_up_from_cron("0"));
    assert_int_equal(count_files("shard/backups/shard-*"), 1);
    assert_int_equal(unlink(test_path("shard/shard.key")), 0);
    assert_failed(back_up_from_cron("0"), "shard.key");
    assert_string_equal(shell("cd shard/backups; ls | wc -l; cat shard.key;"
                              "cd shard-*; sha256sum --check --quiet SHA256SUMS"),
                        "2\nold\n");
}

TEST(a_missing_key_beside_a_database_is_refused_until_a_new_one_is_asked_for)
{
    struct shardd *shardd = start_with_alice();
    process_stop(shardd->process, SIGTERM);
    assert_failed(shardctl(shardd, ARGS("new_key")), "exists");
    assert_int_equal(unlink(test_path("shard/shard.key")), 0);

    const struct process *refused =
        process_run(ARGS("shardd", "--data", shardd->data, "--listen", "127.0.0.1:0"));
    assert_failed(refused, "To restore it");
    assert_contains(refused->err, "new_key");
    assert_int_equal(count_files("shard/shard.key"), 0);

    assert_done(shardctl(shardd, ARGS("new_key")));
    assert_string_equal(names(shardd_start(NULL)), "alice");
}

TEST(a_backup_that_is_copied_in_by_hand_gets_no_old_log)
{
    struct shardd *shardd = start_with_alice();
    assert_done(shardctl(shardd, ARGS("backup", test_path("copy.db"))));
    log_in(shardd, "bob");
    process_stop(shardd->process, SIGKILL);

    shell("cp copy.db shard/shard.db");
    assert_string_equal(names(shardd_start(NULL)), "alice");
    assert_int_equal(count_files("shard/shard.db-wal.old"), 1);
}

TEST(shardctl_gives_times_in_utc_and_says_so_in_any_zone)
{
    const struct shardd *shardd = start_with_alice();
    shardd_sql(shardd, "UPDATE players SET first_seen = 3600");
    const struct process *stats =
        process_run(ARGS("TZ=JST-9", "shardctl", "--data", shardd->data, "stats", "alice"));
    assert_contains(stats->out, "1970-01-01T01:00:00Z");
}
