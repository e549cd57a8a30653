#include "shardd/admin/standing_commands.h"

#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/text.h"
#include "shardd/admin/roster_command.h"
#include "shardd/shard/shard.h"
#include "shardd/standing/calendar.h"
#include "shardd/standing/charter_rows.h"
#include "shardd/standing/house_rules.h"
#include "shardd/standing/starts.h"

enum {
    FURTHEST_SCHEDULE_YEARS = 10,
    DAYS_PER_YEAR = 366,
};

static void join_words(const struct invocation *invocation, int first, int end,
                       char text[COMMAND_LINE_SIZE])
{
    text[0] = '\0';
    for (int i = first; i < end; i++) {
        text_append(text, COMMAND_LINE_SIZE, "%s%s", i > first ? " " : "",
                    invocation->arguments[i]);
    }
}

static const struct charter *charter_named(const struct invocation *invocation, int word_count)
{
    char text[COMMAND_LINE_SIZE];
    struct name name;
    join_words(invocation, 0, word_count, text);
    return rooms_parse_name(&name, text)
               ? charters_find(&invocation->shard->rooms.charters, name.folded)
               : NULL;
}

static const struct charter *charter_numbered(const struct rooms *rooms, const char *text)
{
    int64_t id;
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (text_to_int(text, 1, INT32_MAX, &id) && room->id == id && !room->closed) {
            return rooms_charter_of(rooms, room);
        }
    }
    return NULL;
}

/* Copies the charter that the first arguments name, of which it takes at least `fewest`. Returns
 * how many they are, or 0 with the error set. */
static int choose_charter(struct invocation *invocation, int fewest)
{
    const struct charter *chosen = NULL;
    int word_count = 1;
    for (int count = fewest; count <= invocation->argument_count; count++) {
        const struct charter *charter = charter_named(invocation, count);
        if (charter != NULL && chosen != NULL) {
            error_set(&invocation->error,
                      "that could be %s or %s; quote \"%s\", or give the id that 'rooms' shows",
                      chosen->name.shown, charter->name.shown, charter->name.shown);
            return 0;
        }
        if (charter != NULL) {
            chosen = charter;
            word_count = count;
        }
    }

    if (chosen == NULL && fewest == 1) {
        chosen = charter_numbered(&invocation->shard->rooms, invocation->arguments[0]);
    }
    if (chosen == NULL) {
        char text[COMMAND_LINE_SIZE];
        join_words(invocation, 0, fewest, text);
        error_set(&invocation->error,
                  "this shard has no standing room with the name or id '%s'; 'rooms' lists them, "
                  "and 'open_room' opens one",
                  text);
        return 0;
    }

    invocation->charter = *chosen;
    return word_count;
}

/* The shard's own, after the store has had the invocation's copy. NULL with the error set. */
static struct charter *present_charter(struct invocation *invocation)
{
    const struct name *name = &invocation->charter.name;
    error_set(&invocation->error, "%s has just been closed", name->shown);
    return charters_find(&invocation->shard->rooms.charters, name->folded);
}

static json_t *conclude(struct invocation *invocation, json_t *answer)
{
    invocation->shard->rooms.version++;
    standing_review(&invocation->shard->standing);
    if (invocation->warning[0] != '\0') {
        json_object_set_new(answer, "warning", json_string(invocation->warning));
    }
    return answer;
}

/* The words before the first KEY=VALUE. Returns how many, or 0 with the error set. */
static int read_new_name(struct invocation *invocation)
{
    int count = 0;
    for (; count < invocation->argument_count && strchr(invocation->arguments[count], '=') == NULL;
         count++) {
        const char *word = invocation->arguments[count];
        if (count > 0 && count + 1 < invocation->argument_count && house_rules_has_key(word)) {
            return COMMAND_MISUSE(
                invocation, "write a rule as %s=VALUE, without blanks; or quote the room's name",
                word);
        }
    }

    char text[COMMAND_LINE_SIZE];
    join_words(invocation, 0, count, text);
    if (!rooms_parse_name(&invocation->charter.name, text)) {
        return COMMAND_MISUSE(invocation, "the room's name comes first. %s",
                              refusal_text(REFUSAL_ROOM_NAME_INVALID));
    }
    return count;
}

static bool prepare_opening(struct invocation *invocation)
{
    const struct rooms *rooms = &invocation->shard->rooms;
    struct charter *charter = &invocation->charter;
    int count = read_new_name(invocation);
    if (count == 0) {
        return false;
    }

    const char *name = charter->name.shown;
    if (charters_find(&rooms->charters, charter->name.folded) == NULL &&
        (rooms_find(rooms, name) != NULL ||
         cluster_find_room(rooms->players->cluster, name) != NULL)) {
        return FAIL(&invocation->error,
                    "another room is named '%s'; close it, or choose another name", name);
    }

    invocation->wrong_usage =
        !house_rules_parse(&charter->rules, rooms, invocation->arguments + count,
                           invocation->argument_count - count, &invocation->error);
    return !invocation->wrong_usage;
}

static bool write_opening(struct invocation *invocation)
{
    return charter_rows_write_rules(invocation->database, &invocation->charter) ||
           FAIL(&invocation->error, "a shard has at most %d standing rooms", MAX_CHARTERS);
}

static json_t *open_room(struct invocation *invocation)
{
    struct rooms *rooms = &invocation->shard->rooms;
    struct charter *charter = present_charter(invocation);
    bool is_new = charter == NULL;
    if (is_new) {
        charter = ARRAY_APPEND(&rooms->charters);
        charter->name = invocation->charter.name;
    }
    charter->rules = invocation->charter.rules;

    int region = house_rules_region(&charter->rules, rooms->catalogs.newest);
    if (region != NO_REGION &&
        !(war_is_waged(rooms->war) && war_has_on_front(rooms->war, region))) {
        TEXT_COPY(invocation->warning,
                  "That region is not on the front. Until it is, matches here are friendlies.");
    }

    char rules[SETTING_TEXT_SIZE];
    house_rules_format(&charter->rules, rules);
    json_t *answer = command_done(
        is_new ? "Opened %s." : "%s has these rules from its next match on.", charter->name.shown);
    json_object_set_new(answer, "rules", json_string(rules));
    return conclude(invocation, answer);
}

static bool prepare_roster(struct invocation *invocation)
{
    int count = choose_charter(invocation, 1);
    return count > 0 && roster_command_read(invocation, count);
}

static json_t *roster(struct invocation *invocation)
{
    struct charter *charter = present_charter(invocation);
    if (charter == NULL) {
        return NULL;
    }

    charter_take_roster(charter, &invocation->charter.roster);
    const char *name = charter->name.shown;
    int count = charter->roster.count;
    return conclude(
        invocation,
        count == 0
            ? command_done("%s has no roster now, so anyone may play. ('rosters' shows them.)",
                           name)
            : command_done("The roster of %s has %d name%s.", name, count, count == 1 ? "" : "s"));
}

static json_t *rosters(struct invocation *invocation)
{
    return sql_json(
        invocation->database,
        "SELECT standing_rooms.name AS room, rosters.name, side FROM rosters"
        " JOIN standing_rooms ON standing_rooms.folded = room ORDER BY id, side, rosters.rowid",
        NULL);
}

static json_t *start_match(struct invocation *invocation)
{
    struct shard *shard = invocation->shard;
    if (choose_charter(invocation, invocation->argument_count) == 0) {
        return NULL;
    }
    if (shard->context.stage != SHARD_OPEN) {
        return COMMAND_FAIL(invocation, "the shard is draining or stopped, so no match can start");
    }

    const char *name = invocation->charter.name.shown;
    struct room *room = rooms_find(&shard->rooms, name);
    if (room == NULL || !room->lobby.policy->is_standing || room_is_vacant(room)) {
        return COMMAND_FAIL(invocation, "nobody is in %s, so there is no match to start", name);
    }
    if (room_live_match(room) != NULL) {
        return COMMAND_FAIL(invocation, "a match is running in %s already", name);
    }

    int count = room->lobby.member_count;
    starts_count_down(&shard->talk, &invocation->charter, room, 0);
    return command_done("Starting the match in %s, with %d player%s.", name, count,
                        count == 1 ? "" : "s");
}

static bool prepare_schedule(struct invocation *invocation)
{
    int first = choose_charter(invocation, 1);
    if (first == 0) {
        return false;
    }

    char text[COMMAND_LINE_SIZE];
    struct timetable *timetable = &invocation->charter.timetable;
    int end = invocation->argument_count;
    bool is_weekly = strcasecmp(invocation->arguments[end - 1], "weekly") == 0;
    join_words(invocation, first, is_weekly ? end - 1 : end, text);
    *timetable = (struct timetable){0};
    if (strcasecmp(text, "off") == 0) {
        return true;
    }
    if (!calendar_parse(timetable, text, &invocation->error)) {
        invocation->wrong_usage = true;
        return false;
    }

    char now[CLOCK_TEXT_SIZE];
    clock_format(invocation->now_s, now);
    int64_t ahead_s = timetable->starts_s - invocation->now_s;
    if (ahead_s < 0 || ahead_s > (int64_t)FURTHEST_SCHEDULE_YEARS * DAYS_PER_YEAR * S_PER_DAY) {
        return FAIL(&invocation->error, "%s is %s; it is %s now", text,
                    ahead_s < 0 ? "in the past" : "too far off", now);
    }

    timetable->weekly_since_s = is_weekly ? timetable->starts_s : 0;
    return true;
}

static bool write_schedule(struct invocation *invocation)
{
    return charter_rows_write_timetable(invocation->database, &invocation->charter) ||
           FAIL(&invocation->error, "%s has just been closed", invocation->charter.name.shown);
}

static json_t *schedule(struct invocation *invocation)
{
    struct charter *charter = present_charter(invocation);
    if (charter == NULL) {
        return NULL;
    }

    const struct timetable *timetable = &invocation->charter.timetable;
    charter->timetable = *timetable;
    if (timetable->starts_s == 0) {
        return conclude(invocation, command_done("%s has no schedule now.", charter->name.shown));
    }

    char starts[CLOCK_TEXT_SIZE];
    char span[SPAN_TEXT_SIZE];
    bool is_weekly = timetable->weekly_since_s != 0;
    clock_format(timetable->starts_s, starts);
    calendar_format_span(timetable->starts_s - invocation->now_s, span);
    return conclude(invocation,
                    command_done("%s starts at %s, in %s%s%s.", charter->name.shown, starts, span,
                                 is_weekly ? ", and then weekly by the clocks of " : "",
                                 is_weekly ? timetable->zone : ""));
}

const struct command standing_commands[] = {
    {"open_room", "NAME [KEY=VALUE]...", "open a standing room, or change its rules", 1, ANY_NUMBER,
     COMMAND_MODERATES, open_room, prepare_opening, write_opening},
    {"roster", "ROOM [NAME[:SIDE]]...", "let only these play in it; with no names, anyone", 1,
     ANY_NUMBER, COMMAND_MODERATES, roster, prepare_roster, roster_command_write},
    {"rosters", "", "who is listed for each standing room",
     .traits = COMMAND_READS_DATABASE | COMMAND_IN_CHAT, rosters},
    {"start_match", "ROOM", "start its match now", 1, ANY_NUMBER, COMMAND_MODERATES, start_match},
    {"schedule", "ROOM TIME [weekly]", "start it at a time with a zone, or 'off'", 2, ANY_NUMBER,
     COMMAND_MODERATES, schedule, prepare_schedule, write_schedule},
    {NULL},
};
