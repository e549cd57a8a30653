#include "base/path.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void append(struct path *path, const char *text)
{
    strncat(path->text, text, sizeof path->text - 1 - strlen(path->text));
}

struct path path_of(const char *text)
{
    struct path path;
    path.text[0] = '\0';
    append(&path, text);
    return path;
}

struct path path_join(const char *folder, const char *name)
{
    struct path path = path_of(folder);
    append(&path, "/");
    append(&path, name);
    return path;
}

struct path path_beside_program(const char *relative)
{
    char program[PATH_MAX] = "";
    char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    if (slash == NULL) {
        return path_of(relative);
    }

    *slash = '\0';
    return path_join(program, relative);
}

struct path path_default_assets(void)
{
    return path_beside_program("../share/hulldown/assets");
}

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home != NULL && home[0] != '\0') {
        return home;
    }

    const struct passwd *user = getpwuid(getuid());
    return user != NULL ? user->pw_dir : ".";
}

struct path path_user_folder(enum user_folder folder)
{
    static const struct {
        const char *variable;
        const char *under_home;
    } folders[] = {
        [USER_CONFIG] = {"XDG_CONFIG_HOME", ".config/hulldown"},
        [USER_DATA] = {"XDG_DATA_HOME", ".local/share/hulldown"},
        [USER_CACHE] = {"XDG_CACHE_HOME", ".cache/hulldown"},
    };

    /* The XDG specification says to ignore relative values. */
    const char *base = getenv(folders[folder].variable);
    if (base != NULL && base[0] == '/') {
        return path_join(base, "hulldown");
    }
    return path_join(home_folder(), folders[folder].under_home);
}

struct path path_default_shard_data(void)
{
    struct path data = path_user_folder(USER_DATA);
    return path_join(data.text, "shard");
}

struct path path_likely_shard_data(void)
{
    static const char packaged[] = "/var/lib/hulldown/shard";
    struct path own = path_default_shard_data();
    return access(own.text, F_OK) != 0 && (access(packaged, F_OK) == 0 || errno == EACCES)
               ? path_of(packaged)
               : own;
}
