#include "shardd/history/battle_report.h"

#include "base/memory.h"
#include "shardd/rooms/front.h"
#include "shardd/sessions/session_send.h"
#include "shardd/war/verdict.h"

struct battle_report {
    bool counts;
    struct move_record record;
    struct move_outcome outcome;
    struct situation situation; /* afterwards */
};

struct battle_report *battle_report_new(const struct rooms *rooms, const struct room *room,
                                        const struct round_result *result)
{
    if (!stake_is_set(&room->stake)) {
        return NULL;
    }

    struct battle_report *report = memory_new(1, sizeof *report);
    report->record = war_move_record(rooms->context, room->catalog, &room->stake);
    report->counts = verdict_reach(result, &room->catalog->campaign, &report->record) &&
                     rooms->context->settings.war;
    TEXT_COPY(report->situation.campaign, report->record.campaign);
    return report;
}

void battle_report_write(struct battle_report *report, struct database *database, bool is_new)
{
    report->outcome = is_new && report->counts ? war_make_move(database, &report->record)
                                               : (struct move_outcome){.effect = WAR_UNDECIDED};
    situation_read(database, &report->situation, report->record.move.time_s);
}

void battle_report_announce(const struct battle_report *report, struct rooms *rooms,
                            const struct round_result *result)
{
    const struct war_move *move = &report->record.move;
    struct battle_result told = {.region = move->region,
                                 .effect = report->outcome.effect,
                                 .winner = move->winner + 1,
                                 .against_bots = move->is_against_bots,
                                 .hold_before = report->outcome.hold_before,
                                 .hold_after = report->outcome.hold_after};

    war_take_situation(rooms->war, &report->situation);
    for (int i = 0; i < result->player_count; i++) {
        struct player *player = players_find_account(rooms->players, result->players[i].account);
        if (player != NULL && player->session != NULL && session_knows_expansion(player->session)) {
            front_show(rooms, player);
            session_tell(player->session, MESSAGE_BATTLE_RESULT, &told);
        }
    }
}
