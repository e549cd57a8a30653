/* The records of a handover that belong to no one floor: the shard's counts, a setting and an
 * asset.
 */
#pragma once

#include "shardd/common/handover_records.h"
#include "shardd/shard/shard.h"

struct handed_setting {
    char key[CODE_SIZE];
    char value[SETTING_TEXT_SIZE];
};

/* Each with a zero byte after it. */
struct handed_asset {
    struct buffer name;
    struct buffer text;
};

codec_visitor shard_fields_visit_shard, shard_fields_visit_setting, shard_fields_visit_asset;
