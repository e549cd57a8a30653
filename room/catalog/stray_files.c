#include "room/catalog/stray_files.h"

#include <fnmatch.h>
#include <fts.h>
#include <string.h>

#include "base/log.h"
#include "base/path.h"
#include "base/text.h"
#include "room/catalog/asset.h"

enum {
    MAX_WARNINGS = 20,
    MAX_FOLDER_DEPTH = 3
};

static bool is_no_asset(const char *name)
{
    static const char *const patterns[] = {".*", "readme*", "licen[cs]e*", "*.md",
                                           "*~", "*.bak",   "*.orig"};

    for (int i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_names(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

/* Returns the path of the walk's next stray file inside the folder, or NULL. */
static const char *next_stray(FTS *walk, const char *folder)
{
    for (FTSENT *file = fts_read(walk); file != NULL; file = fts_read(walk)) {
        if (file->fts_level == FTS_ROOTLEVEL) {
            continue;
        }

        const char *inside = file->fts_path + strlen(folder);
        inside += strspn(inside, "/");
        if (is_no_asset(file->fts_name) || file->fts_level > MAX_FOLDER_DEPTH + 1) {
            fts_set(walk, file, FTS_SKIP);
        } else if (file->fts_info == FTS_F && !asset_path_is_read(inside)) {
            return inside;
        }
    }
    return NULL;
}

void stray_files_warn(const char *folder)
{
    struct path root;
    TEXT_COPY(root.text, folder);
    FTS *walk = fts_open((char *[]){root.text, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (walk == NULL) {
        return;
    }

    const char *stray = next_stray(walk, root.text);
    for (int count = 0; stray != NULL && count < MAX_WARNINGS; count++) {
        log_warning("in %s: %s is not read; expected weapons/ID.ini, vehicles/ID.ini, "
                    "factions/ID.ini or maps/ID.txt, all but factions also under expansion/, "
                    "or expansion/campaign.txt",
                    folder, stray);
        stray = next_stray(walk, root.text);
    }
    if (stray != NULL) {
        log_warning("in %s: more files than these %d are not read", folder, MAX_WARNINGS);
    }
    fts_close(walk);
}
