/* An admin who opens, changes, starts and closes a standing room while the actors use it. */
#include "base/clock.h"
#include "base/macros.h"
#include "shardd/admin/command_run.h"
#include "tests/sim/storm/storm.h"

/* The actors open an owned room of this name when they find none. */
#define ROOM "south"
#define SUBMIT(storm, ...)                                  \
    organiser_command(storm, (const char *[]){__VA_ARGS__}, \
                      COUNT_OF(((const char *[]){__VA_ARGS__})))

static void drop_reply(const struct invocation *invocation, json_t *value)
{
    json_decref(value);
}

void organiser_command(struct storm *storm, const char **words, int count)
{
    command_submit(storm->rig->shard, &(struct asker){drop_reply}, words, count);
}

static void open_room(struct storm *storm)
{
    static const char *const rules[] = {"preset=classic", "preset=conquest", "preset=duel",
                                        "region=Long Acre", "region=The Teeth"};
    SUBMIT(storm, "open_room", ROOM, rules[storm_roll(storm, 0, COUNT_OF(rules) - 1)],
           storm_one_in(storm, 2) ? "bots=yes" : "bots=no");
}

static void change_roster(struct storm *storm)
{
    const char *words[2 + MAX_ACTORS] = {"roster", ROOM};
    int count = 2;
    const char *side = storm_one_in(storm, 3) ? ":1" : "";
    for (int i = 0; i < storm->actor_count; i++) {
        if (!storm_one_in(storm, 3)) {
            words[count++] = test_text("%s%s", storm->actors[i].peer->config.name, side);
        }
    }
    organiser_command(storm, words, storm_one_in(storm, 3) ? 2 : count);
}

static void schedule(struct storm *storm)
{
    char when[CLOCK_TEXT_SIZE];
    clock_format(context_wall_s(&storm->rig->shard->context) + storm_roll(storm, 1, 8), when);
    SUBMIT(storm, "schedule", ROOM, when, "weekly");
}

void organiser_close_room(struct storm *storm)
{
    SUBMIT(storm, "close_room", ROOM);
}

void organiser_act(struct storm *storm)
{
    const struct rooms *rooms = &storm->rig->shard->rooms;
    const struct room *room = rooms_find(rooms, ROOM);
    bool is_standing = room != NULL && rooms_charter_of(rooms, room) != NULL;
    storm->had_standing_match = storm->had_standing_match || (is_standing && room->match != NULL);

    int roll = storm_roll(storm, 0, 19);
    if (!is_standing || roll < 2) {
        open_room(storm);
    } else if (roll < 6) {
        change_roster(storm);
    } else if (roll < 9) {
        schedule(storm);
    } else if (roll < 19) {
        SUBMIT(storm, "start_match", ROOM);
    } else {
        organiser_close_room(storm);
    }
}
