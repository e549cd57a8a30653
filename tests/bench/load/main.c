/* hulldown-load's command line. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/process/program.h"
#include "room/settings/room_settings.h"
#include "tests/bench/load/crowd.h"

static void print_help(void)
{
    puts("Usage: hulldown-load ADDRESS --rooms N [--players 6] [--seconds 10]\n"
         "                     [--mode deathmatch|standard|conquest] [--theatre sea|land]\n"
         "                     [--playlist hunt|brawl|tanks] [--idle | --churn | --persist]\n"
         "                     [--prefix NAME] [--assets DIR] [--simulate SPEC] [--json]\n"
         "                     [--redial] [--chat] [--trace FILE]\n\n"
         "Fills rooms on a shard with real clients, has them play, and prints what it measured.\n"
         "They all come from one address, so run the shard with --set max_per_address=0.\n\n"
         "  --players N      in each room\n"
         "  --playlist NAME  send that many in all to quick play, whose rooms and rules apply\n"
         "  --idle           stay on the shard screen\n"
         "  --churn          leave and return all the time\n"
         "  --persist        count an overloaded shard's refusals, and try again in 5 to 15 s\n"
         "  --redial         wait for a shard that restarts; only a lost room is a drop\n"
         "  --chat           say a line in the room now and then\n"
         "  --trace FILE     write each login, return to play and saved round there, as JSON\n"
         "  --prefix NAME    of the players' and rooms' names (load)\n"
         "  --simulate SPEC  impair each link: "
         "lag=100,jitter=20,loss=10,dup=5,reorder=5,tamper=1\n\n"
         "Ctrl-C ends the play early.\n"
         "It exits 0 only if every player joined and none was dropped; with --persist,\n"
         "only if none was dropped.");
}

static const struct option flags[] = {
    {"rooms", required_argument, NULL, 'r'},
    {"players", required_argument, NULL, 'p'},
    {"seconds", required_argument, NULL, 's'},
    {"mode", required_argument, NULL, 'm'},
    {"theatre", required_argument, NULL, 't'},
    {"idle", no_argument, NULL, 'i'},
    {"churn", no_argument, NULL, 'c'},
    {"prefix", required_argument, NULL, 'x'},
    {"assets", required_argument, NULL, 'a'},
    {"simulate", required_argument, NULL, 'f'},
    {"json", no_argument, NULL, 'j'},
    {"playlist", required_argument, NULL, 'l'},
    {"redial", no_argument, NULL, 'R'},
    {"chat", no_argument, NULL, 'C'},
    {"trace", required_argument, NULL, 'T'},
    {"persist", no_argument, NULL, 'e'},
    PROGRAM_FLAGS_END,
};
static const struct program program = {"hulldown-load", print_help, flags};

static void set_habit(struct plan *plan, enum habit habit)
{
    if (plan->habit != HABIT_PLAY) {
        program_usage_error(&program, "give only one of --idle, --churn and --persist");
    }
    plan->habit = habit;
}

/* Returns whether JSON was asked for. */
static bool read_flags(int argc, char **argv, struct plan *plan, const char **trace_path)
{
    struct error error;
    struct room_settings settings = {.mode = MODE_DEATHMATCH};
    bool as_json = false;
    for (int flag; (flag = program_next_flag(&program, argc, argv)) != -1;) {
        bool valid = true;
        switch (flag) {
        case 'r':
            plan->rooms = program_number(&program, "--rooms", 1, 10000);
            break;
        case 'p':
            plan->players = program_number(&program, "--players", 1, MAX_PLAYERS);
            break;
        case 's':
            plan->seconds = program_number(&program, "--seconds", 0, 1000000);
            break;
        case 'm':
            valid = setting_assign(&room_settings_table, &settings, "mode", optarg, &error);
            break;
        case 't':
            valid = setting_assign(&room_settings_table, &settings, "theatre", optarg, &error);
            break;
        case 'l':
            plan->playlist = playlist_find(optarg);
            valid = plan->playlist != PLAYLIST_NONE ||
                    FAIL(&error, "--playlist must be " PLAYLIST_NAMES);
            break;
        case 'i':
            set_habit(plan, HABIT_IDLE);
            break;
        case 'c':
            set_habit(plan, HABIT_CHURN);
            break;
        case 'e':
            set_habit(plan, HABIT_PERSIST);
            break;
        case 'R':
            plan->redials = true;
            break;
        case 'C':
            plan->chats = true;
            break;
        case 'T':
            *trace_path = optarg;
            break;
        case 'x':
            plan->prefix = optarg;
            break;
        case 'a':
            plan->assets = optarg;
            break;
        case 'f':
            valid = plan->simulates = link_faults_parse(&plan->faults, optarg, &error);
            break;
        default:
            as_json = true;
            break;
        }
        if (!valid) {
            program_usage_error(&program, "%s", error.text);
        }
    }

    if (optind + 1 != argc || plan->rooms == 0) {
        program_usage_error(&program, "give one address, and --rooms");
    }
    plan->address = argv[optind];
    plan->mode = settings.mode;
    plan->theatre = settings.theatre;
    return as_json;
}

int main(int argc, char **argv)
{
    struct path assets = path_default_assets();
    struct plan plan = {.prefix = "load", .assets = assets.text, .players = 6, .seconds = 10};
    const char *trace_path = NULL;
    bool as_json = read_flags(argc, argv, &plan, &trace_path);

    struct error error;
    if (trace_path != NULL && (plan.trace = fopen(trace_path, "we")) == NULL) {
        error_set(&error, "can't write %s: %s", trace_path, strerror(errno));
        return program_fail(&program, error.text);
    }

    struct figures *figures = memory_new(1, sizeof *figures);
    key_library_init();
    bool succeeded = crowd_run(&plan, figures, &error);
    if (succeeded) {
        figures_print(figures, as_json);
        bool has_all = figures->joined == figures->players || plan.habit == HABIT_PERSIST;
        succeeded = (has_all && figures->dropped == 0) ||
                    FAIL(&error, "%d of %d joined, and %d dropped. %s", figures->joined,
                         figures->players, figures->dropped, figures->trouble);
    }
    if (plan.trace != NULL) {
        fclose(plan.trace);
    }
    free(figures);
    return succeeded ? EXIT_SUCCESS : program_fail(&program, error.text);
}
