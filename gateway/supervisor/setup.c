#include "gateway/supervisor/setup.h"

#include <errno.h>
#include <grp.h>
#include <locale.h>
#include <pwd.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "gateway/hosting/hosting.h"
#include "gateway/ssh/host_keys.h"
#include "service/systemd.h"

enum {
    BACKLOG = 1024
};

static bool open_bind(struct gateway *gateway, struct error *error)
{
    /* The host's own SSH settings are not for this server. */
    bool reads_config = false;
    gateway->bind = ssh_bind_new();
    if (gateway->bind == NULL ||
        ssh_bind_options_set(gateway->bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_config) !=
            SSH_OK) {
        return FAIL(error, "libssh can't start a server");
    }
    return host_keys_load(gateway->bind, gateway->options->data, error);
}

static bool open_port(struct gateway *gateway, struct error *error)
{
    if (!systemd_take_socket(SOCK_STREAM, &gateway->listen_fd, error) || gateway->listen_fd >= 0) {
        return gateway->listen_fd >= 0;
    }

    struct address_list addresses;
    if (!address_resolve(&addresses, gateway->options->listen, DEFAULT_SSH_PORT, error)) {
        return false;
    }

    gateway->listen_fd = address_bind(&addresses.addresses[0], SOCK_STREAM, error);
    return gateway->listen_fd >= 0 && (listen(gateway->listen_fd, BACKLOG) == 0 ||
                                       FAIL(error, "can't listen: %s", strerror(errno)));
}

static bool open_metrics_port(struct gateway *gateway, struct error *error)
{
    const char *wanted = gateway->options->metrics_listen;
    struct address_list addresses;
    if (wanted == NULL) {
        return true;
    }

    if (address_resolve(&addresses, wanted, DEFAULT_GATEWAY_METRICS_PORT, error)) {
        gateway->metrics_fd = address_bind(&addresses.addresses[0], SOCK_STREAM, error);
    }
    if (gateway->metrics_fd < 0) {
        error_prefix(error, "--metrics-listen");
    }
    return gateway->metrics_fd >= 0;
}

static bool give_up_root(const char *name, struct error *error)
{
    const struct passwd *user = getpwnam(name);
    if (user == NULL || user->pw_uid == 0) {
        return FAIL(error, "'%s' is no unprivileged user of this host; name one with --user", name);
    }

    /* Changing user clears the signal that a supervisor may have asked for on its own death. */
    int death_signal = 0;
    prctl(PR_GET_PDEATHSIG, &death_signal);
    if (setgroups(0, NULL) != 0 || setresgid(user->pw_gid, user->pw_gid, user->pw_gid) != 0 ||
        setresuid(user->pw_uid, user->pw_uid, user->pw_uid) != 0) {
        return FAIL(error, "can't become %s: %s", name, strerror(errno));
    }
    prctl(PR_SET_PDEATHSIG, death_signal);
    return true;
}

bool setup_open(struct gateway *gateway, const struct gateway_options *options, struct error *error)
{
    *gateway = (struct gateway){.options = options, .listen_fd = -1, .metrics_fd = -1};
    if (!hosting_load_pass(&gateway->login, options->gateway_key, error) ||
        !address_resolve(&gateway->login.addresses, options->server, DEFAULT_SHARD_PORT, error) ||
        !library_open(&gateway->library, options->assets, error) || !open_port(gateway, error) ||
        !open_metrics_port(gateway, error) || !open_bind(gateway, error)) {
        return false;
    }

    /* For the widths of characters. */
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) {
        return FAIL(error, "this host lacks the locale C.UTF-8");
    }
    if (geteuid() == 0 && !give_up_root(options->user, error)) {
        return false;
    }

    file_raise_limit();
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return true;
}

void setup_close(struct gateway *gateway)
{
    if (gateway->bind != NULL) {
        ssh_bind_free(gateway->bind);
    }
    library_close(&gateway->library);
}
