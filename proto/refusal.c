#include "proto/refusal.h"

const char *refusal_text(enum refusal refusal)
{
#define X(name, words) words,
    static const char *const texts[] = {REFUSALS(X)};
#undef X
    return texts[refusal];
}
