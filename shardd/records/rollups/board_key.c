#include "shardd/records/rollups/board_key.h"

#include "base/text.h"

struct board_key board_key_of_playlist(const char *playlist, const char *period)
{
    struct board_key key;
    TEXT_FORMAT(key.text, "playlist:%s:%s", playlist, period);
    return key;
}

struct board_key board_key_of_season(const char *season)
{
    struct board_key key;
    TEXT_FORMAT(key.text, SEASON_BOARD_PREFIX "%s", season);
    return key;
}

struct board_key board_key_for(const char *key, bool of_programs)
{
    struct board_key own;
    TEXT_FORMAT(own.text, "%s%s", of_programs ? PROGRAMS_BOARD_PREFIX : "", key);
    return own;
}
