/* Short ways to read JSON that may lack what is asked for. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* "" if it is missing. */
static inline const char *json_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

/* 0 if it is missing. */
static inline int64_t json_get_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline bool json_get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}
