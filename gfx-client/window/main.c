/* hulldown-gfx: the game in a window. */
#include <stdlib.h>

#include "client/native/check.h"
#include "gfx-client/window/loop.h"
#include "proto/transport/key.h"

int main(int argc, char **argv)
{
    struct launch launch = {.in_window = true};
    launch_read(&launch, argc, argv);

    struct error error;
    key_library_init();
    bool succeeded =
        launch.only_checks ? check_run(&launch, &error) : loop_run_window(&launch, &error);
    return succeeded ? EXIT_SUCCESS : launch_fail(error.text);
}
