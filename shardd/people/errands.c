#include "shardd/people/errands.h"

#include "base/array.h"

bool errands_take(struct errands *errands, const char *folded, int64_t now_ms,
                  struct errand *errand)
{
    while (errands->count > 0 && errands->all[0].until_ms <= now_ms) {
        ARRAY_REMOVE(errands, 0);
    }

    for (int i = 0; i < errands->count; i++) {
        if (strcmp(errands->all[i].folded, folded) == 0) {
            *errand = errands->all[i];
            ARRAY_REMOVE(errands, i);
            return true;
        }
    }
    return false;
}

void errands_add(struct errands *errands, const struct errand *errand, int64_t now_ms)
{
    struct errand earlier;
    errands_take(errands, errand->folded, now_ms, &earlier);
    if (errands->count == MAX_ERRANDS) {
        ARRAY_REMOVE(errands, 0);
    }

    struct errand *added = ARRAY_APPEND(errands);
    *added = *errand;
    added->until_ms = now_ms + ERRAND_WAITS_MS;
}
