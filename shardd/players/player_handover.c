#include "shardd/players/player_handover.h"

#include "base/memory.h"
#include "proto/transport/connection_codec.h"
#include "shardd/sessions/session_handover.h"

struct handed_player {
    struct player *player;
    bool is_watching;
    bool is_browsing;
};

static void visit_player(struct codec *codec, void *record)
{
    struct handed_player *handed = record;
    struct player *player = handed->player;
    CODEC_ANY(codec, handed->is_watching);
    CODEC_ANY(codec, handed->is_browsing);

    CODEC_RANGE(codec, player->id, 1, FIRST_BOT_ID - 1);
    CODEC_ANY(codec, player->account);
    CODEC_TEXT(codec, player->name);
    CODEC_TEXT(codec, player->folded);
    CODEC_ANY(codec, player->rights.is_claimed);
    CODEC_ANY(codec, player->rights.holds_key);
    CODEC_ANY(codec, player->rights.is_admin);
    CODEC_TEXT(codec, player->choices.faction);
    CODEC_TEXT(codec, player->choices.preset);
    codec_record(codec, &player->credential, session_handover_visit_credential);
    codec_record(codec, &player->address, connection_codec_visit_address);

    CODEC_ANY(codec, player->held_until_ms);
    CODEC_ANY(codec, player->away);
    CODEC_RANGE(codec, player->sent.first_room, 0, INT32_MAX);
    CODEC_ANY(codec, player->sent.settings);
    CODEC_ANY(codec, player->sent.chat_line);
    codec_record(codec, &player->record, message_visit_player_record);
}

bool player_handover_save(struct player *player, struct buffer *state)
{
    struct handed_player handed = {player, player->location == LOCATION_WATCHING,
                                   player->location == LOCATION_SHARD_SCREEN};
    return record_append_fields(state, HANDOVER_PLAYER, &handed, visit_player);
}

struct player *player_handover_load(struct players *players, const struct record *record,
                                    enum location *location)
{
    struct player *player = memory_new(1, sizeof *player);
    struct handed_player handed = {player};
    if (!record_read_fields(record, &handed, visit_player) ||
        players_find(players, player->folded) != NULL ||
        players_find_account(players, player->account) != NULL) {
        free(player);
        return NULL;
    }

    *location = handed.is_browsing ? LOCATION_SHARD_SCREEN : LOCATION_NONE;
    if (handed.is_watching) {
        *location = LOCATION_WATCHING;
    }
    players_add(players, player);
    return player;
}
