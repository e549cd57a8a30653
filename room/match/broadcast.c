#include "room/match/broadcast.h"

#include "room/match/awards.h"
#include "room/match/viewer.h"

void broadcast_flush_journal(struct match *match)
{
    struct journal *journal = match->journal;
    if (journal != NULL && journal->pending.size > 0) {
        match_report(match, (struct mail){.kind = MAIL_JOURNAL}, journal->pending.bytes,
                     journal->pending.size);
        buffer_release(&journal->pending);
        journal->flushed_tick = match->timeline.tick;
    }
}

void broadcast_message(struct match *match, enum message_type type, const void *body)
{
    viewer_tell_all(match, type, body);
    journal_add_message(match->journal, timeline_closed(&match->timeline), type, body);
}

void broadcast_match_over(struct match *match, bool cut_round)
{
    match->over = true;
    struct match_over over = {cut_round};
    awards_give(match, &over);
    broadcast_message(match, MESSAGE_MATCH_OVER, &over);
    journal_end(match->journal, timeline_closed(&match->timeline));
    broadcast_flush_journal(match);
    match_report(match, (struct mail){.kind = MAIL_OVER}, NULL, 0);
}
