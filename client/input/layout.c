#include "client/input/layout.h"

#include <ctype.h>
#include <uchar.h>
#include <utf8proc.h>

#include "base/macros.h"
#include "base/text.h"

enum {
    FIRST_NON_ASCII = 0x80
};

static const char us_places[] = "qwertyuiopasdfghjklzxcvbnm1234567890";

struct layout {
    const char32_t *places; /* in the order of us_places; the digits only if they differ */
    const char32_t *other_letters;
};

/* Where several have a letter, the first is assumed until a letter that it lacks is typed. */
static const struct layout layouts[] = {
    /* Russian */
    {U"йцукенгшщзфывапролдячсмить", U"ёхъжэбю"},
    /* Ukrainian */
    {U"йцукенгшщзфівапролдячсмить", U"хїґжєбю"},
    /* Belarusian */
    {U"йцукенгшўзфывапролдячсміть", U"ёхжэбю"},
    /* Kazakh */
    {U"йцукенгшщзфывапролдячсмить\"әіңғ,.үұқ", U"өһхъжэбю"},
    /* Serbian */
    {U"љњертзуиопасдфгхјклжџцвбнм", U"шђжчћ"},
    /* Macedonian */
    {U"љњертѕуиопасдфгхјклзџцвбнм", U"шѓжчќ"},
    /* Bulgarian */
    {U",уеишщксдзьяаожгтнвюйъэфхп", U"цмчрлбы"},
    /* Greek */
    {U";ςερτυθιοπασδφγηξκλζχψωβνμ", U""},
    /* Hebrew */
    {U"/'קראטוןםפשדגכעיחלךזסבהנמצ", U"ףתץ"},
    /* Arabic */
    {U"ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة", U"ذجدكطوزظ"},
    /* Persian */
    {U"ضصثقفغعهخحشسیبلاتنمظطزرذدپ۱۲۳۴۵۶۷۸۹۰", U"جچکگو"},
    /* Armenian */
    {U"ճփբսմուկըթջվգեանիտհժդչյզլքֆձ֊,։՞․՛)օ", U"էղծցպրխշռ"},
    /* Georgian */
    {U"ქწერტყუიოპასდფგჰჯკლზხცვბნმ", U""},
    /* Thai */
    {U"ๆไำพะัีรนยฟหกดเ้่าสผปแอิืทๅ/-ภถุึคตจ", U"ขชบลฃวงมใฝ"},
    /* Hindi */
    {U"ौैाीूबहगदजोे्िुपरकतॆंमनवलस१२३४५६७८९०", U"डचटय"},
    /* Korean */
    {U"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", U""},
};

/* -1 if it isn't there. */
static int find(const char32_t *characters, uint32_t character)
{
    uint32_t lower = (uint32_t)utf8proc_tolower((int32_t)character);
    for (int i = 0; characters[i] != 0; i++) {
        if (characters[i] == character || characters[i] == lower) {
            return i;
        }
    }
    return -1;
}

static bool types(const struct layout *layout, uint32_t character)
{
    return find(layout->places, character) >= 0 || find(layout->other_letters, character) >= 0;
}

const struct layout *layout_follow(const struct layout *layout, uint32_t character)
{
    if (character < FIRST_NON_ASCII) {
        return isalpha((int)character) ? NULL : layout;
    }
    if (layout != NULL && types(layout, character)) {
        return layout;
    }

    for (int i = 0; i < COUNT_OF(layouts); i++) {
        if (types(&layouts[i], character)) {
            return &layouts[i];
        }
    }
    return layout;
}

/* The US character that a key named by one character stands for, or 0. */
static char look_up(const struct layout *layout, const char *name)
{
    int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)name, -1, &character);
    if (size <= 0 || name[0] == '\0' || name[size] != '\0') {
        return 0;
    }
    if (character == U'؟' || character == U'？') {
        return '?';
    }

    layout = layout_follow(layout, (uint32_t)character);
    int place = layout != NULL ? find(layout->places, (uint32_t)character) : -1;
    return (char)(place >= 0 ? us_places[place] : 0);
}

void layout_translate(const struct layout *layout, struct key *key)
{
    /* Some layouts have it over a digit. */
    if (key_is(key, "?")) {
        return;
    }

    char *unmodified = key->name;
    for (char *dash; (dash = strchr(unmodified, '-')) != NULL && dash[1] != '\0';) {
        unmodified = dash + 1;
    }

    char us_character =
        (char)(key->us_character != 0 ? key->us_character : look_up(layout, unmodified));
    if (us_character != 0) {
        unmodified[0] = us_character;
        unmodified[1] = '\0';
        key->character = key->character != 0 ? (uint32_t)us_character : 0;
    }
}

uint32_t layout_character_for(const struct layout *layout, const char *name)
{
    if (layout == NULL || strlen(name) != 1) {
        return 0;
    }

    for (int i = 0; layout->places[i] != 0; i++) {
        if (us_places[i] == name[0]) {
            return layout->places[i];
        }
    }
    return 0;
}
