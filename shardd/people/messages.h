/* Private lines: to one player anywhere in the cluster, or to a party. The sender isn't muted. */
#pragma once

#include "shardd/people/people_state.h"

void messages_send(struct people_state *people, struct player *player, const struct name *to,
                   const char *text);
void messages_reply(struct people_state *people, struct player *player, const char *text);
void messages_send_to_party(struct people_state *people, struct player *player, const char *text);

void messages_take_letter(struct people_state *people, const json_t *letter);
