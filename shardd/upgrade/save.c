/* Writes a frozen shard's state. */
#include "base/text.h"
#include "room/match/match_handover.h"
#include "shardd/upgrade/fields.h"
#include "shardd/upgrade/handover.h"
#include "shardd/players/player.h"

#include <string.h>

struct saving {
    struct shard *shard;
    struct buffer *state;
    const struct catalog *catalogs[MAX_HANDED_CATALOGS];
    int catalog_count;
    bool failed;
};

static void add(struct saving *saving, enum handover_record type, void *thing, codec_visitor *visit)
{
    saving->failed |= !record_append_fields(saving->state, type, thing, visit);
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
        saving->failed |= catalog != NULL;
        return 0;
    }

    for (const struct asset *asset = catalog->files.assets;
         asset < catalog->files.assets + catalog->files.count; asset++) {
        add(saving, HANDOVER_ASSET,
            &(struct handed_asset){as_buffer(asset->name), as_buffer(asset->text)},
            fields_of_asset);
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
        setting_format(row, &saving->shard->settings, setting.value);
        add(saving, HANDOVER_SETTING, &setting, fields_of_setting);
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
    add(saving, HANDOVER_SESSION,
        &(struct handed_session){session, add_catalog(saving, session->catalog)},
        fields_of_session);
    if (session->lent_to != NULL) {
        add(saving, HANDOVER_VIEWER,
            &(struct match_handover){.match = session->lent_to, .connection = &session->connection},
            match_handover_visit_viewer);
    }
}

static void add_player(struct saving *saving, struct player *player)
{
    add(saving, HANDOVER_PLAYER,
        &(struct handed_player){player, player->watched != NULL, player->in_hall},
        fields_of_player);
    if (player->session != NULL) {
        add_session(saving, player->session);
    }
}

static void add_room(struct saving *saving, struct room *room)
{
    add(saving, HANDOVER_ROOM, &(struct handed_room){room, add_catalog(saving, room->catalog)},
        fields_of_room);
    for (int i = 0; i < room->lobby.member_count; i++) {
        add(saving, HANDOVER_MEMBER, &room->lobby.members[i], fields_of_member);
    }
    add_chat(saving, &room->chat);
    if (room->match != NULL) {
        add(saving, HANDOVER_MATCH, &(struct match_handover){.match = room->match},
            match_handover_visit);
    }

    struct player *player;
    LIST_FOREACH (player, &room->players, room_link) {
        add_player(saving, player);
    }
    LIST_FOREACH (player, &room->spectators, room_link) {
        add_player(saving, player);
    }
}

bool handover_save(struct shard *shard, struct buffer *state, struct error *error)
{
    struct saving saving = {shard, state};
    add(&saving, HANDOVER_SHARD, shard, fields_of_shard);
    add_settings(&saving);
    add(&saving, HANDOVER_ACCEPTOR, &shard->acceptor, acceptor_visit);
    add_chat(&saving, &shard->hall.chat);

    struct session *session;
    TAILQ_FOREACH (session, &shard->sessions, link) {
        if (session->player == NULL) {
            add_session(&saving, session);
        }
    }

    struct player *player;
    TAILQ_FOREACH_REVERSE(player, &shard->players, player_list, link)
    {
        if (player->room == NULL && player->watched == NULL) {
            add_player(&saving, player);
        }
    }

    struct room *room;
    TAILQ_FOREACH (room, &shard->rooms, link) {
        if (!room->closed) {
            add_room(&saving, room);
        }
    }

    record_append(state, HANDOVER_END, NULL, 0);
    return !saving.failed || FAIL(error, "the shard's state is beyond what a handover can hold");
}
