#include "shardd/upgrade/handover_save.h"

#include <string.h>

#include "base/text.h"
#include "shardd/people/party_handover.h"
#include "shardd/players/player_handover.h"
#include "shardd/rooms/room_handover.h"
#include "shardd/sessions/session_handover.h"
#include "shardd/upgrade/shard_fields.h"

struct saving {
    struct shard *shard;
    struct buffer *state;
    const struct catalog *catalogs[MAX_HANDED_CATALOGS];
    int catalog_count;
    bool failed;
};

static void check(struct saving *saving, bool was_saved)
{
    if (!was_saved) {
        saving->failed = true;
    }
}

static void add(struct saving *saving, enum handover_record type, void *thing, codec_visitor *visit)
{
    check(saving, record_append_fields(saving->state, type, thing, visit));
}

static struct buffer as_buffer(const char *text)
{
    return (struct buffer){.bytes = (uint8_t *)text, .size = strlen(text) + 1};
}

/* Returns its number, having written it if this is its first use. */
static int add_catalog(struct saving *saving, const struct catalog *catalog)
{
    for (int i = 0; i < saving->catalog_count; i++) {
        if (saving->catalogs[i] == catalog) {
            return i + 1;
        }
    }
    if (catalog == NULL || saving->catalog_count == MAX_HANDED_CATALOGS) {
        check(saving, catalog == NULL);
        return 0;
    }

    for (const struct asset *asset = catalog->files.assets;
         asset < catalog->files.assets + catalog->files.count; asset++) {
        add(saving, HANDOVER_ASSET,
            &(struct handed_asset){as_buffer(asset->name), as_buffer(asset->text)},
            shard_fields_visit_asset);
    }
    record_append(saving->state, HANDOVER_CATALOG, NULL, 0);
    saving->catalogs[saving->catalog_count] = catalog;
    return ++saving->catalog_count;
}

static void add_settings(struct saving *saving)
{
    for (const struct setting *row = settings_table.rows;
         row < settings_table.rows + settings_table.count; row++) {
        struct handed_setting setting;
        TEXT_COPY(setting.key, row->key);
        setting_format(row, &saving->shard->context.settings, setting.value);
        add(saving, HANDOVER_SETTING, &setting, shard_fields_visit_setting);
    }
}

static void add_chat(struct saving *saving, const struct chat *chat)
{
    for (int i = 0; i < chat->count; i++) {
        add(saving, HANDOVER_CHAT, chat->lines[i], message_visit_chat_line);
    }
}

static void add_session(struct saving *saving, struct session *session)
{
    int catalog = add_catalog(saving, session->catalog);
    check(saving, session_handover_save(session, catalog, saving->state));
}

static void add_player(struct saving *saving, struct player *player)
{
    check(saving, player_handover_save(player, saving->state));
    if (player->session != NULL) {
        add_session(saving, player->session);
    }
}

static void add_room(struct saving *saving, struct room *room)
{
    int catalog = add_catalog(saving, room->catalog);
    check(saving, room_handover_save(room, catalog, saving->state));
    add_chat(saving, &room->chat);
    check(saving, room_handover_save_match(room, saving->state));

    struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        add_player(saving, player);
    }
    LIST_FOREACH (player, &room->spectators, links.room) {
        add_player(saving, player);
    }
}

bool handover_save(struct shard *shard, struct buffer *state, struct error *error)
{
    struct saving saving = {shard, state};
    add(&saving, HANDOVER_SHARD, shard, shard_fields_visit_shard);
    add_settings(&saving);
    add(&saving, HANDOVER_ACCEPTOR, &shard->sessions.acceptor, acceptor_visit);
    add_chat(&saving, &shard->screen.chat);

    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions.all, links.all) {
        if (session->player == NULL) {
            add_session(&saving, session);
        }
    }

    struct player *player;
    TAILQ_FOREACH_REVERSE(player, &shard->players.all, player_list, links.all)
    {
        if (player->room == NULL) {
            add_player(&saving, player);
        }
    }

    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms.all, links.all) {
        if (!room->closed) {
            add_room(&saving, room);
        }
    }

    check(&saving, party_handover_save(&shard->people.parties, state));
    check(&saving, votes_save(&shard->order.votes, state));
    record_append(state, HANDOVER_END, NULL, 0);
    return !saving.failed || FAIL(error, "the shard's state is beyond what a handover can hold");
}
