#include "shardd/stats/top_query.h"

#include <strings.h>

#include "base/macros.h"
#include "base/text.h"

enum {
    /* A greater number is a year. */
    MAX_SEASON = 1969
};

static const char *const column_names[TOP_COLUMNS] = {
    [TOP_RATING] = "rating",
    [TOP_WINS] = "wins",
    [TOP_FRAGS] = "frags",
    [TOP_DEATHS] = "deaths",
    [TOP_ROUNDS] = "rounds",
    [TOP_MATCHES] = "matches",
    [TOP_SECONDS_PLAYED] = "seconds_played",
};

static const char *const playlists[] = {"hunt", "brawl", "tanks", "war"};

const char *top_column_name(enum top_column column)
{
    return column_names[column];
}

static bool take_column(struct top_query *query, const char *word)
{
    for (enum top_column column = 0; column < TOP_COLUMNS; column++) {
        if (strcasecmp(column_names[column], word) == 0) {
            query->column = column;
            return true;
        }
    }
    return false;
}

static bool take_playlist(struct top_query *query, const char *word)
{
    for (int i = 0; i < COUNT_OF(playlists); i++) {
        if (strcasecmp(playlists[i], word) == 0) {
            query->playlist = playlists[i];
            return true;
        }
    }
    return false;
}

static bool take_programs(struct top_query *query, const char *word)
{
    bool is_taken = strcasecmp(word, "programs") == 0;
    query->of_programs = query->of_programs || is_taken;
    return is_taken;
}

static bool take_season(struct top_query *query, const char *word, const char *word_before)
{
    int64_t season = TOP_PRESENT_SEASON;
    if (strcasecmp(word, "season") != 0 &&
        !(strcasecmp(word_before, "season") == 0 && text_to_int(word, 1, MAX_SEASON, &season))) {
        return false;
    }
    query->season = (int32_t)season;
    return true;
}

bool top_query_parse(struct top_query *query, const char *const *words, int count, int64_t now_s,
                     struct error *error)
{
    *query = (struct top_query){.limit = TOP_DEFAULT_ROWS, .column = TOP_COLUMNS};

    /* A year is a number too, so only the first word can be the count of rows. */
    int first = count > 0 && text_to_int(words[0], 1, TOP_MAX_ROWS, &query->limit) ? 1 : 0;
    for (int i = first; i < count; i++) {
        const char *word = words[i];
        if (!take_column(query, word) && !take_playlist(query, word) &&
            !take_programs(query, word) && !take_season(query, word, i > 0 ? words[i - 1] : "") &&
            strcasecmp(word, "all") != 0 && !period_parse(&query->period, word, now_s)) {
            return FAIL(
                error,
                "'%s' is not a number of rows, a column (rating, wins, frags, deaths, "
                "rounds, matches, seconds_played), a period (" PERIOD_EXAMPLES "), a "
                "playlist (hunt, brawl, tanks, war), a season (season, season 3) or 'programs'",
                word);
        }
    }

    bool is_narrowed = query->period.key[0] != '\0' || query->playlist != NULL;
    if (query->season != TOP_NO_SEASON && is_narrowed) {
        return FAIL(error, "a season goes with no period or playlist");
    }
    if (query->column == TOP_COLUMNS) {
        query->column = is_narrowed || query->season != TOP_NO_SEASON ? TOP_WINS : TOP_RATING;
    }
    return true;
}
