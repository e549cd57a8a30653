#include "web/http/static_files.h"

#include <dirent.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/file.h"
#include "base/macros.h"
#include "base/path.h"
#include "base/text.h"

enum {
    LARGEST_FILE = 4 << 20,
    TAG_HASH_SIZE = crypto_generichash_BYTES_MIN,
};

struct static_file {
    char name[NAME_MAX + 1];
    const char *type;
    char tag[2 * (size_t)TAG_HASH_SIZE + sizeof "\"\""];
    char *bytes;
    size_t size;
};

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".txt", "text/plain; charset=utf-8"},
        {".woff2", "font/woff2"},
    };

    const char *ending = strrchr(name, '.');
    for (int i = 0; i < COUNT_OF(types) && ending != NULL; i++) {
        if (strcmp(ending, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return NULL;
}

static bool add_file(struct static_files *files, const char *folder, const char *name,
                     struct error *error)
{
    struct path path = path_join(folder, name);
    struct static_file file = {.type = type_of(name)};
    file.bytes = file_read(path.text, LARGEST_FILE, &file.size, error);
    if (file.bytes == NULL) {
        return false;
    }

    uint8_t hash[TAG_HASH_SIZE];
    char hex[2 * TAG_HASH_SIZE + 1];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)file.bytes, file.size, NULL, 0);
    TEXT_FORMAT(file.tag, "\"%s\"", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
    TEXT_COPY(file.name, name);
    *ARRAY_APPEND(files) = file;
    return true;
}

bool static_files_load(struct static_files *files, const char *folder, struct error *error)
{
    DIR *directory = opendir(folder);
    if (directory == NULL) {
        return true;
    }

    bool is_loaded = true;
    for (const struct dirent *entry; is_loaded && (entry = readdir(directory)) != NULL;) {
        is_loaded = type_of(entry->d_name) == NULL || add_file(files, folder, entry->d_name, error);
    }
    closedir(directory);
    return is_loaded;
}

void static_files_free(struct static_files *files)
{
    for (int i = 0; i < files->count; i++) {
        free(files->all[i].bytes);
    }
    free(files->all);
}

static const struct static_file *find(const struct static_files *files, const char *name)
{
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->all[i].name, name) == 0) {
            return &files->all[i];
        }
    }
    return NULL;
}

bool static_files_have(const struct static_files *files, const char *name)
{
    return find(files, name) != NULL;
}

bool static_files_serve(const struct static_files *files, const char *name,
                        struct http_reply *reply)
{
    const struct static_file *file = find(files, name);
    if (file != NULL) {
        reply->type = file->type;
        reply->tag = file->tag;
        reply->large_body =
            MHD_create_response_from_buffer(file->size, file->bytes, MHD_RESPMEM_PERSISTENT);
    }
    return file != NULL;
}
