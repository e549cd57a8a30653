/* Letters of other scripts that common fonts draw like a Latin one. */
#pragma once

#include <stdint.h>

/* The ASCII character that a codepoint can pose as, or the codepoint itself. */
int32_t lookalike_latin(int32_t codepoint);
