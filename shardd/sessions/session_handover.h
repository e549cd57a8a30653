/* A session's part of a handover. */
#pragma once

#include "shardd/common/handover_records.h"
#include "shardd/sessions/session.h"

/* With its viewer, if it is lent. Catalogs are numbered from 1, and 0 is none. */
bool session_handover_save(struct session *session, int catalog, struct buffer *state);

/* Returns NULL if the record makes no sense. `catalogs` has them by their numbers. */
struct session *session_handover_load(struct sessions *sessions, const struct record *record,
                                      const struct catalog *const *catalogs);

/* Only this record makes a loan, to the match where the session belongs. A connection that has just
 * ended has none, although its player is still in the match. */
bool session_handover_load_viewer(struct session *session, const struct record *record);

codec_visitor session_handover_visit_credential;
