#include "tests/support/test.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "client/replay/replay_verify.h"

enum {
    MAX_FILE_SIZE = 8 << 20
};

struct deferred {
    struct deferred *next;
    void (*clean)(void *);
    void *thing;
};

static struct CMUnitTest *tests;
static size_t test_count;
static struct deferred *deferred;
static struct path scratch;
static struct catalog *catalog;

static int set_up(void **state)
{
    scratch = path_of("/tmp/hulldown-test-XXXXXX");
    if (mkdtemp(scratch.text) == NULL) {
        return -1;
    }

    setenv("HOME", scratch.text, 1);
    setenv("XDG_CONFIG_HOME", test_path("config"), 1);
    setenv("XDG_DATA_HOME", test_path("data"), 1);
    setenv("XDG_CACHE_HOME", test_path("cache"), 1);
    return 0;
}

void test_run_deferred(void)
{
    while (deferred != NULL) {
        struct deferred *latest = deferred;
        deferred = latest->next;
        latest->clean(latest->thing);
        free(latest);
    }
}

static int tear_down(void **state)
{
    test_run_deferred();
    file_remove_tree(scratch.text);
    return 0;
}

void test_register(const char *name, CMUnitTestFunction function)
{
    tests = memory_resize(tests, (test_count + 1) * sizeof *tests);
    tests[test_count++] = (struct CMUnitTest){name, function, set_up, tear_down, (void *)name};
}

void test_assert_contains(const char *text, const char *part, bool wanted, const char *file,
                          int line)
{
    if ((strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part, text);
        _fail(file, line);
    }
}

void test_assert_between(double value, double low, double high, const char *what, const char *file,
                         int line)
{
    if (!(value >= low && value <= high)) {
        fprintf(stderr, "%s is %g, and not from %g to %g\n", what, value, low, high);
        _fail(file, line);
    }
}

void test_defer(void (*clean)(void *), void *thing)
{
    struct deferred *entry = memory_new(1, sizeof *entry);
    *entry = (struct deferred){deferred, clean, thing};
    deferred = entry;
}

void *test_alloc(size_t size)
{
    void *block = memory_new(1, size);
    test_defer(free, block);
    return block;
}

char *test_text(const char *format, ...)
{
    char *text;
    va_list values;
    va_start(values, format);
    assert_true(vasprintf(&text, format, values) >= 0);
    va_end(values);
    test_defer(free, text);
    return text;
}

static void release_json(void *json)
{
    json_decref(json);
}

json_t *test_json(const char *text)
{
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    if (json == NULL) {
        fail_msg("not JSON: %s", text);
    }
    test_defer(release_json, json);
    return json;
}

char *test_path(const char *name)
{
    /* Outside a test, as in a fuzz target, there is no scratch folder. */
    assert_string_not_equal(scratch.text, "");
    return test_text("%s/%s", scratch.text, name);
}

char *test_write(const char *name, const char *text)
{
    struct error error;
    char *path = test_path(name);
    char *folder = test_path(name);
    *strrchr(folder, '/') = '\0';
    assert_true(file_make_folder(folder, 0755, &error) &&
                file_replace(path, text, strlen(text), 0644, &error));
    return path;
}

char *test_read(const char *path)
{
    struct error error;
    size_t size;
    char *text = file_read(path, MAX_FILE_SIZE, &size, &error);
    if (text == NULL) {
        fail_msg("%s", error.text);
    }
    test_defer(free, text);
    return text;
}

void test_edit(const char *name, const char *old, const char *replacement)
{
    const char *text = test_read(test_path(name));
    const char *found = strstr(text, old);
    assert_contains(text, old);
    test_write(name,
               test_text("%.*s%s%s", (int)(found - text), text, replacement, found + strlen(old)));
}

char *test_copy_assets(const char *name)
{
    const struct asset_set *files = &test_catalog()->files;
    for (int i = 0; i < files->count; i++) {
        test_write(test_text("%s/%s", name, files->assets[i].name), files->assets[i].text);
    }
    return test_path(name);
}

const struct catalog *test_catalog(void)
{
    struct error error;
    if (catalog == NULL && (catalog = catalog_load(ASSETS_DIR, "", &error)) == NULL) {
        fail_msg("%s", error.text);
    }
    return catalog;
}

static void free_replay(void *replay)
{
    replay_free(replay);
}

struct replay *test_verified_replay(const char *path)
{
    struct error error;
    struct replay *replay = replay_load(path, &error);
    test_defer(free_replay, replay);
    if (replay == NULL || replay_verify(replay, &error) < 0) {
        fail_msg("%s: %s", path, error.text);
    }
    return replay;
}

json_t *test_vectors(const char *name)
{
    const char *path = test_text(SOURCE_DIR "/../shared/vectors/%s", name);
    if (!file_exists(path)) {
        skip();
    }
    return test_json(test_read(path));
}

int test_run_all(const char *program, const char *pattern)
{
    if (pattern != NULL) {
        cmocka_set_test_filter(pattern);
    }

    int failures = _cmocka_run_group_tests(program, tests, test_count, NULL, NULL);
    catalog_free(catalog);
    return failures;
}
