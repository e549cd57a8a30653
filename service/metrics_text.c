#include "service/metrics_text.h"

#include <inttypes.h>
#include <string.h>

void metrics_text_heading(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP hulldown_%s %s\n# TYPE hulldown_%s %s\n", name, help, name, type);
}

void metrics_text_print(FILE *out, const struct metric *metrics, int count)
{
    for (const struct metric *metric = metrics; metric < metrics + count; metric++) {
        if (metric->help != NULL) {
            metrics_text_heading(out, metric->name,
                                 strstr(metric->name, "_total") != NULL ? "counter" : "gauge",
                                 metric->help);
        }
        fprintf(out, "hulldown_%s%s %" PRId64 "\n", metric->name, metric->labels, metric->value);
    }
}
