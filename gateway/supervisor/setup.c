/* Everything that the gateway does before it reads from any client. */
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "gateway/worker/gateway.h"
#include "gateway/ssh/host_keys.h"
#include "service/systemd.h"

enum {
    BACKLOG = 512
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

static bool load_pass(struct gateway *gateway, struct error *error)
{
    if (!file_exists(gateway->options->gateway_key)) {
        return FAIL(error,
                    "there is no %s; start the shard first, and name the gateway.key in its data "
                    "folder with --gateway-key",
                    gateway->options->gateway_key);
    }
    return key_load_pass(&gateway->pass, gateway->options->gateway_key, error);
}

static bool open_ahead(int *fd, const char *path, struct error *error)
{
    *fd = open(path, O_PATH | O_CLOEXEC);
    return *fd >= 0 || FAIL(error, "can't open %s: %s", path, strerror(errno));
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

bool gateway_open(struct gateway *gateway, const struct gateway_options *options,
                  struct error *error)
{
    struct path program = path_beside_program("hulldown");
    *gateway = (struct gateway){.options = options};
    if (!load_pass(gateway, error) ||
        !address_resolve(&gateway->shard, options->server, DEFAULT_SHARD_PORT, error) ||
        !open_ahead(&gateway->program_fd, program.text, error) ||
        !open_ahead(&gateway->assets_fd, options->assets, error) || !open_port(gateway, error) ||
        !open_bind(gateway, error) || (geteuid() == 0 && !give_up_root(options->user, error))) {
        return false;
    }

    if (faccessat(gateway->program_fd, "", X_OK, AT_EMPTY_PATH) != 0 && errno == EACCES) {
        return FAIL(error, "the gateway's user can't run %s", program.text);
    }
    if (faccessat(gateway->assets_fd, "game.ini", R_OK, 0) != 0) {
        return FAIL(error, "the gateway's user can't read the assets in %s", options->assets);
    }

    /* The listener holds a descriptor for each connection. */
    file_raise_limit();
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return true;
}

void gateway_close(struct gateway *gateway)
{
    if (gateway->bind != NULL) {
        ssh_bind_free(gateway->bind);
    }
}
