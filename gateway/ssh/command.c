#include "gateway/ssh/command.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/process/program.h"
#include "base/process/report.h"
#include "base/text.h"

struct command {
    const char *name;
    const char *usage;
    const char *summary;
    enum intent intent;    /* for one that plays */
    enum query_kind query; /* for one that prints */
};

static const struct command commands[] = {
    {"", "", "the shard screen: playlists, rooms and chat", INTENT_NONE},
    {"quick", "[PLAYLIST]", "straight into " PLAYLIST_NAMES, INTENT_QUICK},
    {"war", "", "straight into a battle of the war", INTENT_WAR},
    {"room", "NAME", "join that room, or create it", INTENT_ROOM},
    {"watch", "[NAME]", "that room's match, or the busiest", INTENT_WATCH},
    {"join", "NAME", "that player, in whichever room", INTENT_JOIN},
    {"who", "", "who is online, and where", .query = QUERY_WHO},
    {"war", "", "who holds each region", .query = QUERY_WAR},
    {"stats", "[NAME]", "a player's totals", .query = QUERY_STATS},
    {"top", "[N] [programs]", "a leaderboard", .query = QUERY_TOP},
    {"rooms", "[--all]", "the rooms that are open, or running too", .query = QUERY_ROOMS},
    {"export", "", "everything that is stored about you", .query = QUERY_EXPORT},
    {"forget", "NAME", "erase it, if that is your own name", .query = QUERY_FORGET},
};

static void print_help(int port, FILE *out)
{
    fputs(
        "Hulldown: submarines and tanks in your terminal. Your user name is your player name.\n\n",
        out);
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        char words[32];
        TEXT_FORMAT(words, "%s %s", command->name, command->usage);
        fprintf(out, "  ssh %s -p %d NAME@HOST %-18s %s\n",
                command->query == QUERY_NONE ? "-t" : "  ", port, words, command->summary);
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

/* Of two with one name, the first plays and the second prints. */
static const struct command *find_command(const char *name, bool has_argument, bool would_play)
{
    const struct command *found = NULL;
    for (const struct command *command = commands; command < commands + COUNT_OF(commands);
         command++) {
        bool fits = command->usage[0] == '[' || has_argument == (command->usage[0] != '\0');
        if (strcasecmp(command->name, name) == 0 && fits && (found == NULL || !would_play)) {
            found = command;
        }
    }
    return found;
}

struct ssh_command ssh_command_read(char *line, const struct ssh_command_setting *setting)
{
    struct ssh_command read = {SSH_COMMAND_PRINTED, .as_json = take_flag(line, "--json")};
    char *rest = text_trim(line);
    const char *name = strsep(&rest, " ");
    read.argument = rest != NULL ? unquoted(text_trim(rest)) : "";

    if (strcasecmp(name, "help") == 0 || strcmp(name, "--help") == 0) {
        if (read.as_json) {
            print_help_as_json(setting->out);
        } else {
            print_help(setting->port, setting->out);
        }
        return read;
    }

    const struct command *command =
        find_command(name, read.argument[0] != '\0', setting->can_play && !read.as_json);
    read.playlist = read.argument[0] != '\0' ? playlist_find(read.argument) : PLAYLIST_HUNT;
    if (command != NULL && command->intent == INTENT_QUICK && read.playlist == PLAYLIST_NONE) {
        fprintf(setting->err, "There is no playlist '%s'. Choose " PLAYLIST_NAMES ".\n",
                read.argument);
        read.exit_status = EXIT_USAGE;
    } else if (command != NULL && command->intent == INTENT_JOIN &&
               !name_parse(&(struct name){0}, read.argument)) {
        fprintf(setting->err, "join takes a player's name. %s\n", name_rule);
        read.exit_status = EXIT_USAGE;
    } else if (command == NULL) {
        fprintf(setting->err, "There is no shell here, and '%s%s%s' is not one of these:\n\n", name,
                rest != NULL ? " " : "", read.argument);
        print_help(setting->port, setting->err);
        read.exit_status = EXIT_USAGE;
    } else if (command->query != QUERY_NONE) {
        read.action = SSH_COMMAND_QUERY;
        read.query = command->query;
    } else if (setting->can_play) {
        read.action = SSH_COMMAND_PLAY;
        read.intent = command->intent;
    } else {
        print_help(setting->port, setting->out);
        read.exit_status = command->intent == INTENT_NONE ? EXIT_SUCCESS : EXIT_USAGE;
    }
    return read;
}
