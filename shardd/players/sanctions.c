#include "shardd/players/sanctions.h"

#include <string.h>

#include "base/array.h"

/* A suspect with the targets that would name them. */
struct aliases {
    const struct suspect *suspect;
    struct sanction by_name;
    struct sanction by_erased_name;
};

static struct aliases aliases_of(const struct suspect *suspect)
{
    struct aliases aliases = {.suspect = suspect};
    sanction_target_name(&aliases.by_name, suspect->folded);
    sanction_target_erased(&aliases.by_erased_name, suspect->folded);
    return aliases;
}

static bool names(const struct sanction *sanction, const struct aliases *aliases)
{
    const struct credential *credential = aliases->suspect->credential;
    if (sanction->is_network) {
        return network_contains(&sanction->network, aliases->suspect->address->ip);
    }
    return strcmp(sanction->target, aliases->by_name.target) == 0 ||
           strcmp(sanction->target, aliases->by_erased_name.target) == 0 ||
           sanction_has_key(sanction, credential->key) ||
           sanction_has_key(sanction, credential->certificate);
}

bool sanctions_covers(const struct sanction *sanction, const struct suspect *suspect)
{
    struct aliases aliases = aliases_of(suspect);
    return names(sanction, &aliases);
}

const struct sanction *sanctions_find(const struct sanctions *sanctions, enum sanction_kind kind,
                                      const struct suspect *suspect, int64_t now_s)
{
    struct aliases aliases = aliases_of(suspect);
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *sanction = &sanctions->all[i];
        if (sanction->kind == kind && sanction_is_in_force(sanction, now_s) &&
            names(sanction, &aliases)) {
            return sanction;
        }
    }
    return NULL;
}

void sanctions_remove(struct sanctions *sanctions, const struct sanction *sanction)
{
    int kept = 0;
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *other = &sanctions->all[i];
        if (other->kind != sanction->kind || strcmp(other->target, sanction->target) != 0) {
            sanctions->all[kept++] = *other;
        }
    }
    sanctions->count = kept;
}

void sanctions_expire(struct sanctions *sanctions, int64_t now_s)
{
    for (int i = sanctions->count - 1; i >= 0; i--) {
        struct sanction sanction = sanctions->all[i];
        if (!sanction_is_in_force(&sanction, now_s)) {
            sanctions_remove(sanctions, &sanction);
        }
    }
}

void sanctions_add(struct sanctions *sanctions, const struct sanction *sanction)
{
    sanctions_remove(sanctions, sanction);
    *ARRAY_APPEND(sanctions) = *sanction;
}

static struct sanction *find_on_name(struct sanctions *sanctions, enum sanction_kind kind,
                                     const char *folded)
{
    struct sanction wanted;
    sanction_target_name(&wanted, folded);
    for (int i = 0; i < sanctions->count; i++) {
        if (sanctions->all[i].kind == kind &&
            strcmp(sanctions->all[i].target, wanted.target) == 0) {
            return &sanctions->all[i];
        }
    }
    return NULL;
}

void sanctions_follow_key(struct sanctions *sanctions, const char *folded,
                          const uint8_t key[KEY_SIZE])
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        struct sanction *sanction = find_on_name(sanctions, kind, folded);
        if (sanction != NULL) {
            sanction_add_key(sanction, key);
        }
    }
}

void sanctions_follow_name(struct sanctions *sanctions, const char *folded, const char *new_folded)
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        const struct sanction *found = find_on_name(sanctions, kind, folded);
        if (found != NULL) {
            struct sanction sanction = *found;
            sanctions_remove(sanctions, &sanction);
            sanction_target_name(&sanction, new_folded);
            sanctions_add(sanctions, &sanction);
        }
    }
}

void sanctions_forget_name(struct sanctions *sanctions, const char *folded)
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        const struct sanction *found = find_on_name(sanctions, kind, folded);
        if (found != NULL) {
            struct sanction sanction = *found;
            sanctions_remove(sanctions, &sanction);
            sanction_make_anonymous(&sanction, folded);
            sanctions_add(sanctions, &sanction);
        }
    }
}
