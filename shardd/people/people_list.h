/* The list of people, as one player or a query may see it. */
#pragma once

#include "shardd/people/people_state.h"

/* Fills in the page that was asked for, unless lists are being asked for too often. */
enum refusal people_list_read(struct people_state *people, struct session *session,
                              const struct ask_people *asked, struct people *page);

/* One row. The player who asks is NULL for a query. */
void people_list_describe(const struct people_state *people, const struct player *player,
                          const struct name *name, struct person_listing *row);

/* Such as "playing in Tanks 1". */
void people_list_say_where(const struct person_listing *row, char *text, size_t size);

/* Counts one more against the allowances for long lists, unless that is too many. */
bool people_list_may_ask(struct people_state *people, struct session *session);
