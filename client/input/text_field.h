/* One line of text being typed, edited by whole characters. */
#pragma once

#include "client/input/key.h"
#include "proto/message.h"

struct text_field {
    char text[CHAT_SIZE];
    size_t cursor;
    size_t limit; /* in bytes; typing beyond it does nothing */
};

void text_field_start(struct text_field *field, const char *text, size_t limit);

/* Ignores keys that neither type nor edit. */
void text_field_take_key(struct text_field *field, const struct key *key);
