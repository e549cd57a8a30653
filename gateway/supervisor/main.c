/* hulldown-sshd's command line. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/process/program.h"
#include "gateway/supervisor/setup.h"
#include "gateway/supervisor/supervisor.h"

static void print_help(void)
{
    puts("Usage: hulldown-sshd [--listen ADDRESS] [--server ADDRESS] [--data DIR]\n"
         "                     [--gateway-key FILE] [OPTION]...\n\n"
         "Lets anyone with an SSH client play on a shard: ssh -p 2222 alice@host\n\n"
         "  --listen ADDRESS     where to listen (TCP port 2222 on every address)\n"
         "  --server ADDRESS     the shard (localhost)\n"
         "  --data DIR           keep the host keys here (~/.local/share/hulldown/sshd)\n"
         "  --gateway-key FILE   gateway.key from the shard's data folder\n"
         "  --assets DIR         assets to start from; the rest come from the shard\n"
         "  --user NAME          whom to become, when started as root (nobody)\n"
         "  --workers N          processes that serve the players (one for each core)\n"
         "  --proxy-from RANGE   connections from there begin with a PROXY header; may repeat\n"
         "  --metrics-listen ADDRESS\n"
         "                       serve /metrics and /healthz there (off; port 9441)\n"
         "  --login-seconds N    time allowed for logging in (60)\n"
         "  --silence-seconds N  time allowed for answering a keepalive (120)\n"
         "  --max-logins N       connections that are logging in (512)\n"
         "  --max-players N      connections that have logged in (1000)\n"
         "  --max-per-address N  of each kind, from one address; 0 for no limit (128)");
}

static const struct option flags[] = {
    {"listen", required_argument, NULL, 'l'},
    {"server", required_argument, NULL, 's'},
    {"data", required_argument, NULL, 'd'},
    {"gateway-key", required_argument, NULL, 'g'},
    {"assets", required_argument, NULL, 'a'},
    {"user", required_argument, NULL, 'u'},
    {"workers", required_argument, NULL, 'w'},
    {"proxy-from", required_argument, NULL, 'x'},
    {"metrics-listen", required_argument, NULL, 'e'},
    {"login-seconds", required_argument, NULL, 't'},
    {"silence-seconds", required_argument, NULL, 'q'},
    {"max-logins", required_argument, NULL, 'i'},
    {"max-players", required_argument, NULL, 'p'},
    {"max-per-address", required_argument, NULL, 'm'},
    PROGRAM_FLAGS_END,
};
static const struct program program = {"hulldown-sshd", print_help, flags};

static int count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? MIN(CPU_COUNT(&cores), MAX_WORKERS)
                                                           : 1;
}

static void read_flags(int argc, char **argv, struct gateway_options *options)
{
    for (int flag; (flag = program_next_flag(&program, argc, argv)) != -1;) {
        switch (flag) {
        case 'l':
            options->listen = optarg;
            break;
        case 's':
            options->server = optarg;
            break;
        case 'd':
            options->data = optarg;
            break;
        case 'g':
            options->gateway_key = optarg;
            break;
        case 'a':
            options->assets = optarg;
            break;
        case 'u':
            options->user = optarg;
            break;
        case 'w':
            options->workers = program_number(&program, "--workers", 1, MAX_WORKERS);
            break;
        case 'x':
            proxies_take_flag(&options->proxies, &program, optarg);
            break;
        case 'e':
            options->metrics_listen = optarg;
            break;
        case 't':
            options->login_seconds = program_number(&program, "--login-seconds", 1, 3600);
            break;
        case 'q':
            options->silence_seconds = program_number(&program, "--silence-seconds", 1, 86400);
            break;
        case 'i':
            options->max_logins = program_number(&program, "--max-logins", 1, 100000);
            break;
        case 'p':
            options->max_players = program_number(&program, "--max-players", 1, 100000);
            break;
        default:
            options->max_per_address = program_number(&program, "--max-per-address", 0, 100000);
            break;
        }
    }

    struct error error;
    if (optind < argc) {
        program_usage_error(&program, "unexpected argument '%s'", argv[optind]);
    }
    if (!address_check(options->listen, &error) || !address_check(options->server, &error) ||
        (options->metrics_listen != NULL && !address_check(options->metrics_listen, &error))) {
        program_usage_error(&program, "%s", error.text);
    }
}

int main(int argc, char **argv)
{
    struct path user_data = path_user_folder(USER_DATA);
    struct path shard_data = path_default_shard_data();
    struct path data = path_join(user_data.text, "sshd");
    struct path gateway_key = path_join(shard_data.text, "gateway.key");
    struct path assets = path_default_assets();
    struct gateway_options options = {
        .listen = "",
        .server = "localhost",
        .data = data.text,
        .gateway_key = gateway_key.text,
        .assets = assets.text,
        .user = "nobody",
        .workers = count_cores(),
        .login_seconds = 60,
        .silence_seconds = 120,
        .max_logins = 512,
        .max_players = 1000,
        .max_per_address = 128,
    };
    read_flags(argc, argv, &options);

    struct gateway gateway;
    struct error error;
    key_library_init();
    ssh_init();
    bool has_run = setup_open(&gateway, &options, &error) && supervisor_run(&gateway, &error);
    setup_close(&gateway);
    ssh_finalize();
    return has_run ? EXIT_SUCCESS : program_fail(&program, error.text);
}
