/* The store's jobs when a statement or a file fails them, and the trial of an upgrade. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "shardd/store/schema.h"
#include "shardd/store/store.h"
#include "tests/support/process.h"

static const char *const migrations[] = {
    "CREATE TABLE t (a UNIQUE ON CONFLICT ROLLBACK); INSERT INTO t VALUES (1);",
    "ALTER TABLE t ADD COLUMN b DEFAULT 7; CREATE TABLE u (a); CREATE INDEX u_a ON u (a);",
};

struct script_job {
    struct job job;
    const char *script;
};

static enum job_progress run_script(struct job *job, struct database *database, bool writable)
{
    if (!writable) {
        return JOB_MUST_WRITE;
    }
    sql_script(database, CONTAINER_OF(job, struct script_job, job)->script);
    return JOB_FINISHED;
}

static struct database open_first_version(void)
{
    struct database database;
    struct error error;
    assert_true(schema_open_with(&database, test_path("shard.db"), migrations, 1, &error));
    return database;
}

static struct store *new_store(void)
{
    struct database database = open_first_version();
    struct error error;
    return store_new(&database, &error);
}

static struct job *submit(struct store *store, const char *script)
{
    struct script_job *job = calloc(1, sizeof *job);
    *job = (struct script_job){{.run = run_script, .gives_up_ms = NEVER_MS}, script};
    store_submit(store, &job->job);
    return &job->job;
}

TEST(a_write_that_can_never_succeed_fails_alone_and_holds_up_no_other)
{
    struct store *store = new_store();
    const struct job *misfit = submit(store, "INSERT INTO nowhere VALUES (1)");
    const struct job *good = submit(store, "INSERT INTO t VALUES (2)");
    const struct job *rolls_back = submit(store, "INSERT INTO t VALUES (1)");
    store_work(store, 0);
    store_work(store, MS_PER_S);

    assert_int_equal(store_finished(store)->length, 3);
    assert_true(misfit->failed && rolls_back->failed && !good->failed);
    assert_false(store_is_stalled(store));
    assert_int_equal(sql_integer(store_database(store), "SELECT sum(a) FROM t", NULL), 3);
    store_free(store);
}

TEST(no_write_finishes_while_a_file_of_the_database_is_away)
{
    static const char *const files[] = {"shard.db", "shard.db-wal", "shard.db-shm"};
    struct store *store = new_store();
    for (int i = 0; i < COUNT_OF(files); i++) {
        int64_t now_ms = 2LL * i * MS_PER_S;
        assert_int_equal(rename(test_path(files[i]), test_path("away")), 0);
        const struct job *job = submit(store, "INSERT INTO t SELECT max(a) + 1 FROM t");
        store_work(store, now_ms);
        assert_int_equal(store_finished(store)->length, i);
        assert_true(store_is_stalled(store));

        assert_int_equal(rename(test_path("away"), test_path(files[i])), 0);
        store_work(store, now_ms + MS_PER_S);
        assert_int_equal(store_finished(store)->length, i + 1);
        assert_false(job->failed || store_is_stalled(store));
    }
    store_free(store);
}

static enum files_state state_after(struct store *store, const char *const *command)
{
    struct error trouble;
    assert_int_equal(process_run(command)->status, 0);
    store_recheck_files(store);
    store_work(store, 0);
    return store_files_state(store, &trouble);
}

TEST(a_raw_copy_over_the_database_is_told_from_a_tools_checkpoint)
{
    const char *path = test_path("shard.db");
    const char *copy = test_path("copy");
    const char *write = "INSERT INTO t SELECT max(a) + 1 FROM t; PRAGMA wal_checkpoint";
    struct store *store = new_store();

    assert_int_equal(state_after(store, ARGS("sqlite3", path, write)), FILES_SOUND);
    assert_int_equal(state_after(store, ARGS("cp", path, copy)), FILES_SOUND);
    assert_int_equal(state_after(store, ARGS("sqlite3", path, "VACUUM")), FILES_SOUND);
    assert_int_equal(state_after(store, ARGS("sqlite3", path, write)), FILES_SOUND);
    assert_int_equal(state_after(store, ARGS("touch", "-d", "yesterday", path)), FILES_SOUND);
    assert_int_equal(state_after(store, ARGS("cp", copy, path)), FILES_OVERWRITTEN);
    store_free(store);
}

TEST(any_number_of_distinct_statements_run)
{
    struct database database = open_first_version();
    for (int i = 0; i < 600; i++) {
        assert_int_equal(sql_integer(&database, test_text("SELECT %d", i), NULL), i);
    }
    sql_close(&database);
}

TEST(a_read_only_database_fails_the_trial_of_an_upgrade)
{
    struct database running = open_first_version();
    struct database trial;
    struct error error;
    assert_int_equal(chmod(test_path("shard.db"), 0444), 0);
    assert_false(schema_rehearse_with(&trial, test_path("shard.db"), migrations, 1, &error));
    assert_contains(error.text, "read-only");
    sql_close(&running);
}

TEST(a_trial_passes_a_large_database_unchanged_unless_its_migration_is_long)
{
    const char *const slow[] = {migrations[0], "UPDATE t SET a = -a"};
    const char *path = test_path("shard.db");
    struct database running = open_first_version();
    struct database trial;
    struct error error;
    assert_true(sql_script(&running,
                           "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n"
                           " WHERE i < 300000) INSERT INTO t SELECT i FROM n"));

    assert_false(schema_rehearse_with(&trial, path, slow, 2, &error));
    assert_contains(error.text, "long migration");
    assert_true(schema_rehearse_with(&trial, path, migrations, 2, &error));
    sql_close(&trial);

    assert_true(sql_integer(&running, "PRAGMA page_count", NULL) > 1024);
    assert_int_equal(sql_integer(&running, "PRAGMA user_version", NULL), 1);
    assert_int_equal(sql_integer(&running, "SELECT min(a) FROM t", NULL), 1);
    sql_close(&running);
}

TEST(a_later_schema_stays_open_to_earlier_readers_but_not_to_earlier_shards)
{
    const char *path = test_path("shard.db");
    const char **later = test_alloc((size_t)(schema_version + 1) * sizeof *later);
    memcpy(later, schema_migrations, (size_t)schema_version * sizeof *later);
    later[schema_version] = "CREATE TABLE novelties (a)";

    struct database database;
    struct error error;
    for (int i = 0; i < 2; i++) {
        assert_true(schema_open_with(&database, path, later, schema_version + 1, &error));
        assert_int_equal(sql_integer(&database, "PRAGMA user_version", NULL), 4);
        sql_close(&database);
    }

    assert_false(schema_open(&database, path, &error));
    assert_contains(error.text, "from a later Hulldown");
    assert_true(schema_open_read_only(&database, path, &error));
    assert_int_equal(schema_level(&database), schema_version + 1);
    sql_close(&database);

    sqlite3_open(path, &database.handle);
    sql_script(&database, "PRAGMA user_version = 5");
    sql_close(&database);
    assert_false(schema_open_read_only(&database, path, &error));
    assert_contains(error.text, "from a later Hulldown");
}
