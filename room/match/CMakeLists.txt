hulldown_library(match
    SOURCES broadcast.c inbox.c journal.c mail.c mailbox.c match.c match_handover.c match_state.c
            match_thread.c roster.c round_report.c score.c viewer.c
    USES catalog sync bots lobby)
