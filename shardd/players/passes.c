#include "shardd/players/passes.h"

#include "base/array.h"
#include "base/text.h"
#include "shardd/common/handover_records.h"

static int index_of(const struct passes *passes, const char *folded)
{
    for (int i = 0; i < passes->count; i++) {
        if (strcmp(passes->all[i].folded, folded) == 0) {
            return i;
        }
    }
    return -1;
}

void passes_remove(struct passes *passes, const char *folded)
{
    int index = index_of(passes, folded);
    if (index >= 0) {
        ARRAY_REMOVE(passes, index);
    }
}

void passes_add(struct passes *passes, const char *folded, int64_t now_ms)
{
    passes_remove(passes, folded);
    if (passes->count == MAX_PASSES) {
        ARRAY_REMOVE(passes, 0);
    }

    struct pass *pass = ARRAY_APPEND(passes);
    TEXT_COPY(pass->folded, folded);
    pass->until_ms = now_ms + PASS_LASTS_MS;
}

bool passes_admit(const struct passes *passes, const char *folded, int64_t now_ms)
{
    int index = index_of(passes, folded);
    return index >= 0 && now_ms < passes->all[index].until_ms;
}

int64_t passes_end_ms(const struct passes *passes)
{
    return passes->count > 0 ? passes->all[passes->count - 1].until_ms : 0;
}

static void visit_pass(struct codec *codec, void *record)
{
    struct pass *pass = record;
    CODEC_TEXT(codec, pass->folded);
    CODEC_ANY(codec, pass->until_ms);
}

void passes_visit(struct codec *codec, void *record)
{
    struct passes *passes = record;
    HANDOVER_ARRAY(codec, passes, MAX_PASSES, visit_pass);
}
