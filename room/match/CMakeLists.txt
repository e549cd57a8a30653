hulldown_library(match
    SOURCES activity.c awards.c broadcast.c fairness.c fillers.c inbox.c journal.c mail.c mailbox.c
            match.c match_handover.c match_state.c match_thread.c roster.c round_report.c score.c
            outcome/standing.c
            turnover.c vacancy.c viewer.c
    USES catalog sync bots lobby)
