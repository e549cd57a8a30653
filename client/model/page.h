/* A whole screen that is a table, a form or a text. A screen that describes itself as a page needs
 * no drawing code: the terminal and the window each draw any page. */
#pragma once

#include "base/config/setting.h"
#include "client/input/action.h"
#include "room/catalog/catalog.h"

struct app;

enum {
    MAX_PAGE_COLUMNS = 5,
    PAGE_CELL_SIZE = 24
};

enum page_kind {
    PAGE_TABLE, /* each row has a label, a detail and cells */
    PAGE_FORM,  /* each has a label and a value */
    PAGE_TEXT,  /* each has a label and a paragraph */
};

enum field_kind {
    FIELD_LINK, /* opens another page, and has no value */
    FIELD_TEXT,
    FIELD_STEPPED, /* Left and Right change it */
    FIELD_KEY,
    FIELD_AWAITED_KEY,
};

struct page_row {
    char label[SETTING_TEXT_SIZE];
    char value[SETTING_TEXT_SIZE]; /* in a table, a detail that follows the label */
    char cells[MAX_PAGE_COLUMNS][PAGE_CELL_SIZE];
    const char *paragraph;
    enum field_kind field;
    bool is_own;
};

struct page {
    enum page_kind kind;
    const char *title;
    const char *aside;
    const char *caption;    /* of a text's box, or under a table; or NULL */
    const char *empty_text; /* shown in place of a table that has no rows; or NULL */
    const char *row_key;    /* what a click on a row presses; or NULL */

    const char *label_heading;
    const char *detail_heading;             /* or NULL */
    const char *headings[MAX_PAGE_COLUMNS]; /* of the cells */
    int column_count;
    bool is_ranked; /* its rows are numbered */
    bool has_progress;
    double progress; /* from 0 to 1 */

    /* Called only for the rows that are on the screen, each time with a zeroed row. */
    void (*describe_row)(const struct app *app, int index, struct page_row *row);
    int row_count;
};

struct page_row page_get_row(const struct page *page, const struct app *app, int index);

/* `rules` may be NULL. With them, a map goes by its name. */
struct page_row page_row_of_setting(const struct setting *setting, const void *values,
                                    const struct ruleset *rules);

/* Fills the cells from `first` on. */
void page_row_set_numbers(struct page_row *row, int first, const int64_t *numbers, int count);
