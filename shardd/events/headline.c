#include "shardd/events/headline.h"

#include <string.h>
#include <utf8proc.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/macros.h"
#include "base/name.h"
#include "base/text.h"
#include "room/catalog/lookup.h"
#include "room/settings/playlist.h"

enum {
    SENTENCE_SIZE = 1900, /* Discord takes 2,000 characters */

    FULL_WIDTH_OFFSET = 0xFF01 - '!',
    ONE_DOT_LEADER = 0x2024,
};

struct inert_name {
    char text[3 * NAME_SIZE];
};

/* Every service escapes in its own way, but none gives the full-width forms a meaning. Without a
 * real dot, colon or slash there is no link either. */
static struct inert_name inert(const char *name)
{
    struct inert_name safe = {""};
    size_t size = 0;
    for (const char *at = name; *at != '\0' && size + sizeof "＠" <= sizeof safe.text; at++) {
        bool is_plain_dash = *at == '-' && at != name;
        if (!is_plain_dash && strchr("@#*_~`|<>[]\\&:/.$=+-", *at) != NULL) {
            int32_t twin = *at == '.' ? ONE_DOT_LEADER : *at + FULL_WIDTH_OFFSET;
            size += (size_t)utf8proc_encode_char(twin, (uint8_t *)safe.text + size);
        } else {
            safe.text[size++] = *at;
        }
    }
    return safe;
}

static struct inert_name faction_name(const struct headline_setting *setting, const char *id)
{
    int faction = catalog_find_faction(setting->rules, id);
    return inert(faction >= 0 ? setting->rules->factions[faction].name : id);
}

typedef void sentence_writer(char *text, const json_t *event,
                             const struct headline_setting *setting);

static void write_waiting(char *text, const json_t *event, const struct headline_setting *setting)
{
    (void)setting;
    const char *player = json_get_text(event, "player");
    enum playlist playlist = playlist_find(json_get_text(event, "playlist"));
    const char *region = json_get_text(event, "region");
    const char *room = json_get_text(event, "room");

    text_append(text, SENTENCE_SIZE, "%s is waiting for opponents",
                inert(player[0] != '\0' ? player : "Someone").text);
    if (region[0] != '\0') {
        text_append(text, SENTENCE_SIZE, " in the battle for %s", inert(region).text);
    } else if (playlist != PLAYLIST_NONE) {
        text_append(text, SENTENCE_SIZE, " in %s", playlist_get(playlist)->title);
    } else if (room[0] != '\0') {
        text_append(text, SENTENCE_SIZE, " in %s", inert(room).text);
    }
}

static void write_battle_near(char *text, const json_t *event,
                              const struct headline_setting *setting)
{
    const char *region = json_get_text(event, "region");
    const char *room = json_get_text(event, "room"); /* an erasure may have taken it */
    int64_t left_s = json_get_number(event, "starts_unix") - setting->now_s;
    int minutes = (int)CLAMP((left_s + S_PER_MINUTE / 2) / S_PER_MINUTE, 1, S_PER_MINUTE);

    text_append(text, SENTENCE_SIZE, "%s%s", room[0] != '\0' ? "The match in " : "A match",
                inert(room).text);
    if (region[0] != '\0') {
        text_append(text, SENTENCE_SIZE, ", for %s,", inert(region).text);
    }
    text_append(text, SENTENCE_SIZE, " starts in %d minute%s", minutes, minutes == 1 ? "" : "s");
}

static void write_region_taken(char *text, const json_t *event,
                               const struct headline_setting *setting)
{
    text_append(text, SENTENCE_SIZE, "%s has taken %s",
                faction_name(setting, json_get_text(event, "owner")).text,
                inert(json_get_text(event, "region")).text);
}

static void write_season_ended(char *text, const json_t *event,
                               const struct headline_setting *setting)
{
    const char *winner = json_get_text(event, "winner");
    int season = (int)json_get_number(event, "season");
    if (winner[0] != '\0') {
        text_append(text, SENTENCE_SIZE, "%s has won season %d of the war",
                    faction_name(setting, winner).text, season);
    } else {
        text_append(text, SENTENCE_SIZE, "Season %d of the war has ended in a draw", season);
    }
}

static const struct {
    const char *type;
    sentence_writer *write;
} sentences[] = {
    {"player_waiting", write_waiting},
    {"battle_near", write_battle_near},
    {"region_taken", write_region_taken},
    {"season_ended", write_season_ended},
};

char *headline_post(const json_t *event, const struct headline_setting *setting)
{
    for (int i = 0; i < COUNT_OF(sentences); i++) {
        if (strcmp(sentences[i].type, json_get_text(event, "type")) != 0) {
            continue;
        }

        char text[SENTENCE_SIZE];
        TEXT_FORMAT(text, "%s: ", inert(setting->shard_name).text);
        sentences[i].write(text, event, setting);
        TEXT_APPEND(text, ".");

        /* Discord reads the first, and Slack the second. */
        json_t *post =
            json_pack("{ss ss s{s[]}}", "content", text, "text", text, "allowed_mentions", "parse");
        char *body = json_dumps(post, JSON_COMPACT);
        json_decref(post);
        return body;
    }
    return NULL;
}
