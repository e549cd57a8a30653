#include "shardd/ctl/chart.h"

#include <string.h>

#include "shardd/ctl/activity_chart.h"
#include "shardd/ctl/balance_chart.h"
#include "shardd/ctl/rating_chart.h"

static const struct chart {
    const char *command;
    void (*draw)(const struct canvas *canvas, const json_t *rows);
} charts[] = {
    {"activity", activity_chart_draw},
    {"balance", balance_chart_draw},
    {"ratings", rating_chart_draw},
};

bool chart_draw(FILE *out, const char *command, const json_t *answer)
{
    struct canvas canvas;
    for (const struct chart *chart = charts; chart < charts + COUNT_OF(charts); chart++) {
        if (strcmp(command, chart->command) == 0 && json_array_size(answer) > 0 &&
            canvas_open(&canvas, out)) {
            chart->draw(&canvas, answer);
            return true;
        }
    }
    return false;
}
