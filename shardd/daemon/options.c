#include "shardd/daemon/options.h"

#include "base/log.h"
#include "base/path.h"

struct catalog *options_load(const struct daemon_options *options, struct settings *settings,
                             struct error *error)
{
    if (!settings_load(settings, &options->settings, error)) {
        return NULL;
    }

    struct path installed = path_default_assets();
    const char *folder = settings->assets[0] != '\0' ? settings->assets : installed.text;
    folder = options->assets != NULL ? options->assets : folder;

    struct catalog *catalog = catalog_load(folder, settings->mods, error);
    if (catalog != NULL && !catalog->rules.expansion.is_present) {
        log_warning("%s has no " EXPANSION_FOLDER "game.ini, so only Hunt and classic rooms are on "
                    "offer; to have the rest too, name that folder in `mods` instead",
                    folder);
    }
    return catalog;
}
