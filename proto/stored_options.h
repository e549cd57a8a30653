/* Turns the lines of stored options into text and back. Lines that don't fit are left out. */
#pragma once

#include "proto/message.h"

enum {
    STORED_OPTIONS_SIZE = 2048
};

void stored_options_from_text(struct stored_options *options, const char *text);
void stored_options_to_text(const struct stored_options *options, char text[STORED_OPTIONS_SIZE]);
