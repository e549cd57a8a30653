#include "base/error.h"

#include "base/text.h"

void error_set(struct error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    text_vformat(error->text, sizeof error->text, format, values);
    va_end(values);
}

void error_prefix(struct error *error, const char *format, ...)
{
    struct error joined;
    va_list values;
    va_start(values, format);
    text_vformat(joined.text, sizeof joined.text, format, values);
    va_end(values);

    text_append(joined.text, sizeof joined.text, ": %s", error->text);
    *error = joined;
}
