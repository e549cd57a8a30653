#include "client/session/data_export.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"

enum {
    ASK_EVERY_MS = 25, /* which is within a shard's limit on requests */
    MAX_SIZE = 64 << 20,
};

void data_export_clear(struct data_export *export)
{
    json_decref(export->sections);
    *export = (struct data_export){0};
}

void data_export_begin(struct data_export *export)
{
    data_export_clear(export);
    export->state = DATA_EXPORT_DUE;
    export->sections = json_object();
}

bool data_export_take_part(struct data_export *export, const struct export_part *part,
                           int64_t now_ms)
{
    if (export->state != DATA_EXPORT_ASKED) {
        return true;
    }
    if (part->json_size == 0) {
        export->state = DATA_EXPORT_WHOLE;
        return true;
    }

    json_t *object = json_loadb((const char *)part->json, (size_t)part->json_size, 0, NULL);
    const char *name = json_object_iter_key(json_object_iter(object));
    if (name != NULL && json_object_get(export->sections, name) == NULL) {
        json_object_set_new(export->sections, name, json_array());
    }
    bool added = name != NULL && json_array_extend(json_object_get(export->sections, name),
                                                   json_object_get(object, name)) == 0;
    json_decref(object);

    export->size += (size_t)part->json_size;
    export->next = (struct ask_export){part->next_section, part->next_row};
    export->due_ms = now_ms + ASK_EVERY_MS;
    export->state = DATA_EXPORT_DUE;
    return added && export->size <= MAX_SIZE;
}

bool data_export_save(const struct data_export *export, struct path *path, struct error *error)
{
    char stamp[CLOCK_TEXT_SIZE];
    char name[2 * CLOCK_TEXT_SIZE];
    clock_format(clock_wall_s(), stamp);
    TEXT_FORMAT(name, "export-%s.json", stamp);

    struct path folder = path_user_folder(USER_DATA);
    *path = path_join(folder.text, name);
    char *text = json_dumps(export->sections, JSON_INDENT(1));
    bool saved = (text != NULL || FAIL(error, "out of memory")) &&
                 file_make_folder(folder.text, 0700, error) &&
                 file_replace(path->text, text, strlen(text), 0600, error);
    free(text);
    return saved;
}
