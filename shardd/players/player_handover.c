#include "shardd/players/player_handover.h"

#include "base/array.h"
#include "proto/transport/connection_codec.h"
#include "shardd/players/hearing.h"
#include "shardd/sessions/session_handover.h"

struct handed_player {
    struct player *player;
    bool is_watching;
    bool is_browsing;
};

static void visit_invitation(struct codec *codec, void *record)
{
    struct invitation *invitation = record;
    CODEC_TEXT(codec, invitation->host);
    CODEC_TEXT(codec, invitation->room);
    CODEC_ANY(codec, invitation->until_ms);
}

static void visit_company(struct codec *codec, void *record)
{
    struct company *company = record;
    CODEC_ANY(codec, company->circle.is_hidden);
    HANDOVER_ARRAY(codec, &company->invitations, MAX_INVITATIONS_HELD, visit_invitation);
    CODEC_TEXT(codec, company->reply_to);
    codec_buffer(codec, &company->heard, MAX_HEARD_BYTES);
    CODEC_ANY(codec, company->last_heard_id);
}

static void visit_relation(struct codec *codec, void *record)
{
    struct relation *relation = record;
    CODEC_ANY(codec, relation->account);
    CODEC_TEXT(codec, relation->name.shown);
    CODEC_TEXT(codec, relation->name.folded);
    CODEC_RANGE(codec, relation->friendship, FRIENDSHIP_NONE, FRIENDSHIP_MUTUAL);
    CODEC_ANY(codec, relation->is_ignored);
    CODEC_ANY(codec, relation->is_program);
}

static void visit_visit_row(struct codec *codec, void *record)
{
    struct visit_row *row = record;
    CODEC_RANGE(codec, row->started_s, 0, INT64_MAX / 2);
    CODEC_ANY(codec, row->tag);
    CODEC_RANGE(codec, row->way, WAY_UNKNOWN, WAY_IN_COUNT - 1);
    CODEC_RANGE(codec, row->seen_s, 0, INT64_MAX / 2);
    CODEC_ANY(codec, row->online_at_start);
}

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
    bool is_admin = codec_between(codec, player->rights.role == ROLE_ADMIN, INT64_MIN, INT64_MAX);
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

    CODEC_RANGE(codec, player->rights.role, ROLE_PLAYER, ROLE_ADMIN);
    if (is_admin) {
        player->rights.role = ROLE_ADMIN; /* the first release says only that */
    }
    codec_record(codec, &player->company, visit_company);
    CODEC_RANGE(codec, player->idleness.total_ms, 0, INT32_MAX);
    CODEC_RANGE(codec, player->idleness.stage, IDLE_UNWARNED, IDLE_DEPOSED);
    CODEC_ANY(codec, player->is_restored);

    CODEC_TEXT(codec, player->allegiance.season.text);
    CODEC_RANGE(codec, player->allegiance.side, 0, TEAM_SIDES - 1);
    CODEC_RANGE(codec, player->allegiance.fought_s, 0, INT64_MAX / 2);

    codec_record(codec, &player->visit, visit_visit_row);
    CODEC_RANGE(codec, player->silent_since_s, 0, INT64_MAX / 2);
}

bool player_handover_save(struct player *player, struct buffer *state)
{
    struct handed_player handed = {player, player->location == LOCATION_WATCHING,
                                   player->location == LOCATION_SHARD_SCREEN};
    bool saved = record_append_fields(state, HANDOVER_PLAYER, &handed, visit_player);

    const struct social_circle *circle = &player->company.circle;
    for (int i = 0; saved && i < circle->count; i++) {
        saved = record_append_fields(state, HANDOVER_RELATION, &circle->all[i], visit_relation);
    }
    return saved;
}

struct player *player_handover_load(struct players *players, const struct record *record,
                                    enum location *location)
{
    struct player *player = memory_new(1, sizeof *player);
    struct handed_player handed = {player};
    if (!record_read_fields(record, &handed, visit_player) ||
        players_find(players, player->folded) != NULL ||
        players_find_account(players, player->account) != NULL) {
        player_free(player);
        return NULL;
    }

    *location = handed.is_browsing ? LOCATION_SHARD_SCREEN : LOCATION_NONE;
    if (handed.is_watching) {
        *location = LOCATION_WATCHING;
    }
    players_add(players, player);
    return player;
}

bool player_handover_load_relation(struct player *player, const struct record *record)
{
    struct social_circle *circle = &player->company.circle;
    return circle->count < MAX_RELATIONS &&
           record_read_fields(record, ARRAY_APPEND(circle), visit_relation);
}
