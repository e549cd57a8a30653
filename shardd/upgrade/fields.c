#include "shardd/upgrade/fields.h"

#include "base/config/keyfile.h"
#include "proto/transport/connection_codec.h"
#include "room/settings/room_settings.h"
#include "shardd/players/player.h"

void fields_of_shard(struct codec *codec, void *record)
{
    struct shard *shard = record;
    codec_between(codec, HANDOVER_VERSION, 1, HANDOVER_VERSION);
    CODEC_RANGE(codec, shard->stage, SHARD_OPEN, SHARD_DRAINING);
    CODEC_ANY(codec, shard->exits);
    CODEC_RANGE(codec, shard->now_ms, 0, INT64_MAX / 2);
    CODEC_ANY(codec, shard->settings_version);
    CODEC_RANGE(codec, shard->last_player_id, 0, FIRST_BOT_ID);
    CODEC_RANGE(codec, shard->last_room_id, 0, INT32_MAX);
    CODEC_ANY(codec, shard->last_chat_id);
}

void fields_of_setting(struct codec *codec, void *record)
{
    struct handed_setting *setting = record;
    CODEC_TEXT(codec, setting->key);
    CODEC_TEXT(codec, setting->value);
}

void fields_of_asset(struct codec *codec, void *record)
{
    struct handed_asset *asset = record;
    codec_buffer(codec, &asset->name, ASSET_NAME_SIZE);
    codec_buffer(codec, &asset->text, KEYFILE_MAX_SIZE + 1);
}

void fields_of_room(struct codec *codec, void *record)
{
    struct handed_room *handed = record;
    struct room *room = handed->room;
    CODEC_RANGE(codec, handed->catalog, 1, MAX_HANDED_CATALOGS);
    CODEC_RANGE(codec, room->id, 1, INT32_MAX);
    CODEC_TEXT(codec, room->name);
    CODEC_TEXT(codec, room->folded);
    CODEC_TEXT(codec, room->password);
    CODEC_ANY(codec, room->map_seed);
    CODEC_ANY(codec, room->results_until_ms);
    CODEC_RANGE(codec, room->recording.size, 0, MAX_REPLAY_SIZE);
    CODEC_ANY(codec, room->recording.has_stopped);

    struct lobby *lobby = &room->lobby;
    codec_record(codec, &lobby->settings, message_visit_room_settings);
    CODEC_ANY(codec, lobby->owner);
    CODEC_ANY(codec, lobby->starts_ms);
    int64_t points = codec_between(codec, MAX_VEHICLES, 0, MAX_VEHICLES);
    for (int point = 0; point < points; point++) {
        CODEC_RANGE(codec, lobby->crews[point].preset, 0, MAX_PRESETS - 1);
        CODEC_ANY(codec, lobby->crews[point].confirmed);
    }
}

void fields_of_member(struct codec *codec, void *record)
{
    struct member *member = record;
    CODEC_RANGE(codec, member->id, 1, INT32_MAX);
    CODEC_TEXT(codec, member->name);
    CODEC_ANY(codec, member->bot);
    CODEC_RANGE(codec, member->skill, 0, BOT_SKILLS - 1);
    CODEC_ANY(codec, member->ready);
    CODEC_RANGE(codec, member->point, NO_POINT, MAX_VEHICLES - 1);
    CODEC_RANGE(codec, member->seat, 0, MAX_SEATS - 1);
    CODEC_RANGE(codec, member->liking.faction, NO_FACTION, MAX_FACTIONS - 1);
    CODEC_RANGE(codec, member->liking.preset, -1, MAX_PRESETS - 1);
    CODEC_ANY(codec, member->asks);
    CODEC_ANY(codec, member->ask_lapses_ms);
}

static void fields_of_credential(struct codec *codec, void *record)
{
    struct credential *credential = record;
    CODEC_RANGE(codec, credential->kind, CREDENTIAL_NONE, CREDENTIAL_SSH);
    CODEC_BYTES(codec, credential->key);
    CODEC_BYTES(codec, credential->certificate);
}

void fields_of_player(struct codec *codec, void *record)
{
    struct handed_player *handed = record;
    struct player *player = handed->player;
    CODEC_ANY(codec, handed->watches);
    CODEC_ANY(codec, handed->in_hall);

    CODEC_RANGE(codec, player->id, 1, FIRST_BOT_ID - 1);
    CODEC_ANY(codec, player->account);
    CODEC_TEXT(codec, player->name);
    CODEC_TEXT(codec, player->folded);
    CODEC_ANY(codec, player->claimed);
    CODEC_ANY(codec, player->holds_key);
    CODEC_ANY(codec, player->admin);
    CODEC_TEXT(codec, player->choices.faction);
    CODEC_TEXT(codec, player->choices.preset);
    codec_record(codec, &player->credential, fields_of_credential);
    codec_record(codec, &player->address, state_visit_address);

    CODEC_ANY(codec, player->held_until_ms);
    CODEC_ANY(codec, player->away);
    CODEC_RANGE(codec, player->first_room, 0, INT32_MAX);
    CODEC_ANY(codec, player->settings_version);
    CODEC_ANY(codec, player->chat_seen);
}

void fields_of_session(struct codec *codec, void *record)
{
    struct handed_session *handed = record;
    struct session *session = handed->session;
    CODEC_RANGE(codec, handed->catalog, 0, MAX_HANDED_CATALOGS);
    CODEC_RANGE(codec, session->stage, SESSION_GREETING, SESSION_CLOSING);
    CODEC_ANY(codec, session->serial);
    CODEC_ANY(codec, session->deadline_ms);
    codec_record(codec, &session->credential, fields_of_credential);
    CODEC_TEXT(codec, session->folded);
    codec_record(codec, &session->address, state_visit_address);
    CODEC_ANY(codec, session->counts_as_player);
    CODEC_RANGE(codec, session->parts_sent, 0, INT32_MAX / 2);
    CODEC_ANY(codec, session->epoch);

    codec_record(codec, &session->connection, state_visit_connection);
    session->id = session->connection.id;
    CODEC_RANGE(codec, session->revision, REVISION_FIRST_RELEASE, REVISION_NEWEST);
}
