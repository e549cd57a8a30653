#include "shardd/people/messages.h"

#include "base/json.h"
#include "base/text.h"
#include "shardd/people/party_life.h"
#include "shardd/players/hearing.h"
#include "shardd/rooms/room_chat.h"

static void receive(struct player *player, const struct chat_line *line)
{
    if (hearing_deliver(player, line)) {
        TEXT_COPY(player->company.reply_to, line->sender);
    }
}

void messages_take_letter(struct people_state *people, const json_t *letter)
{
    struct player *player = players_find(people->players, json_get_text(letter, "to"));
    if (player != NULL) {
        struct chat_line line =
            talk_new_line(people->talk, CHAT_PRIVATE, json_get_text(letter, "from"),
                          json_get_text(letter, "text"));
        line.program = json_get_flag(letter, "program");
        receive(player, &line);
    }
}

/* Tells the sender why not. */
static bool can_reach(struct people_state *people, const struct player *sender,
                      const struct player *listener)
{
    if (listener->session == NULL) {
        talk_tell(people->talk, sender, "%s has lost their link, and didn't get that.",
                  player_label(listener).text);
        return false;
    }
    if (room_chat_could_betray(sender, listener)) {
        talk_tell(people->talk, sender,
                  "%s didn't get that: you are watching their match, and see more than they do.",
                  player_label(listener).text);
        return false;
    }
    return true;
}

void messages_send(struct people_state *people, struct player *player, const struct name *to,
                   const char *text)
{
    struct person person = directory_find(&people->directory, to->folded);
    if (person.place.whereabouts == WHERE_OFFLINE) {
        talk_tell(people->talk, player, "%s is not online.", to->shown);
        return;
    }
    if (person.player != NULL && !can_reach(people, player, person.player)) {
        return;
    }

    struct chat_line line = talk_new_line(people->talk, CHAT_PRIVATE, player->name, text);
    line.program = player->is_program;
    line.sender_id = player->id;
    if (person.player != NULL) {
        receive(person.player, &line);
    } else {
        cluster_send_letter(people->players->cluster, person.shard_id,
                            json_pack("{ss ss ss ss sb}", "kind", "message", "to", to->folded,
                                      "from", player->name, "text", text, "program",
                                      player->is_program));
    }

    TEXT_COPY(line.recipient, name_label(to->shown, person.place.is_program).text);
    hearing_deliver(player, &line);
}

void messages_reply(struct people_state *people, struct player *player, const char *text)
{
    struct name to;
    if (name_parse(&to, player->company.reply_to)) {
        messages_send(people, player, &to, text);
    } else {
        talk_tell(people->talk, player, "Nobody has written to you yet. Use /msg NAME TEXT.");
    }
}

void messages_send_to_party(struct people_state *people, struct player *player, const char *text)
{
    const struct party *party = player->company.party;
    if (party == NULL) {
        party_life_show(people, player);
        return;
    }

    struct chat_line line = talk_new_line(people->talk, CHAT_PARTY, player->name, text);
    line.program = player->is_program;
    line.sender_id = player->id;
    for (int i = 0; i < party->count; i++) {
        struct player *listener = party->members[i].player;
        if (listener != NULL && can_reach(people, player, listener)) {
            hearing_deliver(listener, &line);
        }
    }
}
