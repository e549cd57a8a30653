#include "shardd/admin/roster_command.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "shardd/records/standings.h"
#include "shardd/records/war/allegiance.h"
#include "shardd/shard/shard.h"
#include "shardd/standing/charter_rows.h"

enum {
    UNTOLD_TEXT_SIZE = 40
};

static bool read_side(struct invocation *invocation, const char *text, int *side)
{
    static const char *const spellings[TEAM_SIDES][2] = {{"1", "A"}, {"2", "B"}};
    const struct catalog *catalog = invocation->shard->rooms.catalogs.newest;
    bool has_region =
        invocation->charter.rules.region[0] != '\0' && catalog->campaign.region_count > 0;
    if (!invocation->charter.rules.settings.teams) {
        return FAIL(&invocation->error, "%s has no sides; open it again with teams=yes",
                    invocation->charter.name.shown);
    }

    char choices[SETTING_TEXT_SIZE] = "1 or A, and 2 or B";
    for (*side = 0; *side < TEAM_SIDES; (*side)++) {
        const char *faction =
            has_region ? catalog->rules.factions[catalog->campaign.factions[*side]].id : NULL;
        if (strcasecmp(text, spellings[*side][0]) == 0 ||
            strcasecmp(text, spellings[*side][1]) == 0 ||
            (has_region && strcasecmp(text, faction) == 0)) {
            return true;
        }
        if (has_region) {
            TEXT_APPEND(choices, "; %s is %d", faction, *side + 1);
        }
    }
    return COMMAND_MISUSE(invocation, "'%s' is not a side. They are %s", text, choices);
}

static bool add_entry(struct invocation *invocation, char *text)
{
    struct room_roster *roster = &invocation->charter.roster;
    struct listed_player entry = {.side = NO_SIDE};
    char *mark = strpbrk(text, ":=");
    if (mark != NULL) {
        *mark = '\0';
    }
    if (mark != NULL && !read_side(invocation, text_trim(mark + 1), &entry.side)) {
        return false;
    }
    if (!name_parse(&entry.name, text_trim(text))) {
        return COMMAND_MISUSE(invocation, "'%s' can't be a name. %s", text, name_rule);
    }

    const struct listed_player *earlier = charter_find_entry(roster, entry.name.folded);
    if (earlier != NULL) {
        return earlier->side == entry.side ||
               COMMAND_MISUSE(invocation, "%s is listed twice, with different sides",
                              entry.name.shown);
    }
    if (roster->count == MAX_ROSTER) {
        return FAIL(&invocation->error, "a roster has at most %d names", MAX_ROSTER);
    }

    roster->all[roster->count++] = entry;
    return true;
}

bool roster_command_read(struct invocation *invocation, int first)
{
    struct charter *charter = &invocation->charter;
    charter->roster.count = 0;
    charter->roster.is_set = first < invocation->argument_count;
    for (int i = first; i < invocation->argument_count; i++) {
        char list[COMMAND_LINE_SIZE];
        char *rest;
        TEXT_COPY(list, invocation->arguments[i]);
        for (char *one = strtok_r(list, ",", &rest); one != NULL;
             one = strtok_r(NULL, ",", &rest)) {
            if (text_trim(one)[0] != '\0' && !add_entry(invocation, one)) {
                return false;
            }
        }
    }
    if (charter->roster.is_set && charter->roster.count == 0) {
        return COMMAND_MISUSE(invocation,
                              "expected names; with nothing after the room, its roster is lifted");
    }

    const struct war *war = &invocation->shard->war;
    if (charter->rules.region[0] != '\0' && war_is_waged(war)) {
        invocation->season = season_id_of(war->situation.campaign, war->situation.season);
    }

    /* Erasing a player can find their name in the audit only where it stands alone. */
    TEXT_FORMAT(invocation->audited, "%s (%d names)", charter->name.shown, charter->roster.count);
    return true;
}

/* Whether two neighbours are really the halves of one player's name. */
static bool check_unsplit(struct invocation *invocation, const struct listed_player *one,
                          const struct listed_player *next)
{
    struct database *database = invocation->database;
    char whole[2 * NAME_SIZE];
    TEXT_FORMAT(whole, "%s %s", one->name.shown, next->name.shown);
    return one->side != NO_SIDE || standings_find(database, whole) == 0 ||
           (standings_find(database, one->name.shown) != 0 &&
            standings_find(database, next->name.shown) != 0) ||
           COMMAND_MISUSE(invocation, "a name with a blank needs quotes, as in \"%s\"", whole);
}

/* Returns whether it fitted, with room left to count those that don't. */
static bool warn(struct invocation *invocation, const char *name, const char *trouble)
{
    if (strlen(invocation->warning) + strlen(name) + strlen(trouble) + UNTOLD_TEXT_SIZE >
        sizeof invocation->warning) {
        return false;
    }
    TEXT_APPEND(invocation->warning, "%s%s %s.", invocation->warning[0] != '\0' ? " " : "", name,
                trouble);
    return true;
}

/* NULL if there is none. */
static const char *find_trouble(struct invocation *invocation, const struct listed_player *entry)
{
    int64_t account = standings_find(invocation->database, entry->name.shown);
    if (account == 0) {
        return "is a name that nobody has yet";
    }

    struct war_allegiance allegiance = allegiance_read(invocation->database, account);
    if (invocation->season.text[0] != '\0' &&
        strcmp(allegiance.season.text, invocation->season.text) == 0 &&
        entry->side == other_side(allegiance.side)) {
        return "fights for the other side this season, and will here too";
    }
    return NULL;
}

bool roster_command_write(struct invocation *invocation)
{
    const struct room_roster *roster = &invocation->charter.roster;
    int untold = 0;
    invocation->warning[0] = '\0';
    for (int i = 0; i < roster->count; i++) {
        if (i > 0 && !check_unsplit(invocation, &roster->all[i - 1], &roster->all[i])) {
            return false;
        }
        const char *trouble = find_trouble(invocation, &roster->all[i]);
        if (trouble != NULL && !warn(invocation, roster->all[i].name.shown, trouble)) {
            untold++;
        }
    }
    if (untold > 0) {
        TEXT_APPEND(invocation->warning, " Such warnings left out: %d.", untold);
    }
    return charter_rows_write_roster(invocation->database, &invocation->charter) ||
           FAIL(&invocation->error, "%s has just been closed", invocation->charter.name.shown);
}
