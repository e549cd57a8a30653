#include "client/model/scoreboard.h"

#include "base/text.h"
#include "client/model/signs.h"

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

int scoreboard_own_row(const struct play *play)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    for (int i = 0, count = standings_all(play, standings); i < count; i++) {
        if (standings[i]->score.player == play->prediction.player) {
            return i;
        }
    }
    return 0;
}

void scoreboard_build(struct scoreboard *board, const struct play *play)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    board->count = standings_all(play, standings);
    board->has_ratings = false;
    for (int i = 0; i < board->count; i++) {
        struct score_row *row = &board->rows[i];
        *row = build_row(play, standings[i]);
        standings_note(play, standings[i], row->note);

        const struct vehicle *vehicle = standings_vehicle(play, row->score->player);
        if (row->is_own) {
            row->tone = TONE_OWN;
        } else if (play->settings.teams && vehicle != NULL) {
            row->tone = signs_tone_of(play_allegiance_of_side(play, vehicle->side));
        }

        const struct play_player *player = &play->players[row->score->player];
        if (player->is_rated) {
            TEXT_FORMAT(row->rating_change, "%+.1f", player->rating_change);
            board->has_ratings = true;
        }
    }
}

void scoreboard_build_brief(struct scoreboard *board, const struct scene *scene,
                            const struct play *play, int max_rows)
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
            row->allegiance = scene->vehicles[vehicle].allegiance;
        }
    }
}
