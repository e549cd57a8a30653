/* hulldown: the game in a terminal. */
#include <stdlib.h>

#include "client/native/check.h"
#include "proto/transport/key.h"
#include "tui-client/native/loop.h"
#include "tui-client/native/terminal.h"

int main(int argc, char **argv)
{
    struct launch launch = {0};
    launch_read(&launch, argc, argv);
    if (!launch.only_checks && !terminal_is_usable()) {
        return launch_fail(
            "the game needs a terminal that can move its cursor. Run it in one, with TERM set "
            "(such as TERM=xterm-256color), or test a login with 'hulldown ADDRESS --check'.");
    }

    struct error error;
    key_library_init();
    bool succeeded = launch.only_checks ? check_run(&launch, &error) : loop_run(&launch, &error);
    return succeeded ? EXIT_SUCCESS : launch_fail(error.text);
}
