#include "shardd/sessions/session_handover.h"

#include "base/memory.h"
#include "proto/transport/connection_codec.h"
#include "room/match/match_handover.h"

struct handed_session {
    struct session *session;
    int catalog;
};

void session_handover_visit_credential(struct codec *codec, void *record)
{
    struct credential *credential = record;
    CODEC_RANGE(codec, credential->kind, CREDENTIAL_NONE, CREDENTIAL_SSH);
    CODEC_BYTES(codec, credential->key);
    CODEC_BYTES(codec, credential->certificate);
}

static void visit_session(struct codec *codec, void *record)
{
    struct handed_session *handed = record;
    struct session *session = handed->session;
    CODEC_RANGE(codec, handed->catalog, 0, MAX_HANDED_CATALOGS);
    CODEC_RANGE(codec, session->stage, SESSION_GREETING, SESSION_CLOSING);
    CODEC_ANY(codec, session->serial);
    CODEC_ANY(codec, session->deadline_ms);
    codec_record(codec, &session->credential, session_handover_visit_credential);
    CODEC_TEXT(codec, session->folded);
    codec_record(codec, &session->address, connection_codec_visit_address);
    CODEC_ANY(codec, session->counts_as_player);
    CODEC_RANGE(codec, session->usage.asset_parts, 0, INT32_MAX / 2);
    CODEC_ANY(codec, session->loan.epoch);

    codec_record(codec, &session->connection, connection_codec_visit_connection);
    session->id = session->connection.id;
    CODEC_RANGE(codec, session->revision, REVISION_FIRST_RELEASE, REVISION_NEWEST);
    CODEC_RANGE(codec, session->way_in, WAY_UNKNOWN, WAY_IN_COUNT - 1);
}

bool session_handover_save(struct session *session, int catalog, struct buffer *state)
{
    struct match_handover viewer = {.match = session->loan.lent_to,
                                    .connection = &session->connection};
    return record_append_fields(state, HANDOVER_SESSION, &(struct handed_session){session, catalog},
                                visit_session) &&
           (viewer.match == NULL ||
            record_append_fields(state, HANDOVER_VIEWER, &viewer, match_handover_visit_viewer));
}

struct session *session_handover_load(struct sessions *sessions, const struct record *record,
                                      const struct catalog *const *catalogs)
{
    struct session *session = memory_new(1, sizeof *session);
    struct handed_session handed = {session};
    if (!record_read_fields(record, &handed, visit_session) ||
        sessions_find(sessions, session->id) != NULL) {
        connection_destroy(&session->connection);
        free(session);
        return NULL;
    }

    session->catalog = catalogs[handed.catalog];
    sessions_add(sessions, session);
    return session;
}

bool session_handover_load_viewer(struct session *session, const struct record *record)
{
    struct match_handover viewer = {.match = session->loan.wanted,
                                    .connection = &session->connection};
    if (viewer.match == NULL || session->loan.lent_to != NULL) {
        return false;
    }

    session_set_busy(session, false);
    session->loan.lent_to = viewer.match;
    return record_read_fields(record, &viewer, match_handover_visit_viewer);
}
