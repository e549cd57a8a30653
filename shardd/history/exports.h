/* Sends the holder of a name's key all that is stored about it, a part at a time. */
#pragma once

#include "shardd/sessions/question.h"

enum refusal exports_ask_part(struct store *store, struct session *session,
                              const struct ask_export *request);
