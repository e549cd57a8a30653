/* A paused and settled match, field by field, for handing it to a new binary. Add fields only at
 * the end of a visitor. */
#pragma once

#include "proto/encoding/codec.h"
#include "room/match/match.h"

struct match_handover {
    struct match *match; /* made by reading, even if that then fails */

    /* For reading. The setup needs its pointers and its settings. */
    struct match_setup setup;
    bool has_new_simulation; /* set by it */

    struct connection *connection; /* of the viewer to visit */
};

/* Both take a struct match_handover. */
codec_visitor match_handover_visit, match_handover_visit_viewer;

/* Whether this person is on its roster. */
bool match_handover_has_member(struct match *match, member_id id);
