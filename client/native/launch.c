#include "client/native/launch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/name.h"
#include "base/path.h"
#include "base/process/program.h"

static void print_shared_help(void)
{
    printf("Usage: %s [ADDRESS] [--name NAME] [--code CODE]\n"
           "                [--playlist NAME | --war | --room NAME | --watch ROOM | --join NAME]\n"
           "                [--assets DIR] [--fetch-assets] [--ascii] [--simulate SPEC] [--check]\n"
           "       %s --replay FILE [--verify]\n\n"
           "Plays Hulldown. With no address it opens the main menu.\n"
           "An address is host, host:port, [v6]:port or a bare IPv6 address.\n\n"
           "  --name NAME      play under this name\n"
           "  --playlist NAME  go straight into " PLAYLIST_NAMES "\n"
           "  --quick          the same as --playlist hunt\n"
           "  --war            go straight into a battle of the war, where the people are\n"
           "  --room NAME      join this room, or create it\n"
           "  --watch ROOM     watch the match in this room\n"
           "  --join NAME      go to the room that this player is in\n"
           "  --replay FILE    play a replay\n"
           "  --verify         check it against the simulation instead; needs no terminal\n"
           "  --code CODE      an invitation, or a link code to add this key to the name\n"
           "  --assets DIR     use these assets instead of the installed ones\n"
           "  --fetch-assets   download a shard's own assets without asking\n"
           "  --ascii          put only ASCII on the screen\n"
           "  --simulate SPEC  impair your own link: "
           "lag=100,jitter=20,loss=10,dup=5,reorder=5,tamper=1\n"
           "  --check          log in, print the outcome and log out; needs no terminal\n\n"
           "Press ? or F1 on any screen for its keys.\n",
           program_invocation_short_name, program_invocation_short_name);
}

static void print_terminal_help(void)
{
    print_shared_help();
    printf("\nFor programs, with no terminal:\n"
           "  %s ADDRESS --name NAME --bot (--room NAME | --playlist NAME | --war)\n\n"
           "  --bot            play by JSON lines on standard input and output\n"
           "  --schema         print the wire protocol's messages, enums and ranges as JSON\n",
           program_invocation_short_name);
}

static const struct option flags[] = {
    {"name", required_argument, NULL, 'n'},     {"quick", no_argument, NULL, 'q'},
    {"playlist", required_argument, NULL, 'l'}, {"war", no_argument, NULL, 'b'},
    {"room", required_argument, NULL, 'r'},     {"watch", required_argument, NULL, 'w'},
    {"replay", required_argument, NULL, 'p'},   {"verify", no_argument, NULL, 'v'},
    {"code", required_argument, NULL, 'o'},     {"assets", required_argument, NULL, 'a'},
    {"fetch-assets", no_argument, NULL, 'f'},   {"ascii", no_argument, NULL, 'i'},
    {"simulate", required_argument, NULL, 's'}, {"check", no_argument, NULL, 'k'},
    {"join", required_argument, NULL, 'j'},     {"bot", no_argument, NULL, 't'},
    {"schema", no_argument, NULL, 'm'},         PROGRAM_FLAGS_END,
};
static struct program program = {.flags = flags};

static void set_intent(struct launch *launch, enum intent intent)
{
    if (launch->intent != INTENT_NONE) {
        program_usage_error(
            &program, "give only one of --quick, --playlist, --war, --room, --watch and --join");
    }
    launch->intent = intent;
}

/* For a flag that says where to go. */
static void read_intent(struct launch *launch, int flag)
{
    switch (flag) {
    case 'q':
    case 'l':
        set_intent(launch, INTENT_QUICK);
        launch->playlist = flag == 'q' ? PLAYLIST_HUNT : playlist_find(optarg);
        if (launch->playlist == PLAYLIST_NONE) {
            program_usage_error(&program, "--playlist is " PLAYLIST_NAMES ", not '%s'", optarg);
        }
        break;
    case 'b':
        set_intent(launch, INTENT_WAR);
        break;
    case 'r':
        set_intent(launch, INTENT_ROOM);
        launch->room = optarg;
        break;
    case 'w':
        set_intent(launch, INTENT_WATCH);
        launch->room = optarg;
        break;
    default:
        set_intent(launch, INTENT_JOIN);
        launch->room = optarg;
        if (!name_parse(&(struct name){0}, optarg)) {
            program_usage_error(&program, "--join takes a player's name. %s", name_rule);
        }
        break;
    }
}

static void check_program_flags(const struct launch *launch, int argc)
{
    if (launch->in_window && (launch->is_bot || launch->prints_schema)) {
        program_usage_error(&program, "--bot and --schema need no window: give them to hulldown");
    }
    if (launch->prints_schema && argc > 2) {
        program_usage_error(&program, "--schema takes nothing else");
    }

    bool enters = launch->intent == INTENT_ROOM || launch->intent == INTENT_QUICK ||
                  launch->intent == INTENT_WAR;
    if (launch->is_bot && (launch->name == NULL || !enters)) {
        program_usage_error(&program,
                            "--bot needs --name, and one of --room, --playlist and --war");
    }
    if (launch->is_bot && launch->only_checks) {
        program_usage_error(&program, "give only one of --bot and --check");
    }
}

void launch_read(struct launch *launch, int argc, char **argv)
{
    static struct path assets;
    assets = path_default_assets();
    launch->assets = assets.text;
    program.name = launch->in_window ? "hulldown-gfx" : "hulldown";
    program.print_help = launch->in_window ? print_shared_help : print_terminal_help;

    struct error error;
    bool only_check = false;
    bool verifies = false;
    for (int flag; (flag = program_next_flag(&program, argc, argv)) != -1;) {
        switch (flag) {
        case 'n':
            launch->name = optarg;
            break;
        case 'p':
            launch->replay = optarg;
            break;
        case 'v':
            verifies = true;
            break;
        case 'o':
            launch->code = optarg;
            break;
        case 'a':
            launch->assets = optarg;
            break;
        case 'f':
            launch->fetches_assets = true;
            break;
        case 'i':
            launch->ascii = true;
            break;
        case 's':
            launch->simulates = true;
            if (!link_faults_parse(&launch->faults, optarg, &error)) {
                program_usage_error(&program, "--simulate: %s", error.text);
            }
            break;
        case 't':
            launch->is_bot = true;
            break;
        case 'm':
            launch->prints_schema = true;
            break;
        case 'k':
            only_check = true;
            break;
        default:
            read_intent(launch, flag);
            break;
        }
    }

    launch->address = optind < argc ? argv[optind] : launch->address;
    if (optind + 1 < argc) {
        program_usage_error(&program, "unexpected argument '%s'", argv[optind + 1]);
    }
    if (launch->address != NULL && !address_check(launch->address, &error)) {
        program_usage_error(&program, "%s", error.text);
    }
    if (launch->replay != NULL
            ? launch->address != NULL || launch->intent != INTENT_NONE || only_check
            : verifies) {
        program_usage_error(&program, "a replay needs no shard: hulldown --replay FILE [--verify]");
    }
    launch->only_checks = only_check || verifies;
    check_program_flags(launch, argc);
}

int launch_fail(const char *reason)
{
    return program_fail(&program, reason);
}

void launch_warn(const char *reason)
{
    fprintf(stderr, "%s: %s\n", program.name, reason);
}
