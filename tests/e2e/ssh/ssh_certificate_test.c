/* Players who log in with an SSH certificate, which is renewed while its key stays the same. */
#include "tests/support/pty.h"
#include "tests/support/site.h"

static const char only_certificates[] =
    "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com,"
    "ecdsa-sha2-nistp256-cert-v01@openssh.com,rsa-sha2-512-cert-v01@openssh.com";

/* Replaces KEY-cert.pub. Each has a random nonce, so no two are alike. */
static void certify(const char *key, const char *authority)
{
    const char *const *command = ARGS("ssh-keygen", "-q", "-s", authority, "-I", "player", "-V",
                                      "+1d", test_text("%s.pub", key));
    assert_int_equal(process_run(command)->status, 0);
}

static void enter(const struct site *site, const char *name, const char *key)
{
    struct pty *pty = pty_start(
        80, 24, site_ssh(site, name, ARGS("-t", "-i", key, "-o", only_certificates), NULL));
    WAIT_UNTIL(pty_shows(pty, "Brawl"))
    assert_lacks(pty_screen(pty), "Guest");
    pty_type(pty, "\x03");
    process_wait(pty->process);
}

/* Only the holder of a name's key may export it. */
static bool holds(const struct site *site, const char *name, const char *const *flags)
{
    return process_run(site_ssh(site, name, flags, ARGS("export")))->status == 0;
}

TEST(a_renewed_certificate_and_its_bare_key_are_the_same_player)
{
    static const char *const types[] = {"ed25519", "ecdsa", "rsa"};

    struct site *site = site_start(NULL, NULL);
    const char *authority = site_new_key("authority", "ed25519");
    for (int i = 0; i < COUNT_OF(types); i++) {
        const char *name = types[i];
        const char *key = site_new_key(name, types[i]);
        certify(key, authority);
        enter(site, name, key);

        certify(key, authority);
        assert_true(holds(site, name, ARGS("-i", key, "-o", only_certificates)));
        assert_int_equal(remove(test_text("%s-cert.pub", key)), 0);
        assert_true(holds(site, name, ARGS("-i", key)));
    }

    const char *stranger = site_new_key("stranger", "ed25519");
    certify(stranger, authority);
    assert_false(holds(site, "ed25519", ARGS("-i", stranger, "-o", only_certificates)));
}

TEST(whoever_is_registered_by_a_whole_certificate_keeps_their_name_when_it_is_renewed)
{
    struct site *site = site_start(NULL, NULL);
    const char *authority = site_new_key("authority", "ed25519");
    const char *key = site_new_key("key", "ed25519");
    certify(key, authority);
    enter(site, "alice", key);

    /* That hash is what version 0.1.0 stored. */
    const char *hash =
        process_run(ARGS("sh", "-c", "cut -d' ' -f2 \"$0-cert.pub\" | base64 -d | sha256sum", key))
            ->out;
    shardd_sql(site->shardd, test_text("UPDATE player_keys SET key = x'%.64s'", hash));
    enter(site, "alice", key);
    WAIT_UNTIL(strcmp(shardd_sql(site->shardd, "SELECT count(*) FROM player_keys"), "2") == 0)

    certify(key, authority);
    assert_true(holds(site, "alice", ARGS("-i", key, "-o", only_certificates)));
}
