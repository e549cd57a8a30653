#include "web/pages/template.h"

#include <ClearSilver.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "web/pages/filters.h"

#define LAYOUT "layout.html"

enum {
    NUMBER_SIZE = 32
};

struct page_template {
    char name[NAME_MAX + 1];
    HDF *settings;
    CSPARSE *parse;
};

/* Takes the failure over. */
static bool succeeded(NEOERR *failure, struct error *error)
{
    if (failure == STATUS_OK) {
        return true;
    }

    STRING words;
    string_init(&words);
    nerr_error_string(failure, &words);
    error_set(error, "%s", words.buf != NULL ? words.buf : "ClearSilver failed");
    string_clear(&words);
    nerr_ignore(&failure);
    return false;
}

static NEOERR *apply_filter(CSPARSE *parse, CS_FUNCTION *function, CSARG *arguments, CSARG *result)
{
    char *text = NULL;
    NEOERR *failure = cs_arg_parse(parse, arguments, "s", &text);
    char filtered[FILTER_TEXT_SIZE] = "";
    if (text != NULL) {
        filter_find(function->name)->apply(text, filtered);
    }
    free(text);

    *result = (CSARG){.op_type = CS_TYPE_STRING, .s = strdup(filtered), .alloc = true};
    return failure;
}

static bool parse_page(struct page_template *page, const char *folder, struct error *error)
{
    if (!succeeded(hdf_init(&page->settings), error) ||
        !succeeded(hdf_set_value(page->settings, "Config.VarEscapeMode", "html"), error) ||
        !succeeded(hdf_set_value(page->settings, "hdf.loadpaths.0", folder), error) ||
        !succeeded(hdf_set_value(page->settings, "Page", page->name), error) ||
        !succeeded(cs_init(&page->parse, page->settings), error)) {
        return false;
    }

    for (const struct filter *filter = filters; filter->name != NULL; filter++) {
        if (!succeeded(cs_register_function(page->parse, filter->name, 1, apply_filter), error)) {
            return false;
        }
    }
    return succeeded(cs_parse_file(page->parse, LAYOUT), error);
}

static bool is_page(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending != NULL && strcmp(ending, ".html") == 0 && strcmp(name, LAYOUT) != 0;
}

bool templates_load(struct templates *templates, const char *folder, struct error *error)
{
    DIR *directory = opendir(folder);
    if (directory == NULL) {
        return FAIL(error, "there is no %s; name the site's files with --files", folder);
    }

    bool is_loaded = true;
    for (const struct dirent *entry; is_loaded && (entry = readdir(directory)) != NULL;) {
        if (is_page(entry->d_name)) {
            struct page_template *page = ARRAY_APPEND(templates);
            TEXT_COPY(page->name, entry->d_name);
            is_loaded = parse_page(page, folder, error);
        }
    }
    closedir(directory);
    return is_loaded;
}

void templates_free(struct templates *templates)
{
    for (int i = 0; i < templates->count; i++) {
        cs_destroy(&templates->all[i].parse);
        hdf_destroy(&templates->all[i].settings);
    }
    free(templates->all);
}

/* NULL for what is left out. */
static const char *text_of(const json_t *value, char number[NUMBER_SIZE])
{
    switch (json_typeof(value)) {
    case JSON_STRING:
        return json_string_length(value) > 0 ? json_string_value(value) : NULL;
    case JSON_INTEGER:
        snprintf(number, NUMBER_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        return number;
    case JSON_REAL:
        snprintf(number, NUMBER_SIZE, "%.10g", json_real_value(value));
        return number;
    case JSON_TRUE:
        return "1";
    default:
        return NULL;
    }
}

static NEOERR *add_members(HDF *node, json_t *container);

static NEOERR *add_value(HDF *parent, const char *key, json_t *value)
{
    if (json_object_size(value) > 0 || json_array_size(value) > 0) {
        HDF *node;
        NEOERR *failure = hdf_get_node(parent, key, &node);
        return failure != STATUS_OK ? failure : add_members(node, value);
    }

    char number[NUMBER_SIZE];
    const char *text = text_of(value, number);
    return text != NULL ? hdf_set_value(parent, key, text) : STATUS_OK;
}

/* A key becomes a path in HDF, so a model has users' text only in its values. */
static NEOERR *add_members(HDF *node, json_t *container)
{
    NEOERR *failure = STATUS_OK;
    const char *key;
    json_t *member;
    json_object_foreach (container, key, member) {
        failure = failure != STATUS_OK ? failure : add_value(node, key, member);
    }

    for (size_t i = 0; i < json_array_size(container) && failure == STATUS_OK; i++) {
        char index[NUMBER_SIZE];
        snprintf(index, sizeof index, "%zu", i);
        failure = add_value(node, index, json_array_get(container, i));
    }
    return failure;
}

static NEOERR *append_output(void *output, char *text)
{
    buffer_append(output, text, strlen(text));
    return STATUS_OK;
}

static bool render(const struct page_template *page, json_t *model, struct buffer *output,
                   struct error *error)
{
    HDF *data;
    if (!succeeded(hdf_init(&data), error)) {
        return false;
    }

    page->parse->hdf = data;
    bool is_rendered = succeeded(add_members(data, model), error) &&
                       succeeded(cs_render(page->parse, output, append_output), error);
    page->parse->hdf = page->settings;
    hdf_destroy(&data);
    return is_rendered;
}

bool templates_render(const struct templates *templates, const char *name, json_t *model,
                      struct buffer *output, struct error *error)
{
    for (int i = 0; i < templates->count; i++) {
        if (strcmp(templates->all[i].name, name) == 0) {
            return render(&templates->all[i], model, output, error);
        }
    }
    return FAIL(error, "there is no template %s", name);
}
