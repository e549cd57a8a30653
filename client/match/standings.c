#include "client/match/standings.h"

#include <stdlib.h>

#include "base/text.h"
#include "room/settings/room_settings.h"

struct row {
    const struct roster_entry *entry;
    int crew;
    int side; /* 0 for the team that leads, and for all without teams */
};

const struct vehicle *standings_vehicle(const struct play *play, int player)
{
    int vehicle;
    int seat;
    if (!prediction_has_begun(&play->prediction) ||
        !world_find_seat(play->prediction.after, (player_index)player, &vehicle, &seat)) {
        return NULL;
    }
    return &play->prediction.after->vehicles[vehicle];
}

/* Its spawn point, from 1, or 0. */
static int crew_of(const struct play *play, int player)
{
    const struct vehicle *vehicle = standings_vehicle(play, player);
    return vehicle != NULL ? (int)(vehicle - play->prediction.after->vehicles) + 1 : 0;
}

static int compare_rows(const void *left, const void *right)
{
    const struct row *first = left;
    const struct row *second = right;
    const struct score_line *a = &first->entry->score;
    const struct score_line *b = &second->entry->score;
    if (first->side != second->side) {
        return first->side - second->side;
    }
    if (a->wins != b->wins) {
        return b->wins - a->wins;
    }
    if (a->frags != b->frags) {
        return b->frags - a->frags;
    }
    if (a->deaths != b->deaths) {
        return a->deaths - b->deaths;
    }
    return first->crew != second->crew ? first->crew - second->crew : a->player - b->player;
}

int standings_all(const struct play *play, const struct roster_entry *standings[MAX_PLAYERS])
{
    struct row rows[MAX_PLAYERS];
    int count = 0;
    int leading_side = play->totals.side_wins[1] > play->totals.side_wins[0] ? 1 : 0;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        if (play->players[i].known) {
            int crew =
                play->settings.teams || room_has_crews(&play->settings) ? crew_of(play, i) : 0;
            int side = crew > 0 ? (crew - 1) % TEAM_SIDES != leading_side : TEAM_SIDES;
            rows[count++] =
                (struct row){&play->players[i].entry, crew, play->settings.teams ? side : 0};
        }
    }

    qsort(rows, (size_t)count, sizeof rows[0], compare_rows);
    for (int i = 0; i < count; i++) {
        standings[i] = rows[i].entry;
    }
    return count;
}

int standings_best(const struct play *play, const struct roster_entry *standings[MAX_PLAYERS],
                   int rows)
{
    int count = standings_all(play, standings);
    for (int i = rows; i < count && rows > 0; i++) {
        if (standings[i]->score.player == play->prediction.player) {
            standings[rows - 1] = standings[i];
        }
    }
    return MIN(count, rows);
}

const char *standings_note(const struct play *play, const struct roster_entry *entry,
                           char note[STANDING_NOTE_SIZE])
{
    static const char *const absences[] = {[PRESENCE_WAITING] = "next round",
                                           [PRESENCE_DROPPED] = "no link",
                                           [PRESENCE_LEFT] = "left"};
    int crew = crew_of(play, entry->score.player);
    const char *team = "";
    if (play->settings.teams && crew > 0) {
        team = play_side_name(options_side_of_point(true, crew - 1));
    }

    note[0] = '\0';
    if (entry->presence < COUNT_OF(absences) && absences[entry->presence] != NULL) {
        text_format(note, STANDING_NOTE_SIZE, " (%s)", absences[entry->presence]);
    } else if (room_has_crews(&play->settings) && crew > 0) {
        text_format(note, STANDING_NOTE_SIZE, " (crew %s%d)", team, crew);
    } else if (team[0] != '\0') {
        text_format(note, STANDING_NOTE_SIZE, " (team %s)", team);
    }
    return note;
}
