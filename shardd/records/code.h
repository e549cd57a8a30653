/* The short codes that people copy by eye: to add a key to a name, or to register one. */
#pragma once

#include "proto/message.h"

enum {
    CODE_HASH_SIZE = 32
};

void code_make(char code[CODE_SIZE]);

/* Case, dashes and blanks don't count. */
void code_hash(uint8_t hash[CODE_HASH_SIZE], const char *code);
