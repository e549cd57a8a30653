#include "client/bot/reporter.h"

#include "base/clock.h"
#include "base/macros.h"
#include "client/bot/news_lines.h"
#include "client/bot/room_line.h"
#include "client/bot/rules_line.h"
#include "client/bot/terrain_line.h"
#include "client/bot/world_line.h"

enum {
    WORLD_EVERY_MS = 100,
    /* Nothing wakes a writer when a pipe has been emptied, so it looks again this often. */
    READER_CHECK_MS = 20,
};

static void forget(struct reporter *reporter, enum lasting_line kind)
{
    json_decref(reporter->lasting[kind]);
    reporter->lasting[kind] = NULL;
}

void reporter_destroy(struct reporter *reporter)
{
    for (enum lasting_line kind = 0; kind < LASTING_COUNT; kind++) {
        forget(reporter, kind);
    }
    line_writer_close(&reporter->writer);
}

/* Takes the reference. */
static void renew(struct reporter *reporter, enum lasting_line kind, json_t *line)
{
    if (!json_equal(reporter->lasting[kind], line)) {
        line_writer_add(&reporter->writer, json_incref(line));
    }
    forget(reporter, kind);
    reporter->lasting[kind] = line;
}

/* A link that has never been lost is no news. */
static void report_link(struct reporter *reporter, const struct client *client)
{
    bool is_up = client->stage == CLIENT_ONLINE;
    bool is_lost = client->dial.redial.cause != REDIAL_NONE;
    if (is_lost || (is_up && reporter->lasting[LASTING_LINK] != NULL)) {
        renew(reporter, LASTING_LINK, json_pack("{ss sb}", "type", "link", "up", !is_lost));
    }
}

static bool is_repeated_chat(struct reporter *reporter, const struct message *message)
{
    const struct chat_line *line = &message->chat_line;
    if (message->type != MESSAGE_CHAT || line->deletes != 0 || line->id == 0) {
        return false;
    }

    for (int i = 0; i < COUNT_OF(reporter->heard); i++) {
        if (reporter->heard[i].id == line->id && reporter->heard[i].time == line->time) {
            return true;
        }
    }
    reporter->heard[reporter->next_heard] = (struct heard_line){line->id, line->time};
    reporter->next_heard = (reporter->next_heard + 1) % COUNT_OF(reporter->heard);
    return false;
}

void reporter_take_message(struct reporter *reporter, const struct client *client,
                           const struct message *message)
{
    report_link(reporter, client);
    if (client->location < AT_LOBBY) {
        forget(reporter, LASTING_ROOM);
    }

    if (message->type == MESSAGE_ROOM) {
        renew(reporter, LASTING_RULES, rules_line(client->rules, &client->room.settings));
        renew(reporter, LASTING_ROOM, room_line(client));
    } else if (message->type == MESSAGE_MATCH_BEGIN) {
        forget(reporter, LASTING_PLAYERS);
        reporter->terrain_round = 0;
        reporter->world_tick = -1;
    }

    json_t *news = is_repeated_chat(reporter, message) ? NULL : news_line(client, message);
    if (news != NULL) {
        line_writer_add(&reporter->writer, news);
    }
}

/* Once a reader that lost lines has caught up, it is told so, and how things stand. */
static void make_up_for_loss(struct reporter *reporter)
{
    struct line_writer *writer = &reporter->writer;
    json_int_t lost = writer->lines_lost;
    if (lost == 0 || writer->backlog.size > 0) {
        return;
    }

    writer->lines_lost = 0;
    line_writer_add(writer, json_pack("{ss sI}", "type", "dropped", "lines", lost));
    for (enum lasting_line kind = 0; kind < LASTING_COUNT; kind++) {
        if (reporter->lasting[kind] != NULL) {
            line_writer_add(writer, json_incref(reporter->lasting[kind]));
        }
    }
    reporter->terrain_round = 0;
}

static void report_world(struct reporter *reporter, const struct play *play)
{
    const struct world *world = play->prediction.after;
    if (reporter->terrain_round != world->round) {
        reporter->terrain_round = world->round;
        line_writer_add(&reporter->writer, terrain_line(&play->prediction.arena, world->round));
    }
    renew(reporter, LASTING_PLAYERS, news_players_line(play));

    reporter->world_tick = world->tick;
    line_writer_add(&reporter->writer, world_line(play));
    line_writer_mark(&reporter->writer);
}

static bool has_world(const struct client *client)
{
    return client->stage == CLIENT_ONLINE && client->location == AT_MATCH &&
           !client->progress.awaits_match && !client->room.paused &&
           prediction_has_begun(&client->play->prediction) &&
           client->play->prediction.after->round > 0;
}

int64_t reporter_advance(struct reporter *reporter, const struct client *client, int64_t now_ms)
{
    line_writer_flush(&reporter->writer);
    make_up_for_loss(reporter);
    report_link(reporter, client);
    if (!has_world(client)) {
        return NEVER_MS;
    }
    if (now_ms < reporter->world_due_ms) {
        return reporter->world_due_ms;
    }

    if (client->play->prediction.after->tick <= reporter->world_tick ||
        !line_writer_is_caught_up(&reporter->writer)) {
        return now_ms + READER_CHECK_MS;
    }
    report_world(reporter, client->play);

    /* It keeps to its beat, unless that would bring two worlds close together. */
    bool is_late = now_ms - reporter->world_due_ms > WORLD_EVERY_MS / 2;
    reporter->world_due_ms = (is_late ? now_ms : reporter->world_due_ms) + WORLD_EVERY_MS;
    return reporter->world_due_ms;
}
