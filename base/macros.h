/* Small macros that C lacks. MIN and MAX come from the C library. */
#pragma once

#include <stddef.h>
#include <sys/param.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define SIZE_OF_MEMBER(type, member) sizeof(((type *)0)->member)
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
