/* hulldown-web's command line. */
#include <stdio.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/process/program.h"
#include "proto/transport/key.h"
#include "web/daemon/web.h"

static void print_help(void)
{
    puts("Usage: hulldown-web [--listen ADDRESS] [--server ADDRESS] [--shard-data DIR]\n"
         "                    [--gateway-key FILE] [--proxy-from RANGE] [OPTION]...\n\n"
         "A shard's site, where anyone can look at its stats, and play in a browser.\n\n"
         "  --listen ADDRESS     where to listen (TCP port 8080 on every address)\n"
         "  --server ADDRESS     the shard (localhost)\n"
         "  --shard-data DIR     its data folder, which is only read\n"
         "  --gateway-key FILE   its gateway.key (the one in that folder)\n"
         "  --proxy-from RANGE   believe X-Forwarded-For and -Proto from there; may repeat\n"
         "  --ssh-port N         of hulldown-sshd, to tell visitors; 0 for none (2222)\n"
         "  --files DIR          the templates and styles, instead of the installed ones\n"
         "  --max-connections N  for pages (2000)\n"
         "  --max-players N      in browsers (1000)\n"
         "  --max-per-address N  connections from one address; 0 lifts its limits (256)");
}

static const struct option flags[] = {
    {"listen", required_argument, NULL, 'l'},
    {"server", required_argument, NULL, 's'},
    {"shard-data", required_argument, NULL, 'd'},
    {"gateway-key", required_argument, NULL, 'g'},
    {"proxy-from", required_argument, NULL, 'x'},
    {"ssh-port", required_argument, NULL, 'S'},
    {"files", required_argument, NULL, 'f'},
    {"max-connections", required_argument, NULL, 'c'},
    {"max-players", required_argument, NULL, 'p'},
    {"max-per-address", required_argument, NULL, 'm'},
    PROGRAM_FLAGS_END,
};

static const struct program program = {"hulldown-web", print_help, flags};

static void read_flags(int argc, char **argv, struct web_options *options)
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
            options->shard_data = optarg;
            break;
        case 'g':
            options->gateway_key = optarg;
            break;
        case 'x':
            proxies_take_flag(&options->visitors.proxies, &program, optarg);
            break;
        case 'S':
            options->ssh_port = program_number(&program, "--ssh-port", 0, UINT16_MAX);
            break;
        case 'f':
            options->files = optarg;
            break;
        case 'c':
            options->max_connections = program_number(&program, "--max-connections", 1, 100000);
            break;
        case 'p':
            options->max_players = program_number(&program, "--max-players", 0, 100000);
            break;
        default:
            options->visitors.max_per_address =
                program_number(&program, "--max-per-address", 0, 100000);
            break;
        }
    }

    struct error error;
    if (optind < argc) {
        program_usage_error(&program, "unexpected argument '%s'", argv[optind]);
    }
    if (!address_check(options->listen, &error) || !address_check(options->server, &error)) {
        program_usage_error(&program, "%s", error.text);
    }
}

int main(int argc, char **argv)
{
    struct path shard_data = path_likely_shard_data();
    struct path assets = path_default_assets();
    struct path files = path_beside_program("../share/hulldown/web");
    struct web_options options = {.listen = "",
                                  .server = "localhost",
                                  .shard_data = shard_data.text,
                                  .assets = assets.text,
                                  .files = files.text,
                                  .ssh_port = 2222,
                                  .max_connections = 2000,
                                  .max_players = 1000,
                                  .visitors.max_per_address = 256};
    read_flags(argc, argv, &options);

    struct path gateway_key = path_join(options.shard_data, "gateway.key");
    if (options.gateway_key == NULL) {
        options.gateway_key = gateway_key.text;
    }

    struct error error;
    key_library_init();
    return web_run(&options, &error) ? EXIT_SUCCESS : program_fail(&program, error.text);
}
