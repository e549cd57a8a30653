/* Prometheus's text format. Every name gets the prefix hulldown_. */
#pragma once

#include <stdint.h>
#include <stdio.h>

struct metric {
    const char *name;   /* a counter's ends in _total */
    const char *help;   /* NULL for one more label of the metric before */
    const char *labels; /* with their braces, or empty */
    int64_t value;
};

void metrics_text_heading(FILE *out, const char *name, const char *type, const char *help);
void metrics_text_print(FILE *out, const struct metric *metrics, int count);
