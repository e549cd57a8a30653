#include "shardd/upgrade/shard_fields.h"

#include "base/config/keyfile.h"

void shard_fields_visit_shard(struct codec *codec, void *record)
{
    struct shard *shard = record;
    codec_between(codec, HANDOVER_VERSION, 1, HANDOVER_VERSION);
    CODEC_RANGE(codec, shard->context.stage, SHARD_OPEN, SHARD_DRAINING);
    CODEC_ANY(codec, shard->lifecycle.exits);
    CODEC_RANGE(codec, shard->context.now_ms, 0, INT64_MAX / 2);
    CODEC_ANY(codec, shard->context.settings_version);
    CODEC_RANGE(codec, shard->players.last_id, 0, FIRST_BOT_ID);
    CODEC_RANGE(codec, shard->rooms.last_id, 0, INT32_MAX);
    CODEC_ANY(codec, shard->talk.last_line_id);
    CODEC_BYTES(codec, shard->status_query.secret);
    CODEC_RANGE(codec, shard->lookout.rests_until_ms, 0, INT64_MAX / 2);
}

void shard_fields_visit_setting(struct codec *codec, void *record)
{
    struct handed_setting *setting = record;
    CODEC_TEXT(codec, setting->key);
    CODEC_TEXT(codec, setting->value);
}

void shard_fields_visit_asset(struct codec *codec, void *record)
{
    struct handed_asset *asset = record;
    codec_buffer(codec, &asset->name, ASSET_NAME_SIZE);
    codec_buffer(codec, &asset->text, KEYFILE_MAX_SIZE + 1);
}
