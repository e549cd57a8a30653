#include "client/model/scoreboard.h"

int scoreboard_count_players(const struct play *play)
{
    int count = 0;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        if (play->players[i].known) {
            count++;
        }
    }
    return count;
}

static struct score_row build_row(const struct play *play, const struct roster_entry *entry)
{
    return (struct score_row){.name = entry->name,
                              .score = &entry->score,
                              .is_own = entry->score.player == play->prediction.player};
}

void scoreboard_build(struct scoreboard *board, const struct play *play, int max_rows)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    board->count = standings_best(play, standings, max_rows);
    for (int i = 0; i < board->count; i++) {
        board->rows[i] = build_row(play, standings[i]);
        standings_note(play, standings[i], board->rows[i].note);
    }
}

void scoreboard_build_brief(struct scoreboard *board, const struct play *play, int max_rows)
{
    const struct world *world = play->prediction.after;
    const struct roster_entry *standings[MAX_PLAYERS];
    board->count = standings_best(play, standings, max_rows);
    for (int i = 0; i < board->count; i++) {
        struct score_row *row = &board->rows[i];
        *row = build_row(play, standings[i]);

        int vehicle;
        int seat;
        if (world_find_seat(world, (player_index)row->score->player, &vehicle, &seat)) {
            int state = world->vehicles[vehicle].state;
            row->is_alive = state == VEHICLE_ALIVE || state == VEHICLE_HIDDEN;
            row->vehicle = vehicle;
            row->allegiance = scene_allegiance(world, vehicle, play->prediction.player);
        }
    }
}
