/* A community deals with a pest, with real terminals. */
#include "tests/support/pty.h"
#include "tests/support/site.h"

#define INSULT "you all stink"
#define RESOLVED "A moderator has resolved your report about pest."

/* A vote counts once for an address, so each player comes from another. */
static const char *const *ssh_from(const struct site *site, const char *address, const char *name,
                                   const char *key, const char *const *command)
{
    return site_ssh(site, name, ARGS("-t", "-b", address, "-i", key), command);
}

static struct pty *in_brawl(const struct site *site, const char *address, const char *name,
                            const char *key)
{
    struct pty *pty =
        pty_start(100, 30, ssh_from(site, address, name, key, ARGS("quick", "brawl")));
    WAIT_UNTIL(pty_shows(pty, "Heading"))
    return pty;
}

static void say(struct pty *pty, const char *text)
{
    PTY_STEP(pty, "\r", "Say:")
    pty_type(pty, test_text("%s\r", text));
    WAIT_UNTIL(!pty_shows(pty, "Say:"))
}

/* From the list of people, with the pest's row alone on it. */
static void choose_for_pest(struct pty *pty, const char *action)
{
    PTY_STEP(pty, "u", "playing in")
    PTY_STEP(pty, "s", "start of a name")
    PTY_STEP(pty, "pest\r", "Names that start with")
    pty_type(pty, "\r");
    pty_await_and_click(pty, action);
    WAIT_UNTIL(!pty_shows(pty, "pest is playing"))
}

static void back_to_match(struct pty *pty)
{
    PTY_STEP(pty, "u", "Heading")
}

static bool has_line(const json_t *report, const char *sender, const char *text)
{
    const json_t *chat = json_object_get(report, "chat");
    for (size_t i = 0; i < json_array_size(chat); i++) {
        if (strcmp(json_text_at(json_array_get(chat, i), "sender"), sender) == 0 &&
            strcmp(json_text_at(json_array_get(chat, i), "text"), text) == 0) {
            return true;
        }
    }
    return false;
}

static void assert_banned(const struct site *site, const char *name, const char *key)
{
    struct pty *pty = pty_start(100, 30, ssh_from(site, "127.0.0.9", name, key, NULL));
    WAIT_UNTIL(pty_shows(pty, "Can't log in") && pty_shows(pty, "banned"))
}

static void assert_refused(const struct site *site, const char *const *flags,
                           const char *const *command)
{
    const struct process *ssh = process_run(site_ssh(site, "pest", flags, command));
    assert_int_equal(ssh->status, 1);
    assert_contains(ssh->err, "You are banned");
}

TEST(a_pest_is_ignored_reported_voted_out_and_banned_and_cannot_come_back)
{
    const struct site *site = site_start(NULL, NULL);
    const char *key = site_new_key("pest", "ed25519");
    struct pty *ann = in_brawl(site, "127.0.0.2", "ann", site_new_key("ann", "ed25519"));
    struct pty *bob = in_brawl(site, "127.0.0.3", "bob", site_new_key("bob", "ed25519"));
    struct pty *cat = in_brawl(site, "127.0.0.4", "cat", site_new_key("cat", "ed25519"));
    struct pty *pest = in_brawl(site, "127.0.0.5", "pest", key);

    choose_for_pest(ann, "Ignore them");
    WAIT_UNTIL(pty_shows(ann, "ignored  "))
    back_to_match(ann);
    say(pest, INSULT);
    WAIT_UNTIL(pty_shows(bob, "stink"))
    say(cat, "enough");
    WAIT_UNTIL(pty_shows(ann, "enough"))
    assert_false(pty_ever_wrote(ann, "stink"));

    choose_for_pest(bob, "Report them");
    pty_await_and_click(bob, "Abusive chat");
    WAIT_UNTIL(json_array_size(shardctl_json(site->shardd, ARGS("reports"))) == 1)
    back_to_match(bob);

    choose_for_pest(cat, "Call a vote");
    WAIT_UNTIL(pty_shows(ann, "Ctrl-Y Yes") && pty_shows(bob, "Ctrl-Y Yes"))
    pty_type(ann, KEY_CTRL_Y);
    pty_click(bob, "Ctrl-Y Yes");
    WAIT_UNTIL(pty_shows(pest, "voted you out") && pty_shows(pest, "Rooms and matches"))

    const json_t *listed = json_array_get(shardctl_json(site->shardd, ARGS("reports")), 0);
    const char *id = test_text("%lld", (long long)json_int_at(listed, "id"));
    const json_t *report = shardctl_json(site->shardd, ARGS("report", id));
    assert_string_equal(json_text_at(report, "reporter"), "bob");
    assert_string_equal(json_text_at(report, "reason"), "Abusive chat");
    assert_true(has_line(report, "pest", INSULT));

    const char *target = json_text_at(report, "target");
    assert_int_equal(shardctl(site->shardd, ARGS("ban", target, "7d", "abuse"))->status, 0);
    WAIT_UNTIL(pty_shows(pest, "banned"))

    /* A match's chat is too narrow to have the sentence on one row. */
    PTY_STEP(bob, "u", "playing in")
    assert_false(pty_shows(bob, RESOLVED));
    assert_int_equal(shardctl(site->shardd, ARGS("resolve", id, "banned"))->status, 0);
    WAIT_UNTIL(pty_shows(bob, RESOLVED))
    assert_int_equal(json_array_size(shardctl_json(site->shardd, ARGS("reports"))), 0);

    assert_banned(site, "saint", key);
    assert_refused(site, ARGS("-i", key), ARGS("forget", "pest"));
    assert_int_equal(shardctl(site->shardd, ARGS("stats", "pest"))->status, 0);
    assert_int_equal(shardctl(site->shardd, ARGS("report", id))->status, 0);

    /* As a guest, with no key for the ban to follow. */
    struct pty *guest =
        pty_start(100, 30, site_ssh(site, "pest", ARGS("-t", "-b", "127.0.0.9"), NULL));
    WAIT_UNTIL(pty_shows(guest, "Can't log in") && pty_shows(guest, "banned"))
    assert_refused(site, NULL, ARGS("forget", "pest"));

    assert_banned(site, "pest", key);
    assert_banned(site, "saint", key);
    assert_int_equal(json_array_size(shardctl_json(site->shardd, ARGS("players"))), 3);
}
