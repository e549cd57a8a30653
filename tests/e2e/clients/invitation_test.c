/* A shard that is by invitation, and reserved names, as real clients meet them. */
#include "proto/refusal.h"
#include "tests/support/pty.h"
#include "tests/support/site.h"

static struct site *private_site(const char *const *flags)
{
    return site_start(args_join(ARGS("--set", "access=invite"), flags), NULL);
}

static const char *invite(const struct site *site, const char *name)
{
    return json_text_at(shardctl_json(site->shardd, ARGS("invite", name)), "code");
}

static struct pty *native(const struct site *site, const char *name, const char *const *flags)
{
    return pty_start(80, 24,
                     args_join(ARGS("hulldown", site->shardd->address, "--name", name), flags));
}

TEST(a_newcomer_is_asked_for_the_code_until_it_is_right)
{
    const struct site *site = private_site(NULL);
    const char *code = invite(site, "ann");
    struct pty *ann = native(site, "ann", NULL);
    WAIT_UNTIL(pty_shows(ann, "Invitation code"))
    PTY_STEP(ann, "wrong\r", "did not work")
    pty_type(ann, test_text("%s\r", code));
    WAIT_UNTIL(pty_shows(ann, "Brawl"))
}

TEST(a_code_from_the_command_line_outlasts_the_question_about_assets)
{
    const char *assets = test_copy_assets("assets");
    test_edit("assets/vehicles/zephyr-2-medium.ini", "hit_points = ", "hit_points = 10 ; ");
    const struct site *site = private_site(ARGS("--assets", assets));
    struct pty *ann = native(site, "ann", ARGS("--code", invite(site, "ann")));
    WAIT_UNTIL(pty_shows(ann, "Download them"))
    PTY_STEP(ann, "d", "Brawl")

    const char *code = invite(site, "bob");
    struct pty *bob = pty_start(80, 24, site_ssh(site, "bob", ARGS("-t"), NULL));
    WAIT_UNTIL(pty_shows(bob, "Invitation code"))
    pty_type(bob, test_text("%s\r", code));
    WAIT_UNTIL(pty_shows(bob, "Brawl"))
}

TEST(over_ssh_a_stranger_learns_nothing_and_a_member_gets_in_with_any_of_several_keys)
{
    const struct site *site = private_site(NULL);
    const char *own = site_new_key("own", "ed25519");
    const char *other = site_new_key("other", "ed25519");
    const char *code = invite(site, "ann");
    struct pty *ann = pty_start(80, 24, site_ssh(site, "ann", ARGS("-t", "-i", own), NULL));
    WAIT_UNTIL(pty_shows(ann, "Invitation code"))
    pty_type(ann, test_text("%s\r", code));
    WAIT_UNTIL(pty_shows(ann, "Brawl"))
    assert_string_equal(shardd_sql(site->shardd, "SELECT kind FROM player_keys"), "ssh");

    const char *const commands[] = {"top", "who", "rooms", "stats", "export"};
    const char *const *const strangers[] = {ARGS("-o", "LogLevel=ERROR"),
                                            ARGS("-o", "LogLevel=ERROR", "-i", other)};
    for (int i = 0; i < COUNT_OF(commands) * COUNT_OF(strangers); i++) {
        struct process *ssh =
            process_run(site_ssh(site, "ann", strangers[i % 2], ARGS(commands[i / 2])));
        assert_int_equal(ssh->status, 1);
        assert_string_equal(ssh->out, "");
        assert_string_equal(ssh->err, test_text("%s\n", refusal_text(REFUSAL_INVITE_ONLY)));
    }

    struct process *who =
        process_run(site_ssh(site, "ann", ARGS("-i", other, "-i", own), ARGS("who")));
    assert_contains(who->out, "ann");
}

TEST(a_reserved_name_leads_straight_to_the_question_for_another)
{
    const struct site *site = site_start(NULL, NULL);
    struct pty *pty = pty_start(80, 24, site_ssh(site, "admin", ARGS("-t"), NULL));
    WAIT_UNTIL(pty_shows(pty, "Your name") && pty_shows(pty, "reserved"))
    PTY_STEP(pty,
             "\x15"
             "ann\r",
             "Brawl")
}
