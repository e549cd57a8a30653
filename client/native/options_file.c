#include "client/native/options_file.h"

#include "base/config/keyfile.h"
#include "base/file.h"
#include "base/path.h"
#include <stdlib.h>
#include <string.h>

static struct path options_path(void)
{
    struct path folder = path_user_folder(USER_CONFIG);
    return path_join(folder.text, "client.ini");
}

bool options_load(struct options *options, struct error *error)
{
    struct path path = options_path();
    if (!file_exists(path.text)) {
        return true;
    }

    char *text = keyfile_load(path.text, error);
    bool loaded = text != NULL && options_parse(options, path.text, text, error);
    free(text);
    return loaded;
}

bool options_save(const struct options *options, struct error *error)
{
    char text[OPTIONS_TEXT_SIZE];
    struct path folder = path_user_folder(USER_CONFIG);
    struct path path = options_path();
    options_format(options, text);
    return file_make_folder(folder.text, 0700, error) &&
           file_replace(path.text, text, strlen(text), 0644, error);
}

const char *options_player_name(const struct options *options)
{
    struct name name;
    const char *user = getenv("USER");
    if (options->name[0] != '\0') {
        return options->name;
    }
    return user != NULL && name_parse(&name, user) ? user : "Captain";
}
