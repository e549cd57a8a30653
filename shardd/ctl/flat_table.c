#include "shardd/ctl/flat_table.h"

#include "base/text.h"

enum {
    COLUMN_NAME_SIZE = 64
};

/* Its key, or NULL unless there is exactly one. */
static const char *only_list(json_t *object)
{
    const char *found = NULL;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (!json_is_array(value)) {
            continue;
        }
        if (found != NULL) {
            return NULL;
        }
        found = key;
    }
    return found;
}

static json_t *join_row(json_t *members, const char *list, json_t *row)
{
    json_t *joined = json_copy(members);
    const char *key;
    json_t *value;
    json_object_foreach (row, key, value) {
        char column[COLUMN_NAME_SIZE];
        TEXT_FORMAT(column, "%s.%s", list, key);
        json_object_set(joined, column, value);
    }
    return joined;
}

json_t *flat_table_from(json_t *value)
{
    const char *list = only_list(value);
    if (list == NULL || json_object_size(value) == 1) {
        return json_incref(value);
    }
    json_t *rows = json_object_get(value, list);
    if (json_is_string(json_array_get(rows, 0))) {
        return json_incref(value);
    }

    json_t *members = json_copy(value);
    json_object_del(members, list);
    json_t *table = json_array();
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        json_array_append_new(table, join_row(members, list, row));
    }
    if (json_array_size(table) == 0) {
        json_array_append(table, members);
    }
    json_decref(members);
    return table;
}
