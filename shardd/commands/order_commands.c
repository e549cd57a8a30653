#include "shardd/commands/order_commands.h"

#include "shardd/people/friends.h"
#include "shardd/people/invitation.h"
#include "shardd/people/visit.h"

void chat_run_ignore(const struct chat_call *call)
{
    friends_change(&call->shard->people, call->player, CIRCLE_IGNORE, call->other);
}

void chat_run_unignore(const struct chat_call *call)
{
    friends_change(&call->shard->people, call->player, CIRCLE_UNIGNORE, call->other);
}

void chat_run_report(const struct chat_call *call)
{
    report_desk_file(&call->shard->order.reports, call->player, call->other, call->text);
}

void chat_run_votekick(const struct chat_call *call)
{
    votes_call(&call->shard->order.votes, call->player,
               players_find_account(&call->shard->players, call->other->account));
}

static void answer(const struct chat_call *call, bool agrees)
{
    struct people_state *people = &call->shard->people;
    struct votes *votes = &call->shard->order.votes;
    const struct invitation *invitation = invitation_latest(people, call->player);
    struct name host;
    if (votes_concern(votes, call->player)) {
        votes_cast(votes, call->player, agrees ? BALLOT_YES : BALLOT_NO);
    } else if (invitation == NULL || !name_parse(&host, invitation->host)) {
        chat_call_answer(call, "There is no vote or invitation to answer.");
    } else if (!agrees) {
        invitation_close(call->player, host.shown);
        chat_call_answer(call, "You have declined %s's invitation.",
                         directory_label(&people->directory, host.shown).text);
    } else if (invitation->room[0] == '\0') {
        visit_party(people, call->player, &host);
    } else {
        visit_person(people, call->player, &host, false);
    }
}

void chat_run_yes(const struct chat_call *call)
{
    answer(call, true);
}

void chat_run_no(const struct chat_call *call)
{
    answer(call, false);
}
