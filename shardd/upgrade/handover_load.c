#include "shardd/upgrade/handover_load.h"

#include "shardd/people/party_handover.h"
#include "shardd/players/player_handover.h"
#include "shardd/rooms/room_handover.h"
#include "shardd/sessions/loan.h"
#include "shardd/sessions/session_handover.h"
#include "shardd/upgrade/freeze.h"
#include "shardd/upgrade/shard_fields.h"

struct loading {
    struct shard *shard;
    struct error *error;
    struct asset_set files;
    const struct catalog *catalogs[MAX_HANDED_CATALOGS + 1];
    int catalog_count;
    bool has_gained_expansion; /* which the clients of the old process were never sent */
    bool has_new_simulation;

    /* The latest of each, or NULL. */
    struct room *room;
    struct player *player;
    struct session *session;
};

/* Each returns whether the record made sense, and may set the error to say more. */
typedef bool loader(struct loading *loading, const struct record *record);

static bool load_setting(struct loading *loading, const struct record *record)
{
    struct handed_setting setting = {0};
    return record_read_fields(record, &setting, shard_fields_visit_setting) &&
           setting_assign(&settings_table, &loading->shard->context.settings, setting.key,
                          setting.value, loading->error);
}

static bool load_acceptor(struct loading *loading, const struct record *record)
{
    return loading->shard->sessions.acceptor.pending_count == 0 &&
           record_read_fields(record, &loading->shard->sessions.acceptor, acceptor_visit);
}

static bool is_text(const struct buffer *buffer)
{
    return buffer->size > 0 && buffer->bytes[buffer->size - 1] == 0;
}

static bool load_asset(struct loading *loading, const struct record *record)
{
    struct handed_asset asset = {0};
    bool loaded = record_read_fields(record, &asset, shard_fields_visit_asset) &&
                  is_text(&asset.name) && is_text(&asset.text) &&
                  asset_set_add(&loading->files, (const char *)asset.name.bytes,
                                (const char *)asset.text.bytes, loading->error);
    buffer_release(&asset.name);
    buffer_release(&asset.text);
    return loaded;
}

static bool load_catalog(struct loading *loading, const struct record *record)
{
    (void)record;
    struct catalog *catalog = loading->catalog_count < MAX_HANDED_CATALOGS
                                  ? catalog_compile(&loading->files, loading->error)
                                  : NULL;
    if (catalog == NULL) {
        return false;
    }

    bool had_expansion = catalog->rules.expansion.is_present;
    const struct catalog *kept = catalogs_inherit(&loading->shard->rooms.catalogs, catalog);
    loading->catalogs[++loading->catalog_count] = kept;
    if (kept->rules.expansion.is_present && !had_expansion) {
        loading->has_gained_expansion = true;
    }
    return true;
}

static bool load_room(struct loading *loading, const struct record *record)
{
    loading->room = room_handover_load(&loading->shard->rooms, record, loading->catalogs);
    loading->player = NULL;
    loading->session = NULL;
    return loading->room != NULL;
}

static bool load_member(struct loading *loading, const struct record *record)
{
    return loading->room != NULL && room_handover_load_member(loading->room, record);
}

static bool load_chat(struct loading *loading, const struct record *record)
{
    struct chat_line line = {0};
    bool loaded = record_read_fields(record, &line, message_visit_chat_line);
    chat_add(loading->room != NULL ? &loading->room->chat : &loading->shard->screen.chat, &line);
    return loaded;
}

static bool load_match(struct loading *loading, const struct record *record)
{
    return loading->room != NULL && loading->player == NULL &&
           room_handover_load_match(&loading->shard->rooms, loading->room, record,
                                    &loading->has_new_simulation);
}

static bool load_player(struct loading *loading, const struct record *record)
{
    struct shard *shard = loading->shard;
    enum location location;
    loading->player = player_handover_load(&shard->players, record, &location);
    loading->session = NULL;
    if (loading->player == NULL) {
        return false;
    }

    bool is_watching = location == LOCATION_WATCHING;
    if (loading->room != NULL) {
        return room_handover_restore_player(&shard->rooms, loading->room, loading->player,
                                            is_watching);
    }
    if (!is_watching) {
        players_locate(&shard->players, loading->player, LOCATION_SHARD_SCREEN, NULL);
    }
    return !is_watching;
}

static bool load_session(struct loading *loading, const struct record *record)
{
    struct player *player = loading->player;
    if (player != NULL && player->session != NULL) {
        return false;
    }

    struct session *session =
        session_handover_load(&loading->shard->sessions, record, loading->catalogs);
    if (session != NULL && loading->has_gained_expansion) {
        session->revision = REVISION_FIRST_RELEASE;
    }
    if (session != NULL && player != NULL) {
        session->player = player;
        player->session = session;
        session->loan.wanted = player->room != NULL ? room_live_match(player->room) : NULL;
        session->loan.member = player->location == LOCATION_ROOM ? player->id : 0;
    }
    loading->session = session;
    return session != NULL;
}

static bool load_viewer(struct loading *loading, const struct record *record)
{
    return loading->session != NULL && session_handover_load_viewer(loading->session, record);
}

static bool load_relation(struct loading *loading, const struct record *record)
{
    return loading->player != NULL && player_handover_load_relation(loading->player, record);
}

static bool load_party(struct loading *loading, const struct record *record)
{
    return party_handover_load(&loading->shard->people.parties, &loading->shard->players, record);
}

static bool load_vote(struct loading *loading, const struct record *record)
{
    return votes_load(&loading->shard->order.votes, record);
}

static loader *const loaders[] = {
    [HANDOVER_SETTING] = load_setting, [HANDOVER_ACCEPTOR] = load_acceptor,
    [HANDOVER_ASSET] = load_asset,     [HANDOVER_CATALOG] = load_catalog,
    [HANDOVER_ROOM] = load_room,       [HANDOVER_MEMBER] = load_member,
    [HANDOVER_CHAT] = load_chat,       [HANDOVER_MATCH] = load_match,
    [HANDOVER_PLAYER] = load_player,   [HANDOVER_SESSION] = load_session,
    [HANDOVER_VIEWER] = load_viewer,   [HANDOVER_RELATION] = load_relation,
    [HANDOVER_PARTY] = load_party,     [HANDOVER_VOTE] = load_vote,
};

static bool load_all(struct loading *loading, struct record_reader *reader)
{
    struct record record;
    if (!record_next(reader, &record) || record.type != HANDOVER_SHARD ||
        !record_read_fields(&record, loading->shard, shard_fields_visit_shard)) {
        return FAIL(loading->error, "the handover is damaged, or from a later version");
    }

    while (record_next(reader, &record) && record.type != HANDOVER_END) {
        error_set(loading->error, "the handover's record of type %d makes no sense", record.type);
        if (record.type < COUNT_OF(loaders) && loaders[record.type] != NULL &&
            !loaders[record.type](loading, &record)) {
            return false;
        }
    }
    return record.type == HANDOVER_END || FAIL(loading->error, "the handover is cut short");
}

bool handover_load(struct shard *shard, const uint8_t *state, size_t size, struct error *error)
{
    struct loading loading = {shard, error};
    bool loaded = load_all(&loading, &(struct record_reader){state, size});
    asset_set_free(&loading.files);
    if (!loaded) {
        freeze_abandon(shard);
        return false;
    }

    /* Clients that predicted with the old simulation must hear that it has gone. */
    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions.all, links.all) {
        if (loading.has_new_simulation) {
            loan_recall(session);
        }
    }
    return true;
}
