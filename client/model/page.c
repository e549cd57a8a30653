#include "client/model/page.h"

#include "base/text.h"
#include <string.h>

struct page_row page_get_row(const struct page *page, const struct app *app, int index)
{
    struct page_row row = {0};
    page->describe_row(app, index, &row);
    return row;
}

struct page_row page_row_of_setting(const struct setting *setting, const void *values,
                                    const struct ruleset *rules)
{
    struct page_row row = {.field = setting->type == SETTING_TEXT ? FIELD_TEXT : FIELD_STEPPED};
    TEXT_COPY(row.label, setting->help);

    if (setting->type == SETTING_SWITCH) {
        TEXT_COPY(row.value, setting_number(setting, values) != 0 ? "yes" : "no");
    } else if (strcmp(setting->key, "map") == 0 && rules != NULL &&
               setting_number(setting, values) < rules->map_count) {
        TEXT_COPY(row.value, rules->maps[setting_number(setting, values)].name);
    } else {
        setting_format(setting, values, row.value);
    }
    return row;
}

void page_row_set_numbers(struct page_row *row, int first, const int64_t *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        TEXT_FORMAT(row->cells[first + i], "%lld", (long long)numbers[i]);
    }
}
