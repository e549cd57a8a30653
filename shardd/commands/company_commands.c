#include "shardd/commands/company_commands.h"

#include "shardd/people/friends.h"
#include "shardd/people/invitation.h"
#include "shardd/people/messages.h"
#include "shardd/people/party_life.h"
#include "shardd/people/visit.h"

void chat_run_join(const struct chat_call *call)
{
    visit_person(&call->shard->people, call->player, &call->other->name, false);
}

void chat_run_watch(const struct chat_call *call)
{
    visit_person(&call->shard->people, call->player, &call->other->name, true);
}

void chat_run_room(const struct chat_call *call)
{
    visit_room(&call->shard->people, call->player, call->text);
}

void chat_run_hide(const struct chat_call *call)
{
    bool is_hidden = call->player->company.circle.is_hidden;
    friends_change(&call->shard->people, call->player, is_hidden ? CIRCLE_UNHIDE : CIRCLE_HIDE,
                   NULL);
}

void chat_run_msg(const struct chat_call *call)
{
    messages_send(&call->shard->people, call->player, &call->other->name, call->text);
}

void chat_run_reply(const struct chat_call *call)
{
    messages_reply(&call->shard->people, call->player, call->text);
}

void chat_run_party_line(const struct chat_call *call)
{
    messages_send_to_party(&call->shard->people, call->player, call->text);
}

void chat_run_friend(const struct chat_call *call)
{
    friends_change(&call->shard->people, call->player, CIRCLE_BEFRIEND, call->other);
}

void chat_run_unfriend(const struct chat_call *call)
{
    friends_change(&call->shard->people, call->player, CIRCLE_UNFRIEND, call->other);
}

void chat_run_invite(const struct chat_call *call)
{
    invitation_send(&call->shard->people, call->player, call->other);
}

void chat_run_party(const struct chat_call *call)
{
    struct people_state *people = &call->shard->people;
    const struct named *other = call->other;
    if (other == NULL && call->text[0] == '\0') {
        party_life_show(people, call->player);
    } else if (other == NULL) {
        party_life_leave(people, call->player);
    } else if (invitation_is_held(people, call->player, other->name.shown, "")) {
        visit_party(people, call->player, &other->name);
    } else if (!talk_is_muted(people->talk, call->player)) {
        invitation_send_for_party(people, call->player, other);
    }
}

void chat_run_crew(const struct chat_call *call)
{
    party_life_toggle_crew(&call->shard->people, call->player);
}
