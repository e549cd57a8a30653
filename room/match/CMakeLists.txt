hulldown_library(match
    SOURCES mail.c mailbox.c match.c match_thread.c roster.c score.c viewer.c
            inbox.c journal.c match_handover.c
    USES catalog sync bots lobby)
