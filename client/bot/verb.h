/* What a program can do: a verb, with its parameters and its handler. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "client/bot/order_slots.h"
#include "client/session/state.h"

enum {
    MAX_PARAMETERS = 2
};

enum parameter_type {
    PARAMETER_NUMBER,
    PARAMETER_INTEGER,
    PARAMETER_FLAG,
    PARAMETER_TEXT,
    PARAMETER_CHOICE,  /* a name, or a number in a list */
    PARAMETER_SETTING, /* a text, a whole number or a flag */
};

struct parameter {
    const char *key; /* NULL after the last */
    enum parameter_type type;
    double low;  /* a number's range */
    double high; /* for a text, the most bytes */
    bool is_optional;
};

/* A line that has passed its verb's checks. */
struct call {
    const struct verb *verb;
    const json_t *values[MAX_PARAMETERS]; /* NULL where one was left out */
    struct client *client;
    struct order_slots *orders;
    int64_t now_ms;
};

/* Changes nothing when it fails. */
typedef bool verb_handler(const struct call *call, struct error *error);

struct verb {
    const char *name;
    verb_handler *handle;
    /* The request that it makes, or one that is valid in the same states. None for an order. */
    enum message_type request;
    enum order_kind order;
    bool is_talk; /* no later line depends on its answer */
    struct parameter parameters[MAX_PARAMETERS];
};

static inline bool verb_is_order(const struct verb *verb)
{
    return verb->request == MESSAGE_UNKNOWN;
}

/* "" if it was left out. */
static inline const char *call_text(const struct call *call, int parameter)
{
    const char *text = json_string_value(call->values[parameter]);
    return text != NULL ? text : "";
}

/* 0 if it was left out. */
static inline double call_number(const struct call *call, int parameter)
{
    return json_number_value(call->values[parameter]);
}

/* True if it was left out. */
static inline bool call_agrees(const struct call *call, int parameter)
{
    return !json_is_false(call->values[parameter]);
}
