/* shardd's command line. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/process/program.h"
#include "proto/transport/address.h"
#include "proto/transport/key.h"
#include "room/catalog/catalog.h"
#include "shardd/daemon/daemon.h"

static void print_help(void)
{
    puts("Usage: shardd [--config FILE] [--data DIR] [--assets DIR] [--listen ADDRESS]\n"
         "              [--set KEY=VALUE]... [--check]\n\n"
         "Runs a Hulldown shard in the foreground.\n\n"
         "  --config FILE     read settings from FILE, as 'key = value' lines\n"
         "  --data DIR        keep the database and keys here (~/.local/share/hulldown/shard)\n"
         "  --assets DIR      use these assets instead of the installed ones\n"
         "  --listen ADDRESS  listen on this address only, as host, host:port or [v6]:port\n"
         "  --set KEY=VALUE   override one setting\n"
         "  --check           check the settings and assets, and exit\n\n"
         "SIGTERM tells the players, saves and exits. SIGHUP reloads. SIGUSR2 upgrades.\n\n"
         "Settings and their defaults:");
    for (int i = 0; i < settings_table.count; i++) {
        const struct setting *row = &settings_table.rows[i];
        printf("  %-17s %-9s %s\n", row->key, row->fallback, row->help);
    }
}

static const struct option flags[] = {
    {"config", required_argument, NULL, 'c'},
    {"data", required_argument, NULL, 'd'},
    {"assets", required_argument, NULL, 'a'},
    {"listen", required_argument, NULL, 'l'},
    {"set", required_argument, NULL, 's'},
    {"check", no_argument, NULL, 'k'},
    PROGRAM_FLAGS_END,
};
static const struct program program = {"shardd", print_help, flags};

static bool check(const struct daemon_options *options, struct error *error)
{
    struct settings settings;
    struct catalog *catalog = options_load(options, &settings, error);
    if (catalog == NULL) {
        return false;
    }

    printf("The settings and %d asset files are fine.\n", catalog->files.count);
    catalog_free(catalog);
    return true;
}

/* Returns whether only a check was asked for. */
static bool read_flags(int argc, char **argv, struct daemon_options *options)
{
    bool only_check = false;
    for (int flag; (flag = program_next_flag(&program, argc, argv)) != -1;) {
        switch (flag) {
        case 'c':
            options->settings.file = optarg;
            break;
        case 'd':
            options->data = optarg;
            break;
        case 'a':
            options->assets = optarg;
            break;
        case 'l':
            options->listen = optarg;
            break;
        case 's':
            if (strchr(optarg, '=') == NULL) {
                program_usage_error(&program, "--set takes KEY=VALUE, not '%s'", optarg);
            }
            options->settings.assignments[options->settings.assignment_count++] = optarg;
            break;
        default:
            only_check = true;
            break;
        }
    }

    struct error error;
    if (optind < argc) {
        program_usage_error(&program, "unexpected argument '%s'", argv[optind]);
    }
    if (options->listen != NULL && !address_check(options->listen, &error)) {
        program_usage_error(&program, "%s", error.text);
    }
    return only_check;
}

int main(int argc, char **argv)
{
    struct path data = path_default_shard_data();
    struct daemon_options options = {
        .settings.assignments = memory_new((size_t)argc, sizeof(const char *)),
        .data = data.text,
        .arguments = argv,
    };
    bool only_check = read_flags(argc, argv, &options);

    struct error error;
    key_library_init();
    bool succeeded = only_check ? check(&options, &error) : daemon_run(&options, &error);
    free(options.settings.assignments);
    return succeeded ? EXIT_SUCCESS : program_fail(&program, error.text);
}
