/* What every test file shares. TEST(name) defines a cmocka test and registers it. A test program
 * takes a pattern of test names as its argument. */
#pragma once

/* clang-format off */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
/* clang-format on */

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "client/replay/replay.h"
#include "room/catalog/catalog.h"

#define TEST(name)                                                 \
    static void name(void **state);                                \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        test_register(#name, name);                                \
    }                                                              \
    static void name(void **state)

#define ASSETS_DIR SOURCE_DIR "/assets"

#define assert_contains(text, part) test_assert_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) test_assert_contains(text, part, false, __FILE__, __LINE__)
#define assert_between(value, low, high) \
    test_assert_between((double)(value), low, high, #value, __FILE__, __LINE__)

/* The name must last, and is the test's `*state`. */
void test_register(const char *name, CMUnitTestFunction function);
int test_run_all(const char *program, const char *pattern);
void test_assert_contains(const char *text, const char *part, bool wanted, const char *file,
                          int line);
void test_assert_between(double value, double low, double high, const char *what, const char *file,
                         int line);

/* Runs after the test, pass or fail, latest first. */
void test_defer(void (*clean)(void *), void *thing);
void test_run_deferred(void);

/* All of these last until the test ends. */
void *test_alloc(size_t size);
PRINTF_LIKE(1, 2) char *test_text(const char *format, ...);
json_t *test_json(const char *text);

/* A path in this test's own scratch folder, which is also its home and XDG folders. */
char *test_path(const char *name);
char *test_write(const char *name, const char *text);
char *test_read(const char *path);

/* Replaces the first of some text in a scratch file. */
void test_edit(const char *name, const char *old, const char *replacement);

/* A copy of the assets in the scratch folder. */
char *test_copy_assets(const char *name);
const struct catalog *test_catalog(void);

/* Fails the test unless it opens and verifies. */
struct replay *test_verified_replay(const char *path);

/* Reference values from outside the project. Skips the test where they are absent. */
json_t *test_vectors(const char *name);

static inline int64_t json_int_at(const json_t *object, const char *key)
{
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static inline double json_number_at(const json_t *object, const char *key)
{
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static inline const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "(not text)";
}
