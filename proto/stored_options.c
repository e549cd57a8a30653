#include "proto/stored_options.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

void stored_options_from_text(struct stored_options *options, const char *text)
{
    options->lines_count = 0;
    while (*text != '\0' && options->lines_count < MAX_OPTION_LINES) {
        size_t length = strcspn(text, "\n");
        text_clean(options->lines[options->lines_count++].text, NAME_SIZE, text, length);
        text += length;
        if (*text == '\n') {
            text++;
        }
    }
}

void stored_options_to_text(const struct stored_options *options, char text[STORED_OPTIONS_SIZE])
{
    size_t used = 0;
    text[0] = '\0';
    for (int i = 0; i < options->lines_count &&
                    used + strlen(options->lines[i].text) + 1 < STORED_OPTIONS_SIZE;
         i++) {
        used += (size_t)snprintf(text + used, STORED_OPTIONS_SIZE - used, "%s\n",
                                 options->lines[i].text);
    }
}
