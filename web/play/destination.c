#include "web/play/destination.h"

#include <string.h>

#include "base/macros.h"
#include "base/name.h"
#include "base/text.h"

typedef bool argument_reader(struct destination *destination, const char *value,
                             struct error *error);

static bool read_game(struct destination *destination, const char *value, struct error *error)
{
    if (strcmp(value, "war") == 0) {
        destination->intent = INTENT_WAR;
        return true;
    }

    destination->playlist = playlist_find(value);
    return destination->playlist != PLAYLIST_NONE ||
           FAIL(error, "There is no such game. Choose war, " PLAYLIST_NAMES ".");
}

static bool read_player(struct destination *destination, const char *value, struct error *error)
{
    TEXT_COPY(destination->name, value);
    return name_parse(&(struct name){0}, value) ||
           FAIL(error, "That is no player's name. %s", name_rule);
}

static bool read_room(struct destination *destination, const char *value, struct error *error)
{
    TEXT_COPY(destination->name, value);
    return strlen(value) < NAME_SIZE || FAIL(error, "No room has so long a name.");
}

static bool read_match(struct destination *destination, const char *value, struct error *error)
{
    return text_to_int(value, 1, INT64_MAX, &destination->match) ||
           FAIL(error, "A replay goes by its match's number.");
}

static const struct {
    const char *key;
    enum intent intent;
    argument_reader *read;
} arguments[] = {
    {"go", INTENT_QUICK, read_game},       {"join", INTENT_JOIN, read_player},
    {"room", INTENT_ROOM, read_room},      {"watch", INTENT_WATCH, read_room},
    {"replay", INTENT_REPLAY, read_match},
};

bool destination_read(struct destination *destination, const struct http_request *request,
                      struct error *error)
{
    *destination = (struct destination){INTENT_NONE, PLAYLIST_HUNT};
    for (int i = 0; i < COUNT_OF(arguments); i++) {
        const char *value = request_argument(request, arguments[i].key);
        if (value[0] != '\0') {
            destination->intent = arguments[i].intent;
            return arguments[i].read(destination, value, error);
        }
    }

    /* With no room named, it is the busiest. */
    if (MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, "watch") != NULL) {
        destination->intent = INTENT_WATCH;
    }
    return true;
}

bool destination_watch(struct destination *destination, const char *room, struct error *error)
{
    *destination = (struct destination){INTENT_WATCH, PLAYLIST_HUNT};
    return read_room(destination, room, error);
}
