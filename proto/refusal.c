#include "proto/refusal.h"

const char *refusal_text(enum refusal refusal)
{
#define X(name, words) words,
    static const char *const texts[] = {REFUSALS(X)};
#undef X
    return texts[refusal];
}

const char *refusal_name(enum refusal refusal)
{
#define X(name, words) #name,
    static const char *const names[] = {REFUSALS(X)};
#undef X
    return names[refusal];
}
