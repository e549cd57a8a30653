/* The things that a value in a program's line may name, such as weapons or members. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "proto/message.h"

enum {
    MAX_CHOICES = MAX_ROOM_MEMBERS
};

struct choices {
    const char *noun;
    int count;
    const char *names[MAX_CHOICES];
    const char *titles[MAX_CHOICES]; /* as screens show them; these are taken too */
};

/* The texts must outlast the choices. `title` may be NULL. */
void choices_add(struct choices *choices, const char *name, const char *title);

/* By name in any letter case, or by number from 0. The error lists what there is. */
bool choices_find(const struct choices *choices, const json_t *value, int *index,
                  struct error *error);
