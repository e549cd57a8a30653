#include "room/catalog/section.h"

#include <string.h>
#include <strings.h>

#include "base/config/keyfile.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_SECTIONS = 96,
    MAX_ENTRIES = 64,
    MAX_LENGTH_UNITS = 200
};

static const struct entry *find_entry(const struct section *section, const char *key)
{
    for (int i = 0; i < section->entry_count; i++) {
        if (strcmp(section->entries[i].key, key) == 0) {
            return &section->entries[i];
        }
    }
    return NULL;
}

static struct section *section_named(struct document *document, const char *heading)
{
    struct section wanted = {.file = document->asset->name};
    size_t kind_length = strcspn(heading, " ");
    text_clean(wanted.kind, sizeof wanted.kind, heading, kind_length);
    TEXT_COPY(wanted.id, heading + kind_length + strspn(heading + kind_length, " "));

    for (int i = 0; i < document->section_count; i++) {
        struct section *section = &document->sections[i];
        if (strcmp(section->kind, wanted.kind) == 0 && strcmp(section->id, wanted.id) == 0) {
            return section;
        }
    }
    if (document->section_count == MAX_SECTIONS) {
        return NULL;
    }

    document->sections =
        memory_resize(document->sections, (size_t)(document->section_count + 1) * sizeof wanted);
    document->sections[document->section_count] = wanted;
    return &document->sections[document->section_count++];
}

static bool is_among(const char *word, const char *const *words)
{
    for (; words != NULL && *words != NULL; words++) {
        if (strcmp(*words, word) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_entry(void *context, const struct keyfile_entry *found, struct error *error)
{
    static const char *const prose_keys[] = {"name", "motto", "text", NULL};

    struct document *document = context;
    if (document->mode == READ_STRICTLY && is_among(found->key, prose_keys)) {
        keyfile_warn_if_cut(found);
    }

    struct section *section = section_named(document, found->section);
    if (section == NULL || section->entry_count == MAX_ENTRIES) {
        return FAIL(error, "a file has at most %d sections of %d keys", MAX_SECTIONS, MAX_ENTRIES);
    }

    struct entry entry = {.line = found->line};
    const struct entry *earlier = find_entry(section, found->key);
    if (earlier != NULL) {
        return FAIL(error, "%s is already set on line %d", found->key, earlier->line);
    }
    if (strlen(found->value) >= sizeof entry.value) {
        return FAIL(error, "a value has at most %zu bytes", sizeof entry.value - 1);
    }

    TEXT_COPY(entry.key, found->key);
    TEXT_COPY(entry.value, found->value);
    section->entries =
        memory_resize(section->entries, (size_t)(section->entry_count + 1) * sizeof entry);
    section->entries[section->entry_count++] = entry;
    return true;
}

bool document_parse(struct document *document, const struct asset *asset, enum reading_mode mode,
                    struct error *error)
{
    static const char *const picture_headings[ASSET_KIND_COUNT] = {
        [ASSET_MAP] = "[tiles]", [ASSET_CAMPAIGN] = "[picture]"};
    const char *heading = picture_headings[asset->kind];
    *document = (struct document){.asset = asset, .mode = mode};
    const char *end = asset->text;
    for (int line = 1; *end != '\0' && document->picture == NULL; line++) {
        const char *next = end + strcspn(end, "\n");
        if (*next == '\n') {
            next++;
        }
        if (heading != NULL &&
            strncasecmp(end + strspn(end, " \t"), heading, strlen(heading)) == 0) {
            document->picture = next;
            document->picture_line = line + 1;
        } else {
            end = next;
        }
    }

    size_t length = (size_t)(end - asset->text);
    char *head = memcpy(memory_new(length + 1, 1), asset->text, length);
    bool parsed = keyfile_parse(asset->name, head, add_entry, document, error);
    free(head);
    return parsed;
}

void document_free(struct document *document)
{
    for (int i = 0; i < document->section_count; i++) {
        free(document->sections[i].entries);
    }
    free(document->sections);
}

bool document_allow_only(const struct document *document, const char *const *kinds,
                         struct error *error)
{
    char expected[SETTING_TEXT_SIZE] = "";
    for (int i = 0; kinds[i] != NULL; i++) {
        TEXT_APPEND(expected, "%s[%s]", i > 0 ? " or " : "", kinds[i]);
    }

    for (int i = 0; i < document->section_count; i++) {
        const struct section *section = &document->sections[i];
        if (!is_among(section->kind, kinds)) {
            return SECTION_FAIL(section, section->entries[0].line, error,
                                "expected this key under %s, not [%s]", expected, section->kind);
        }
    }
    return true;
}

bool document_refuse_bare_headings(const struct document *document, struct error *error)
{
    const char *at = document->asset->text;
    const char *heading = NULL;
    int heading_line = 0;
    for (int line = 1; *at != '\0' && at != document->picture; line++) {
        at += strspn(at, " \t");
        if (*at == '[' && heading != NULL) {
            return FAIL(error, "%s:%d: expected keys under %.*s", document->asset->name,
                        heading_line, (int)strcspn(heading, "\n"), heading);
        }
        if (strchr("#;\n", *at) == NULL) {
            heading = *at == '[' ? at : NULL;
            heading_line = line;
        }

        at += strcspn(at, "\n");
        if (*at == '\n') {
            at++;
        }
    }
    return true;
}

const struct section *document_require(const struct document *document, const char *kind,
                                       struct error *error)
{
    for (int i = 0; i < document->section_count; i++) {
        if (strcmp(document->sections[i].kind, kind) == 0) {
            return &document->sections[i];
        }
    }
    error_set(error, "%s:1: expected a [%s] section", document->asset->name, kind);
    return NULL;
}

const struct section *document_sole_section(const struct document *document, const char *kind,
                                            int count, int most, struct error *error)
{
    const char *const kinds[] = {kind, NULL};
    if (count == most) {
        error_set(error, "%s:1: there can be at most %d %s files", document->asset->name, most,
                  kind);
        return NULL;
    }
    return document_allow_only(document, kinds, error) ? document_require(document, kind, error)
                                                       : NULL;
}

bool section_has(const struct section *section, const char *key)
{
    return find_entry(section, key) != NULL;
}

bool section_gives_nonzero(const struct section *section, const char *key)
{
    const struct entry *entry = find_entry(section, key);
    return entry != NULL && strpbrk(entry->value, "123456789") != NULL;
}

int section_line(const struct section *section, const char *key)
{
    const struct entry *entry = find_entry(section, key);
    return entry != NULL ? entry->line : section->entries[0].line;
}

static bool read_entry(const struct entry *entry, const struct setting_table *table, void *values,
                       const char *const *own_keys, struct error *error)
{
    if (is_among(entry->key, own_keys)) {
        return true;
    }

    const struct setting *setting = setting_find(table, entry->key, error);
    if (setting != NULL) {
        return setting_parse(setting, values, entry->value, error);
    }

    for (; own_keys != NULL && *own_keys != NULL; own_keys++) {
        if (text_distance(*own_keys, entry->key) <= 2) {
            error_set(error, "unknown key '%s'; did you mean '%s'?", entry->key, *own_keys);
        }
    }
    return false;
}

bool section_read(const struct section *section, const struct setting_table *table, void *values,
                  const char *const *own_keys, struct error *error)
{
    setting_apply_defaults(table, values);
    for (int i = 0; i < section->entry_count; i++) {
        if (!read_entry(&section->entries[i], table, values, own_keys, error)) {
            error_prefix(error, "%s:%d", section->file, section->entries[i].line);
            return false;
        }
    }

    for (int i = 0; i < table->count; i++) {
        const struct setting *row = &table->rows[i];
        if (row->fallback == NULL && find_entry(section, row->key) == NULL) {
            return SECTION_FAIL(section, section->entries[0].line, error, "[%s] needs the key '%s'",
                                section->kind, row->key);
        }
    }
    return true;
}

bool section_list(const struct section *section, const char *key, int least, int most,
                  struct list *list, struct error *error)
{
    const struct entry *entry = find_entry(section, key);
    char text[SETTING_TEXT_SIZE];
    TEXT_COPY(text, entry != NULL ? entry->value : "");
    list->line = section_line(section, key);
    list->count = 0;

    int given = 0;
    for (char *rest = text; rest != NULL;) {
        const char *item = text_trim(strsep(&rest, ","));
        if (*item != '\0' && given++ < most) {
            text_copy(list->items[list->count++], LIST_ITEM_SIZE, item);
        }
    }

    if (given < least || given > most) {
        return SECTION_FAIL(section, list->line, error,
                            "%s needs %d to %d items with commas between them, and has %d", key,
                            least, most, given);
    }
    return true;
}

bool section_lengths(const struct section *section, const struct list *list, int item,
                     const char *shape, int32_t *lengths, int count, struct error *error)
{
    static const struct setting length = {"length",         0,    sizeof(int32_t),
                                          SETTING_NUMBER,   NULL, -MAX_LENGTH_UNITS,
                                          MAX_LENGTH_UNITS, UNIT};

    char text[LIST_ITEM_SIZE];
    TEXT_COPY(text, list->items[item]);
    char *rest;
    const char *word = strtok_r(text, " ", &rest);
    int read = 0;
    for (; word != NULL && read < count && setting_parse(&length, &lengths[read], word, error);
         read++) {
        word = strtok_r(NULL, " ", &rest);
    }

    if (read < count || word != NULL) {
        return SECTION_FAIL(section, list->line, error,
                            "expected '%s' as numbers from %d to %d, not '%s'", shape, length.low,
                            length.high, list->items[item]);
    }
    return true;
}
