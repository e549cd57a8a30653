/* Builds a shard from a handover, checking each part against the others. */
#include "base/macros.h"
#include "base/memory.h"
#include "room/match/match_handover.h"
#include "shardd/rooms/catalogs.h"
#include "shardd/social/shard_screen.h"
#include "shardd/upgrade/fields.h"
#include "shardd/upgrade/handover.h"
#include "shardd/players/player.h"
#include "shardd/rooms/watch.h"

#include <stdlib.h>
#include <string.h>

struct loading {
    struct shard *shard;
    struct error *error;
    struct asset_set files;
    const struct catalog *catalogs[MAX_HANDED_CATALOGS + 1];
    int catalog_count;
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
    return record_read_fields(record, &setting, fields_of_setting) &&
           setting_assign(&settings_table, &loading->shard->settings, setting.key, setting.value,
                          loading->error);
}

static bool load_acceptor(struct loading *loading, const struct record *record)
{
    return loading->shard->acceptor.pending_count == 0 &&
           record_read_fields(record, &loading->shard->acceptor, acceptor_visit);
}

static bool is_text(const struct buffer *buffer)
{
    return buffer->size > 0 && buffer->bytes[buffer->size - 1] == 0;
}

static bool load_asset(struct loading *loading, const struct record *record)
{
    struct handed_asset asset = {0};
    bool loaded = record_read_fields(record, &asset, fields_of_asset) && is_text(&asset.name) &&
                  is_text(&asset.text) &&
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
    if (catalog != NULL) {
        loading->catalogs[++loading->catalog_count] = edition_keep(loading->shard, catalog);
    }
    return catalog != NULL;
}

static bool load_room(struct loading *loading, const struct record *record)
{
    struct shard *shard = loading->shard;
    struct handed_room handed = {memory_new(1, sizeof(struct room))};
    struct room *room = handed.room;

    room->catalog = record_read_fields(record, &handed, fields_of_room)
                        ? loading->catalogs[handed.catalog]
                        : NULL;
    if (room->catalog == NULL ||
        lobby_check_settings(&room->catalog->rules, &room->lobby.settings) != REFUSAL_NONE ||
        index_find(&shard->rooms_by_name, room->folded, strlen(room->folded)) != NULL) {
        free(room);
        return false;
    }

    room->lobby.rules = &room->catalog->rules;
    room_enlist(shard, room);
    room_note_change(shard, room, REFUSAL_NONE);
    loading->room = room;
    loading->player = NULL;
    loading->session = NULL;
    return true;
}

static bool load_member(struct loading *loading, const struct record *record)
{
    struct member member = {0};
    struct lobby *lobby = loading->room != NULL ? &loading->room->lobby : NULL;
    if (lobby == NULL || lobby->member_count == MAX_ROOM_MEMBERS ||
        !record_read_fields(record, &member, fields_of_member)) {
        return false;
    }

    lobby->members =
        memory_resize(lobby->members, (size_t)(lobby->member_count + 1) * sizeof member);
    lobby->members[lobby->member_count++] = member;
    return true;
}

static bool load_chat(struct loading *loading, const struct record *record)
{
    struct chat_line line = {0};
    bool loaded = record_read_fields(record, &line, message_visit_chat_line);
    chat_add(loading->room != NULL ? &loading->room->chat : &loading->shard->hall.chat, &line);
    return loaded;
}

static bool load_match(struct loading *loading, const struct record *record)
{
    struct room *room = loading->room;
    if (room == NULL || room->match != NULL || loading->player != NULL) {
        return false;
    }

    struct match_handover handed = {.setup = room_match_setup(loading->shard, room)};
    bool loaded = record_read_fields(record, &handed, match_handover_visit);
    room->match = handed.match;
    room->lobby.running = true;
    loading->shard->match_count++;
    loading->has_new_simulation |= handed.has_new_simulation;
    return loaded;
}

static bool has_place(struct room *room, const struct handed_player *handed)
{
    member_id id = handed->player->id;
    if (room == NULL || handed->watches) {
        return (room != NULL) == handed->watches;
    }
    return lobby_find(&room->lobby, id) != NULL &&
           (room->match == NULL || match_handover_has_member(room->match, id));
}

static bool load_player(struct loading *loading, const struct record *record)
{
    struct shard *shard = loading->shard;
    struct handed_player handed = {memory_new(1, sizeof(struct player))};
    struct player *player = handed.player;
    if (!record_read_fields(record, &handed, fields_of_player) ||
        !has_place(loading->room, &handed) || player_find(shard, player->folded) != NULL ||
        player_find_account(shard, player->account) != NULL) {
        free(player);
        return false;
    }

    player_enlist(shard, player);
    if (handed.watches) {
        watch_begin(player, loading->room);
    } else if (loading->room != NULL) {
        player->room = loading->room;
        LIST_INSERT_HEAD(&loading->room->players, player, room_link);
    } else if (handed.in_hall) {
        hall_put_first(&shard->hall, player);
    }
    loading->player = player;
    loading->session = NULL;
    return true;
}

static bool load_session(struct loading *loading, const struct record *record)
{
    struct handed_session handed = {memory_new(1, sizeof(struct session))};
    struct session *session = handed.session;
    struct player *player = loading->player;
    if (!record_read_fields(record, &handed, fields_of_session) ||
        session_find(loading->shard, session->id) != NULL ||
        (player != NULL && player->session != NULL)) {
        connection_destroy(&session->connection);
        free(session);
        return false;
    }

    session->catalog = loading->catalogs[handed.catalog];
    if (player != NULL) {
        session->player = player;
        player->session = session;
    }
    session_enlist(loading->shard, session);
    loading->session = session;
    return true;
}

/* Only this record makes a loan. A connection that has just ended is at home, although its player
 * is still in the match. */
static bool load_viewer(struct loading *loading, const struct record *record)
{
    struct session *session = loading->session;
    struct match *match = loading->room != NULL ? loading->room->match : NULL;
    if (session == NULL || session->player == NULL || session->lent_to != NULL || match == NULL) {
        return false;
    }

    session_mark_lent(loading->shard, session, match);
    return record_read_fields(
        record, &(struct match_handover){.match = match, .connection = &session->connection},
        match_handover_visit_viewer);
}

static loader *const loaders[] = {
    [HANDOVER_SETTING] = load_setting, [HANDOVER_ACCEPTOR] = load_acceptor,
    [HANDOVER_ASSET] = load_asset,     [HANDOVER_CATALOG] = load_catalog,
    [HANDOVER_ROOM] = load_room,       [HANDOVER_MEMBER] = load_member,
    [HANDOVER_CHAT] = load_chat,       [HANDOVER_MATCH] = load_match,
    [HANDOVER_PLAYER] = load_player,   [HANDOVER_SESSION] = load_session,
    [HANDOVER_VIEWER] = load_viewer,
};

static bool load_all(struct loading *loading, struct record_reader *reader)
{
    struct record record;
    if (!record_next(reader, &record) || record.type != HANDOVER_SHARD ||
        !record_read_fields(&record, loading->shard, fields_of_shard)) {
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
        handover_abandon(shard);
        return false;
    }

    /* Clients that predicted with the old simulation must hear that it has gone. */
    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions, link) {
        if (loading.has_new_simulation) {
            session_recall(session);
        }
    }
    return true;
}
