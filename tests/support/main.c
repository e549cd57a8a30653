/* The entry point of every test program. Fuzzers bring their own. */
#include <locale.h>
#include <signal.h>

#include "base/log.h"
#include "proto/transport/key.h"
#include "tests/support/test.h"

int main(int argc, char **argv)
{
    key_library_init();
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    log_set_level(getenv("HULLDOWN_TEST_LOG") != NULL ? LOG_LEVEL_INFO : LOG_LEVEL_ERROR);

    return test_run_all(argv[0], argc > 1 ? argv[1] : NULL) != 0;
}
