#include "shardd/players/sanctions.h"

#include <string.h>

#include "base/array.h"
#include "shardd/players/sanction_index.h"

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

/* Changes are rare, and this takes about a millisecond for as many as there may be. */
static void index_afresh(struct sanctions *sanctions)
{
    sanction_index_free(sanctions->index);
    sanctions->index = sanction_index_new(sanctions);
}

void sanctions_replace(struct sanctions *sanctions, struct sanctions *loaded)
{
    sanctions_clear(sanctions);
    *sanctions = *loaded;
    *loaded = (struct sanctions){0};
    index_afresh(sanctions);
}

void sanctions_clear(struct sanctions *sanctions)
{
    sanction_index_free(sanctions->index);
    free(sanctions->all);
    *sanctions = (struct sanctions){0};
}

struct suspect_search {
    const struct sanctions *sanctions;
    enum sanction_kind kind;
    struct aliases aliases;
    int64_t now_s;
    const struct sanction *found;
};

static void try_on_suspect(void *context, int position)
{
    struct suspect_search *search = context;
    const struct sanction *sanction = &search->sanctions->all[position];
    if ((search->found == NULL || sanction < search->found) && sanction->kind == search->kind &&
        sanction_is_in_force(sanction, search->now_s) && names(sanction, &search->aliases)) {
        search->found = sanction;
    }
}

const struct sanction *sanctions_find(const struct sanctions *sanctions, enum sanction_kind kind,
                                      const struct suspect *suspect, int64_t now_s)
{
    const struct sanction_index *index = sanctions->index;
    struct suspect_search search = {sanctions, kind, aliases_of(suspect), now_s};
    sanction_index_visit_target(index, search.aliases.by_name.target, try_on_suspect, &search);
    sanction_index_visit_target(index, search.aliases.by_erased_name.target, try_on_suspect,
                                &search);
    sanction_index_visit_key(index, suspect->credential->key, try_on_suspect, &search);
    sanction_index_visit_key(index, suspect->credential->certificate, try_on_suspect, &search);
    sanction_index_visit_address(index, suspect->address->ip, try_on_suspect, &search);
    return search.found;
}

/* Returns whether there was one. The index is then out of date. */
static bool take_out(struct sanctions *sanctions, const struct sanction *sanction)
{
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *other = &sanctions->all[i];
        if (other->kind == sanction->kind && strcmp(other->target, sanction->target) == 0) {
            ARRAY_REMOVE(sanctions, i);
            return true;
        }
    }
    return false;
}

void sanctions_remove(struct sanctions *sanctions, const struct sanction *sanction)
{
    if (take_out(sanctions, sanction)) {
        index_afresh(sanctions);
    }
}

void sanctions_expire(struct sanctions *sanctions, int64_t now_s)
{
    int kept = 0;
    for (int i = 0; i < sanctions->count; i++) {
        if (!sanction_is_in_force(&sanctions->all[i], now_s)) {
            continue;
        }
        if (kept < i) {
            sanctions->all[kept] = sanctions->all[i];
        }
        kept++;
    }

    if (kept < sanctions->count) {
        sanctions->count = kept;
        index_afresh(sanctions);
    }
}

void sanctions_add(struct sanctions *sanctions, const struct sanction *sanction)
{
    take_out(sanctions, sanction);
    *ARRAY_APPEND(sanctions) = *sanction;
    index_afresh(sanctions);
}

struct target_search {
    struct sanctions *sanctions;
    struct sanction wanted;
    struct sanction *found;
};

static void try_on_target(void *context, int position)
{
    struct target_search *search = context;
    struct sanction *sanction = &search->sanctions->all[position];
    if (sanction->kind == search->wanted.kind &&
        strcmp(sanction->target, search->wanted.target) == 0) {
        search->found = sanction;
    }
}

static struct sanction *find_on_name(struct sanctions *sanctions, enum sanction_kind kind,
                                     const char *folded)
{
    struct target_search search = {sanctions, .wanted.kind = kind};
    sanction_target_name(&search.wanted, folded);
    sanction_index_visit_target(sanctions->index, search.wanted.target, try_on_target, &search);
    return search.found;
}

void sanctions_follow_key(struct sanctions *sanctions, const char *folded,
                          const uint8_t key[KEY_SIZE])
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        struct sanction *sanction = find_on_name(sanctions, kind, folded);
        if (sanction == NULL) {
            continue;
        }

        int known_keys = sanction->key_count;
        sanction_add_key(sanction, key);
        if (sanction->key_count > known_keys) {
            index_afresh(sanctions);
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
