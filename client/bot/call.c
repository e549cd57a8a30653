#include "client/bot/call.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "client/bot/verb_table.h"
#include "proto/request_state.h"

enum {
    NEAR_MISS_EDITS = 2,
    LONGEST_NEAR_MISS = 32,
};

static const char *const type_words[] = {
    [PARAMETER_NUMBER] = "a number",
    [PARAMETER_INTEGER] = "a whole number",
    [PARAMETER_FLAG] = "true or false",
    [PARAMETER_TEXT] = "a string",
    [PARAMETER_CHOICE] = "a name or a whole number",
    [PARAMETER_SETTING] = "a string, a whole number, true or false",
};

static const struct verb *find_verb(const json_t *object, struct error *error)
{
    const char *name = json_get_text(object, "do");
    if (name[0] == '\0') {
        error_set(error, "A line is an object with a verb in \"do\", such as {\"do\": \"fire\"}.");
        return NULL;
    }

    for (const struct verb *verb = verb_table; verb < verb_table + verb_count; verb++) {
        if (strcmp(verb->name, name) == 0) {
            return verb;
        }
    }

    error_set(error, "There is no verb '%.60s'.", name);
    for (int i = 0; i < verb_count && strlen(name) <= LONGEST_NEAR_MISS; i++) {
        if (text_distance(verb_table[i].name, name) <= NEAR_MISS_EDITS) {
            TEXT_APPEND(error->text, " Did you mean '%s'?", verb_table[i].name);
            break;
        }
    }
    return NULL;
}

/* Some languages write 3 as 3.0. */
static bool is_whole(const json_t *value)
{
    return json_is_number(value) && json_number_value(value) == floor(json_number_value(value));
}

static bool has_type(const json_t *value, enum parameter_type type)
{
    switch (type) {
    case PARAMETER_NUMBER:
        return json_is_number(value);
    case PARAMETER_INTEGER:
        return is_whole(value);
    case PARAMETER_FLAG:
        return json_is_boolean(value);
    case PARAMETER_TEXT:
        return json_is_string(value);
    case PARAMETER_CHOICE:
        return json_is_string(value) || is_whole(value);
    case PARAMETER_SETTING:
        return json_is_string(value) || is_whole(value) || json_is_boolean(value);
    }
    return false;
}

static bool check_value(const struct parameter *parameter, const json_t *value, struct error *error)
{
    const char *key = parameter->key;
    if (value == NULL) {
        return parameter->is_optional ||
               FAIL(error, "It needs \"%s\", which is %s.", key, type_words[parameter->type]);
    }
    if (!has_type(value, parameter->type)) {
        return FAIL(error, "\"%s\" must be %s%s.", key, type_words[parameter->type],
                    json_is_string(value) ? ", without quotes" : "");
    }
    if (parameter->type == PARAMETER_TEXT && (double)json_string_length(value) > parameter->high) {
        return FAIL(error, "\"%s\" is longer than %g bytes.", key, parameter->high);
    }

    double number = json_number_value(value);
    bool has_range = parameter->type == PARAMETER_NUMBER || parameter->type == PARAMETER_INTEGER;
    if (!has_range || (number >= parameter->low && number <= parameter->high)) {
        return true;
    }
    return parameter->high == DBL_MAX
               ? FAIL(error, "\"%s\" must be at least %g.", key, parameter->low)
               : FAIL(error, "\"%s\" must be from %g to %g.", key, parameter->low, parameter->high);
}

static int find_parameter(const struct verb *verb, const char *key)
{
    for (int i = 0; i < MAX_PARAMETERS && verb->parameters[i].key != NULL; i++) {
        if (strcmp(verb->parameters[i].key, key) == 0) {
            return i;
        }
    }
    return -1;
}

/* A null counts as left out, since that is how many languages write an optional field. */
static bool take_values(struct call *call, json_t *object, struct error *error)
{
    const struct verb *verb = call->verb;
    const char *key;
    const json_t *value;
    json_object_foreach (object, key, value) {
        int index = find_parameter(verb, key);
        if (json_is_null(value) || strcmp(key, "do") == 0) {
            continue;
        }
        if (index < 0) {
            return FAIL(error, "It takes no \"%.60s\".", key);
        }
        call->values[index] = value;
    }

    for (int i = 0; i < MAX_PARAMETERS && verb->parameters[i].key != NULL; i++) {
        if (!check_value(&verb->parameters[i], call->values[i], error)) {
            return false;
        }
    }
    return true;
}

static json_t *load_line(const struct input_line *line, struct error *error)
{
    if (line->is_overlong) {
        error_set(error, "The line is longer than %d bytes.", MAX_INPUT_LINE);
        return NULL;
    }
    if (memchr(line->bytes, '\0', line->size) != NULL) {
        error_set(error, "The line has a NUL byte.");
        return NULL;
    }

    json_error_t failure;
    json_t *object = json_loadb(line->bytes, line->size, JSON_DECODE_ANY, &failure);
    if (object == NULL && json_error_code(&failure) == json_error_null_character) {
        error_set(error, "The line has a NUL in a string.");
    } else if (object == NULL) {
        error_set(error, "The line is not JSON: %s.", failure.text);
    }
    return object;
}

json_t *call_parse(struct call *call, const struct input_line *line, struct error *error)
{
    json_t *object = load_line(line, error);
    call->verb = object != NULL ? find_verb(object, error) : NULL;
    if (call->verb == NULL || !take_values(call, object, error)) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static enum request_state state_of(const struct client *client)
{
    static const enum request_state states[] = {
        [AT_NOWHERE] = STATE_LOGGING_IN, [AT_SHARD_SCREEN] = STATE_HALL,
        [AT_WATCHING] = STATE_WATCHING,  [AT_LOBBY] = STATE_LOBBY,
        [AT_MATCH] = STATE_MATCH,
    };
    return states[client->location];
}

static bool check_order_moment(const struct client *client, struct error *error)
{
    if (client->location != AT_MATCH || !prediction_has_begun(&client->play->prediction)) {
        return FAIL(error, "You are not in a match.");
    }
    if (client->room.paused) {
        return FAIL(error, "The match is paused.");
    }

    const struct vehicle *own = prediction_own_vehicle(&client->play->prediction, NULL);
    if (own == NULL) {
        return FAIL(error, "You have no seat in this round.");
    }
    return own->state == VEHICLE_ALIVE || FAIL(error, "Your vehicle is wrecked.");
}

static bool check_request_moment(const struct client *client, enum message_type request,
                                 struct error *error)
{
    enum request_state state = state_of(client);
    return request_state_check(state, request) == REFUSAL_NONE ||
           FAIL(error, "That can't be done %s.", request_state_words(state));
}

bool call_run(const struct call *call, struct error *error)
{
    const struct verb *verb = call->verb;
    bool is_timely = verb_is_order(verb) ? check_order_moment(call->client, error)
                                         : check_request_moment(call->client, verb->request, error);
    return is_timely && verb->handle(call, error);
}
