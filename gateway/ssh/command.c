#include "gateway/ssh/command.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process/program.h"
#include "base/process/report.h"
#include "base/text.h"
#include "gateway/hosting/inquiry.h"
#include "gateway/ssh/session.h"
#include "room/settings/room_settings.h"

enum {
    DEFAULT_TOP_ROWS = 10,
    MAX_ROOM_PAGES = 170,
    EXPORT_PATIENCE_S = 60
};

struct request {
    struct session *session;
    const char *argument; /* everything after the command's name */
    struct link link;
    struct error error;
    bool is_misused;
};

struct command {
    const char *name;
    const char *usage;
    const char *summary;
    enum intent intent;                        /* for one that plays */
    json_t *(*query)(struct request *request); /* for one that prints */
};

static json_t *record_json(const struct player_record *record)
{
    return json_pack("{ss sI sI sI sI sf}", "name", record->name, "wins", (json_int_t)record->wins,
                     "frags", (json_int_t)record->frags, "deaths", (json_int_t)record->deaths,
                     "rounds", (json_int_t)record->rounds, "rating",
                     (double)record->rating_hundredths / 100);
}

static json_t *query_stats(struct request *request)
{
    struct ask_stats question;
    TEXT_COPY(question.name, request->argument[0] != '\0'
                                 ? request->argument
                                 : request->session->ssh_login.config.name);
    if (!inquiry_ask(&request->link, MESSAGE_ASK_STATS, &question, &request->error)) {
        return NULL;
    }

    const struct stats *stats = &request->link.client->answers.stats;
    error_set(&request->error, "No player is named '%s'.", question.name);
    return stats->found ? record_json(&stats->record) : NULL;
}

static json_t *query_top(struct request *request)
{
    int64_t count = DEFAULT_TOP_ROWS;
    if (request->argument[0] != '\0' &&
        !text_to_int(request->argument, 1, LEADERBOARD_ROWS, &count)) {
        error_set(&request->error, "top takes a number of rows from 1 to %d.", LEADERBOARD_ROWS);
        request->is_misused = true;
        return NULL;
    }
    if (!inquiry_ask(&request->link, MESSAGE_ASK_LEADERBOARD, NULL, &request->error)) {
        return NULL;
    }

    const struct leaderboard *board = &request->link.client->answers.leaderboard;
    json_t *rows = json_array();
    for (int i = 0; i < MIN(count, board->rows_count); i++) {
        json_array_append_new(rows, record_json(&board->rows[i]));
    }
    return rows;
}

/* `state` is NULL where the rows need none. */
static void add_rooms(json_t *rows, const struct room_listing *rooms, int count, const char *state)
{
    for (const struct room_listing *room = rooms; room < rooms + count; room++) {
        json_array_append_new(
            rows, json_pack("{si ss ss ss si si ss*}", "id", room->id, "name", room->name, "owner",
                            room->owner, "mode", mode_name(room->mode), "seats_taken",
                            room->seats_taken, "seats", room->seats, "state", state));
    }
}

static json_t *query_rooms(struct request *request)
{
    bool wants_all = strcmp(request->argument, "--all") == 0;
    if (!wants_all && request->argument[0] != '\0') {
        error_set(&request->error, "rooms takes only --all, which adds the running matches.");
        request->is_misused = true;
        return NULL;
    }

    /* Each page has some open rooms and some running matches. */
    const struct shard_screen *view = &request->link.client->shard_screen;
    json_t *rows = json_array();
    json_t *running = json_array();
    bool is_answered = true;
    bool has_more = true;
    for (int page = 0; is_answered && has_more && page < MAX_ROOM_PAGES; page++) {
        is_answered = inquiry_ask(&request->link, MESSAGE_BROWSE,
                                  &(struct browse){page * ROOMS_PER_PAGE}, &request->error);
        add_rooms(rows, view->rooms, view->rooms_count, wants_all ? "open" : NULL);
        has_more = (page + 1) * ROOMS_PER_PAGE < view->room_total;
        if (wants_all) {
            add_rooms(running, view->matches, view->matches_count, "running");
            has_more = has_more || (page + 1) * MATCHES_PER_PAGE < view->watchable_total;
        }
    }

    json_array_extend(rows, running);
    json_decref(running);
    if (!is_answered) {
        json_decref(rows);
        return NULL;
    }
    return rows;
}

/* Waits for as long as the parts keep coming. */
static json_t *query_export(struct request *request)
{
    struct client *client = request->link.client;
    data_export_begin(&client->answers.export);
    while (client->stage == CLIENT_ONLINE && client->notice.count == 0 &&
           client->answers.export.state != DATA_EXPORT_WHOLE) {
        alarm(EXPORT_PATIENCE_S);
        link_wait(&request->link, NEVER_MS);
    }

    inquiry_explain(client, &request->error);
    return client->answers.export.state == DATA_EXPORT_WHOLE
               ? json_incref(client->answers.export.sections)
               : NULL;
}

static json_t *query_forget(struct request *request)
{
    const char *name = request->session->ssh_login.config.name;
    if (strcmp(request->argument, name) != 0) {
        error_set(&request->error,
                  "Nothing was erased. To erase your own name for good, type it again: forget %s",
                  name);
        return NULL;
    }

    inquiry_ask(&request->link, MESSAGE_FORGET_ME, NULL, &request->error);
    return request->link.client->farewell == REFUSAL_FORGOTTEN
               ? json_pack("{ss}", "result", request->link.client->farewell_text)
               : NULL;
}

static const struct command commands[] = {
    {"", "", "the shard screen: rooms, chat and the leaderboard", INTENT_NONE},
    {"quick", "", "straight into a match", INTENT_QUICK},
    {"room", "NAME", "join that room, or create it", INTENT_ROOM},
    {"watch", "[NAME]", "that room's match, or the busiest", INTENT_WATCH},
    {"stats", "[NAME]", "a player's totals", .query = query_stats},
    {"top", "[N]", "the leaderboard", .query = query_top},
    {"rooms", "[--all]", "the rooms that are open, or running too", .query = query_rooms},
    {"export", "", "everything that is stored about you", .query = query_export},
    {"forget", "NAME", "erase it, if that is your own name", .query = query_forget},
};

static void print_help(const struct session *session, FILE *out)
{
    int port = address_of_socket(ssh_get_fd(session->ssh)).port;
    fputs(
        "Hulldown: submarines and tanks in your terminal. Your user name is your player name.\n\n",
        out);
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        char words[32];
        TEXT_FORMAT(words, "%s %s", command->name, command->usage);
        fprintf(out, "  ssh %s -p %d NAME@HOST %-13s %s\n", command->query == NULL ? "-t" : "  ",
                port, words, command->summary);
    }
    fputs("\nThose without -t take --json too. Playing needs a terminal that can move its\n"
          "cursor: keep the -t, and have TERM set, such as TERM=xterm-256color.\n",
          out);
}

static void print_help_as_json(FILE *out)
{
    json_t *rows = json_array();
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        json_array_append_new(rows, json_pack("{ss ss ss}", "command", command->name, "usage",
                                              command->usage, "summary", command->summary));
    }
    report_print(out, rows, REPORT_JSON);
    json_decref(rows);
}

/* Returns whether the flag was there, and blanks it. */
static bool take_flag(char *line, const char *flag)
{
    size_t length = strlen(flag);
    for (char *at = strstr(line, flag); at != NULL; at = strstr(at + 1, flag)) {
        if ((at == line || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' ')) {
            memset(at, ' ', length);
            return true;
        }
    }
    return false;
}

/* People quote for a remote shell out of habit, and there is none to take the quotes off. */
static const char *unquoted(char *text)
{
    size_t length = strlen(text);
    if (length < 2 || (text[0] != '"' && text[0] != '\'') || text[length - 1] != text[0]) {
        return text;
    }

    text[length - 1] = '\0';
    return text + 1;
}

static int run_query(struct request *request, const struct command *command, bool as_json,
                     FILE *out, FILE *err)
{
    json_t *value = inquiry_open(&request->link, &request->session->ssh_login.config, LOGIN_QUERY,
                                 &request->error)
                        ? command->query(request)
                        : NULL;
    link_close(&request->link, FAREWELL_LEAVING);
    if (value == NULL) {
        fprintf(err, "%s\n", request->error.text);
        return request->is_misused ? EXIT_USAGE : EXIT_FAILURE;
    }

    report_print(out, value, as_json ? REPORT_JSON : REPORT_TABLE);
    json_decref(value);
    return EXIT_SUCCESS;
}

static int prepare_to_play(struct request *request, const struct command *command, FILE *out)
{
    struct session *session = request->session;
    if (!session->terminal.has_pty || strcmp(session->terminal.type, "dumb") == 0) {
        print_help(session, out);
        return command->intent == INTENT_NONE ? EXIT_SUCCESS : EXIT_USAGE;
    }

    session->ssh_login.intent = command->intent;
    TEXT_COPY(session->ssh_login.room, request->argument);
    return COMMAND_PLAYS;
}

int command_run(struct session *session, FILE *out, FILE *err)
{
    bool as_json = take_flag(session->command, "--json");
    char *rest = text_trim(session->command);
    const char *name = strsep(&rest, " ");
    struct request request = {.session = session,
                              .argument = rest != NULL ? unquoted(text_trim(rest)) : ""};
    if (strcasecmp(name, "help") == 0 || strcmp(name, "--help") == 0) {
        if (as_json) {
            print_help_as_json(out);
        } else {
            print_help(session, out);
        }
        return EXIT_SUCCESS;
    }

    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        bool has_argument = request.argument[0] != '\0';
        bool fits = command->usage[0] == '[' || has_argument == (command->usage[0] != '\0');
        if (strcasecmp(command->name, name) == 0 && fits) {
            return command->query != NULL ? run_query(&request, command, as_json, out, err)
                                          : prepare_to_play(&request, command, out);
        }
    }

    fprintf(err, "There is no shell here, and '%s%s%s' is not one of these:\n\n", name,
            rest != NULL ? " " : "", request.argument);
    print_help(session, err);
    return EXIT_USAGE;
}
