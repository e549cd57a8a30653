/* An SSH player's connection outlasts the shard. */
#include <signal.h>

#include "tests/support/pty.h"
#include "tests/support/site.h"

static void start_again(struct site *site)
{
    site->shardd = shardd_start(ARGS("--listen", site->shardd->address));
}

static int count_players(const struct site *site)
{
    return (int)json_array_size(shardctl_json(site->shardd, ARGS("players")));
}

TEST(an_ssh_player_waits_through_a_stop_and_a_kill_and_is_told_so)
{
    struct site *site = site_start(NULL, NULL);
    struct pty *alice = pty_start(80, 24, site_ssh(site, "alice", ARGS("-t"), NULL));
    WAIT_UNTIL(pty_shows(alice, "Brawl"))

    /* Meanwhile the closed port answers each hello with an ICMP error. */
    process_stop(site->shardd->process, SIGTERM);
    WAIT_UNTIL(pty_shows(alice, "The shard is shutting down. Dialling again for 4:5"))
    assert_true(pty_shows(alice, "Ctrl-C quits"));
    WAIT_UNTIL(!pty_shows(alice, "4:59"))
    WAIT_UNTIL(!pty_shows(alice, "4:58"))
    start_again(site);
    WAIT_UNTIL(!pty_shows(alice, "Dialling again"))
    assert_int_equal(count_players(site), 1);

    process_stop(site->shardd->process, SIGKILL);
    start_again(site);
    process_await_error_text(site->shardd->process, "alice logged in");
    WAIT_UNTIL(!pty_shows(alice, "Dialling again") && !pty_shows(alice, "Waiting for the shard"))
    PTY_STEP(alice, "l", "Ratings move")
}
