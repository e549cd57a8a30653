#include "room/match/match_state.h"

void match_report(struct match *match, struct mail header, const void *bytes, size_t size)
{
    header.match = match;
    queue_push(match->setup.outbox, &mail_new(&header, bytes, size)->item);
}
