/* An asset file as sections of entries, and the ways to read those into the rules. Internal to the
 * catalog. */
#pragma once

#include "base/config/setting.h"
#include "room/catalog/asset.h"

enum {
    MAX_LIST_ITEMS = 32,
    LIST_ITEM_SIZE = 64
};

struct entry {
    char key[ASSET_ID_SIZE];
    char value[SETTING_TEXT_SIZE];
    int line;
};

/* "[mount fore]" has the kind "mount" and the id "fore". */
struct section {
    const char *file;
    char kind[ASSET_ID_SIZE];
    char id[ASSET_ID_SIZE];
    struct entry *entries; /* at least one */
    int entry_count;
};

/* Replays, running matches and downloads hold files that some shard has already accepted. They must
 * compile to the same rules in every version, even where a file is likely a mistake. */
enum reading_mode {
    READ_AS_ACCEPTED,
    READ_STRICTLY, /* from an admin's folder, where a likely mistake can still be mended */
};

struct document {
    const struct asset *asset;
    enum reading_mode mode;
    struct section *sections;
    int section_count;
    const char *picture; /* whatever follows the line "[tiles]" or "[picture]", or NULL */
    int picture_line;
};

/* A value that is a list with commas between its items. */
struct list {
    char items[MAX_LIST_ITEMS][LIST_ITEM_SIZE];
    int count;
    int line;
};

/* The document needs freeing even when this fails. */
bool document_parse(struct document *document, const struct asset *asset, enum reading_mode mode,
                    struct error *error);
void document_free(struct document *document);

/* Refuses any section whose kind isn't among `kinds`, which ends with NULL. */
bool document_allow_only(const struct document *document, const char *const *kinds,
                         struct error *error);

/* Refuses a heading with no keys under it, which is otherwise as if it weren't there. */
bool document_refuse_bare_headings(const struct document *document, struct error *error);

/* The first section of a kind, or NULL with an error. */
const struct section *document_require(const struct document *document, const char *kind,
                                       struct error *error);

/* For a file with one section, of which there can be `most` files, and `count` have been read. */
const struct section *document_sole_section(const struct document *document, const char *kind,
                                            int count, int most, struct error *error);

/* Reads a section by a table. The keys in `own_keys`, which ends with NULL, are left to the caller.
 */
bool section_read(const struct section *section, const struct setting_table *table, void *values,
                  const char *const *own_keys, struct error *error);

/* A missing key is an empty list. */
bool section_list(const struct section *section, const char *key, int least, int most,
                  struct list *list, struct error *error);

/* Reads a list's item as lengths with blanks between them. `shape` says what they are, for errors.
 */
bool section_lengths(const struct section *section, const struct list *list, int item,
                     const char *shape, int32_t *lengths, int count, struct error *error);

bool section_has(const struct section *section, const char *key);

/* Whether the key is given as a number other than zero, however that was rounded. */
bool section_gives_nonzero(const struct section *section, const char *key);

/* The line of a key, or the section's first if it has no such key. */
int section_line(const struct section *section, const char *key);

/* Sets an error with a file and line, and is false. */
#define SECTION_FAIL(section, line, error, ...) \
    (error_set(error, __VA_ARGS__), error_prefix(error, "%s:%d", (section)->file, line), false)
