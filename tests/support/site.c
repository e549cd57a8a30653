#include "tests/support/site.h"

#include "base/file.h"

#define RSA_KEY "data/hulldown/sshd/ssh_host_rsa_key"

/* An RSA key takes seconds to make, so the first gateway's serves all that follow. */
static char rsa_key[4096];

void site_start_gateway(struct site *site, const char *const *flags)
{
    if (rsa_key[0] != '\0' && !file_exists(test_path(RSA_KEY))) {
        test_write(RSA_KEY, rsa_key);
    }

    site->gateway = process_start(args_join(ARGS("hulldown-sshd", "--listen", "127.0.0.1:0",
                                                 "--server", site->shardd->address, "--gateway-key",
                                                 test_text("%s/gateway.key", site->shardd->data)),
                                            flags));
    const char *port = process_await_error_text(site->gateway, "listening on TCP 127.0.0.1:");
    site->port = test_text("%.*s", (int)strcspn(port, ","), port);
    if (rsa_key[0] == '\0' && file_exists(test_path(RSA_KEY))) {
        snprintf(rsa_key, sizeof rsa_key, "%s", test_read(test_path(RSA_KEY)));
    }
}

struct site *site_start(const char *const *shard_flags, const char *const *gateway_flags)
{
    struct site *site = test_alloc(sizeof *site);
    site->shardd = shardd_start(
        args_join(ARGS("--set", "quick_wait=0", "--set", "freeze_time=0"), shard_flags));
    site_start_gateway(site, gateway_flags);
    return site;
}

const char *const *site_ssh(const struct site *site, const char *name, const char *const *flags,
                            const char *const *command)
{
    const char *const *base =
        args_join(ARGS("ssh", "-F", "/dev/null", "-p", site->port, "-l", name, "-o",
                       "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null", "-o",
                       "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "IdentityFile=none"),
                  flags);
    return args_join(args_join(base, ARGS("127.0.0.1")), command);
}

const char *site_new_key(const char *name, const char *type)
{
    const char *path = test_path(name);
    assert_int_equal(
        process_run(ARGS("ssh-keygen", "-q", "-t", type, "-N", "", "-f", path))->status, 0);
    return path;
}
