/* Text and names. */
#include "base/name.h"
#include "tests/support/test.h"

static const char *cleaned(const char *text, size_t size)
{
    char *result = test_alloc(size);
    text_copy(result, size, text);
    return result;
}

static struct name parsed(const char *text)
{
    struct name name;
    assert_true(name_parse(&name, text));
    return name;
}

TEST(controls_overrides_and_invalid_bytes_never_pass)
{
    assert_string_equal(cleaned("a\x1b[2Jb", 64), "a\uFFFD[2Jb");
    assert_string_equal(cleaned("a\xC2\x9B"
                                "b\x7f",
                                64),
                        "a\uFFFDb\uFFFD");
    assert_string_equal(cleaned("a\xE2\x80\xAE"
                                "b\xE2\x80\xAC",
                                64),
                        "a\uFFFDb\uFFFD");
    assert_string_equal(cleaned("a\xFF\xC3", 64), "a\uFFFD\uFFFD");
    assert_string_equal(cleaned("\xED\xA0\x80", 64), "\uFFFD\uFFFD\uFFFD");
    assert_string_equal(cleaned("one\r\ntwo\tthree", 64), "one  two three");
    assert_string_equal(cleaned("%s '\"../ =1", 64), "%s '\"../ =1");
}

TEST(text_is_cut_only_between_whole_characters)
{
    assert_string_equal(cleaned("日本語", 9), "日本");
    assert_string_equal(cleaned("abe\u0301", 5), "ab");
    assert_string_equal(cleaned("abe\u0301", 6), "abe\u0301");
    assert_string_equal(cleaned("x👩\u200D🚀", 10), "x");
    assert_int_equal(text_width("日e\u0301x"), 4);
}

TEST(a_tower_of_marks_is_cut_down)
{
    char tower[256] = "a";
    for (int i = 0; i < 100; i++) {
        memcpy(tower + strlen(tower), "\u0301", 3);
    }
    assert_int_equal(strlen(cleaned(tower, 256)), 1 + 8 * 2);
}

TEST(names_take_letters_of_any_script_digits_and_a_little_punctuation)
{
    static const char *const good[] = {"a",
                                       "Zoë",
                                       "Иван",
                                       "山田太郎",
                                       "देवनागरी",
                                       "محمد",
                                       "a_b-c.d 9",
                                       "12345678901234567890",
                                       "一二三四五六七八九十一二三四五六七八九十"};
    static const char *const bad[] = {
        "",      " a",      "a ",       "a  b",   "123456789012345678901",
        "a\x1b", "a%s",     "a'b",      "../x",   "=1",
        "a\xFF", "\u0301a", "a\u200Bb", "\u3164", "bot:Pike",
        "😀"};

    struct name name;
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_string_equal(parsed(good[i]).shown, good[i]);
    }
    for (int i = 0; i < COUNT_OF(bad); i++) {
        if (name_parse(&name, bad[i])) {
            fail_msg("took '%s'", bad[i]);
        }
    }
}

TEST(case_width_and_normal_form_make_no_other_name)
{
    static const char *const pairs[][2] = {{"Alice", "aLICE"},
                                           {"alice", "ａｌｉｃｅ"},
                                           {"Zoë", "Zoe\u0308"},
                                           {"Straße", "STRASSE"},
                                           {"ИВАН", "иван"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        struct name a = parsed(pairs[i][0]);
        struct name b = parsed(pairs[i][1]);
        assert_string_equal(a.folded, b.folded);
    }
}
