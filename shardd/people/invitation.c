#include "shardd/people/invitation.h"

#include "base/array.h"
#include "base/json.h"
#include "base/text.h"
#include "shardd/people/party_life.h"
#include "shardd/players/hearing.h"

enum {
    /* It ends before the pass that it stands for, so that there is time to arrive. */
    INVITATION_LASTS_MS = PASS_LASTS_MS - 10000,
};

bool invitation_is_held(const struct people_state *people, const struct player *guest,
                        const char *host, const char *room)
{
    const struct invitations *held = &guest->company.invitations;
    for (const struct invitation *one = held->all; one != NULL && one < held->all + held->count;
         one++) {
        bool is_for_it = room != NULL ? strcmp(one->room, room) == 0 : one->room[0] != '\0';
        if (is_for_it && strcmp(one->host, host) == 0 && people->context->now_ms < one->until_ms) {
            return true;
        }
    }
    return false;
}

const struct invitation *invitation_latest(const struct people_state *people,
                                           const struct player *guest)
{
    const struct invitations *held = &guest->company.invitations;
    bool is_open = held->count > 0 && people->context->now_ms < held->all[held->count - 1].until_ms;
    return is_open ? &held->all[held->count - 1] : NULL;
}

void invitation_close(struct player *guest, const char *host)
{
    struct invitations *held = &guest->company.invitations;
    if (held->count > 0 && strcmp(held->all[held->count - 1].host, host) == 0) {
        talk_prompt(guest, &(struct prompt){.kind = PROMPT_INVITATION});
    }
    for (int i = held->count - 1; i >= 0; i--) {
        if (strcmp(held->all[i].host, host) == 0) {
            ARRAY_REMOVE(held, i);
        }
    }
}

static void show(struct people_state *people, const struct player *guest,
                 const struct invitation *invitation, bool host_is_program)
{
    bool is_to_party = invitation->room[0] == '\0';
    struct prompt prompt = {.kind = PROMPT_INVITATION, .lasts_ms = PROMPT_LASTS_MS};
    TEXT_FORMAT(prompt.text, "%s invites you to %s.",
                name_label(invitation->host, host_is_program).text,
                is_to_party ? "a party" : invitation->room);
    TEXT_FORMAT(prompt.yes, "/%s \"%s\"", is_to_party ? "party" : "join", invitation->host);
    talk_tell(people->talk, guest, "%s Type /yes to accept.", prompt.text);
    talk_prompt(guest, &prompt);
}

void invitation_offer(struct people_state *people, struct player *guest, const char *host,
                      bool host_is_program, const char *room)
{
    if (hearing_ignores(guest, host)) {
        return;
    }

    /* One that is repeated while its prompt is still up isn't shown again. */
    struct invitations *held = &guest->company.invitations;
    int64_t until_ms = people->context->now_ms + INVITATION_LASTS_MS;
    for (int i = held->count - 1; i >= 0; i--) {
        if (strcmp(held->all[i].host, host) != 0 || strcmp(held->all[i].room, room) != 0) {
            continue;
        }
        if (until_ms - held->all[i].until_ms < PROMPT_LASTS_MS) {
            return;
        }
        ARRAY_REMOVE(held, i);
    }
    if (held->count == MAX_INVITATIONS_HELD) {
        ARRAY_REMOVE(held, 0);
    }

    struct invitation *invitation = ARRAY_APPEND(held);
    TEXT_COPY(invitation->host, host);
    TEXT_COPY(invitation->room, room);
    invitation->until_ms = until_ms;
    show(people, guest, invitation, host_is_program);
}

void invitation_take_letter(struct people_state *people, const json_t *letter)
{
    struct player *guest = players_find(people->players, json_get_text(letter, "to"));
    if (guest != NULL) {
        invitation_offer(people, guest, json_get_text(letter, "host"),
                         json_get_flag(letter, "program"), json_get_text(letter, "room"));
    }
}

static void deliver(struct people_state *people, const struct player *host,
                    const struct named *guest, const char *room)
{
    struct person person = directory_find(&people->directory, guest->name.folded);
    talk_tell(people->talk, host, "You have invited %s to %s.", named_label(guest).text,
              room[0] != '\0' ? room : "your party");
    if (person.player != NULL) {
        invitation_offer(people, person.player, host->name, host->is_program, room);
    } else {
        cluster_send_letter(people->players->cluster, person.shard_id,
                            json_pack("{ss ss ss sb ss}", "kind", "invitation", "to",
                                      guest->name.folded, "host", host->name, "program",
                                      host->is_program, "room", room));
    }
}

void invitation_send_for_party(struct people_state *people, struct player *player,
                               const struct named *guest)
{
    struct party *party = player->company.party;
    const struct party_member *member =
        party != NULL ? party_find(party, guest->name.folded) : NULL;

    /* One whose place is being kept may have come back to another shard. */
    if (member != NULL && member->player != NULL) {
        talk_tell(people->talk, player, "%s is in your party already.", named_label(guest).text);
    } else if (party_life_open_to(people, player, guest->name.folded) != NULL) {
        deliver(people, player, guest, "");
    }
}

void invitation_send(struct people_state *people, struct player *player, const struct named *guest)
{
    struct room *room = player->room;
    const struct player *here = players_find(people->players, guest->name.folded);
    if (room == NULL) {
        invitation_send_for_party(people, player, guest);
        return;
    }
    if (here != NULL && here->room == room) {
        talk_tell(people->talk, player, "%s is here already.", named_label(guest).text);
        return;
    }

    if (room->lobby.owner == player->id) {
        door_lift_bar(&room->door, guest->account);
    }
    passes_add(&room->door.passes, guest->name.folded, people->context->now_ms);
    deliver(people, player, guest, room->name);
}
