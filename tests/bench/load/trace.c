#include "tests/bench/load/trace.h"

#include <jansson.h>
#include <time.h>

#include "base/clock.h"

/* Takes `details`. The time is the wall clock's, which a script can read too. */
static void write_event(FILE *file, const struct client *client, const char *type, json_t *details)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    json_int_t time_ms = (json_int_t)now.tv_sec * MS_PER_S + now.tv_nsec / NS_PER_MS;
    json_t *event =
        json_pack("{sI ss ss}", "time_ms", time_ms, "type", type, "name", client->config.name);
    json_object_update_new(event, details);
    json_dumpf(event, file, 0);
    fputc('\n', file);
    fflush(file);
    json_decref(event);
}

static bool is_playing(const struct client *client)
{
    return client->stage == CLIENT_ONLINE && client->location == AT_MATCH &&
           !client->progress.awaits_match && !client->room.paused &&
           prediction_has_begun(&client->play->prediction);
}

void trace_client(FILE *file, struct trace_marks *marks, const struct client *client)
{
    if (file == NULL) {
        return;
    }

    if (client->logins > marks->logins) {
        marks->logins = client->logins;
        marks->awaits_play = true;
        write_event(file, client, "login", json_pack("{sb}", "resumes", client->welcome.resumes));
    }
    if (marks->awaits_play && is_playing(client)) {
        marks->awaits_play = false;
        write_event(file, client, "playing",
                    json_pack("{si}", "round", (int)client->play->prediction.confirmed->round));
    }

    /* Several that came together are one event, with the last one's round and totals. */
    const struct player_record *record = &client->welcome.record;
    if (client->progress.rounds_saved > marks->rounds_saved) {
        write_event(file, client, "saved",
                    json_pack("{si si sI sI sI sI}", "count",
                              client->progress.rounds_saved - marks->rounds_saved, "round",
                              client->progress.last_saved_round, "rounds",
                              (json_int_t)record->rounds, "wins", (json_int_t)record->wins, "frags",
                              (json_int_t)record->frags, "deaths", (json_int_t)record->deaths));
        marks->rounds_saved = client->progress.rounds_saved;
    }
}
