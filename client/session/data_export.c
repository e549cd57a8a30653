#include "client/session/data_export.h"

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
