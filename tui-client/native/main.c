/* hulldown: the game in a terminal. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/native/bot_host.h"
#include "client/native/check.h"
#include "proto/transport/key.h"
#include "room/sync/wire_schema.h"
#include "tui-client/native/loop.h"
#include "tui-client/native/terminal.h"

static bool print_schema(struct error *error)
{
    json_t *schema = wire_schema();
    bool is_written = json_dumpf(schema, stdout, JSON_INDENT(2)) == 0 && putchar('\n') != EOF &&
                      fflush(stdout) == 0;
    json_decref(schema);
    return is_written || FAIL(error, "can't write to standard output: %s", strerror(errno));
}

static bool run(const struct launch *launch, struct error *error)
{
    if (launch->prints_schema) {
        return print_schema(error);
    }
    if (launch->is_bot) {
        return bot_host_run(launch, error);
    }
    if (launch->only_checks) {
        return check_run(launch, error);
    }

    if (!terminal_is_usable()) {
        return FAIL(
            error,
            "the game needs a terminal that can move its cursor. Run it in one, with TERM set "
            "(such as TERM=xterm-256color), or test a login with 'hulldown ADDRESS --check'.");
    }
    return loop_run(launch, error);
}

int main(int argc, char **argv)
{
    struct launch launch = {0};
    launch_read(&launch, argc, argv);

    struct error error;
    key_library_init();
    return run(&launch, &error) ? EXIT_SUCCESS : launch_fail(error.text);
}
