#include "shardd/cluster/held_names.h"

#include <sodium.h>

#include "base/array.h"

enum {
    RELEASE_WITHIN_MS = 25
};

enum release {
    RELEASE_NONE,
    RELEASE_WAITING,
    RELEASE_MARKED
};

struct held_name {
    LIST_ENTRY(held_name) link;
    struct index_entry entry;
    struct lease_name name;
    int uses[NAME_USES];
    enum release release;
    bool has_ticket;
    struct ticket ticket;
};

struct lease_name held_names_hash(const char *folded)
{
    struct lease_name name;
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)folded, strlen(folded), NULL, 0);
    sodium_bin2hex(name.text, sizeof name.text, hash, sizeof name.text / 2);
    return name;
}

static struct held_name *find_or_add(struct held_names *names, const struct lease_name *name)
{
    struct held_name *held = index_find(&names->by_name, name, sizeof *name);
    if (held == NULL) {
        held = memory_new(1, sizeof *held);
        held->name = *name;
        index_add(&names->by_name, &held->entry, &held->name, sizeof held->name, held);
        LIST_INSERT_HEAD(&names->all, held, link);
    }
    return held;
}

static bool is_used(const struct held_name *held)
{
    return held->uses[NAME_WANTED] > 0 || held->uses[NAME_LEASED] > 0;
}

static void end_release(struct held_names *names, struct held_name *held)
{
    held->release = RELEASE_NONE;
    held->has_ticket = false;
    if (!is_used(held)) {
        index_remove(&names->by_name, &held->entry);
        LIST_REMOVE(held, link);
        free(held);
    }
}

void held_names_count(struct held_names *names, const struct lease_name *name, enum name_use use,
                      int change)
{
    struct membership *membership = names->membership;
    struct held_name *held = find_or_add(names, name);
    held->uses[use] += change;
    if (is_used(held)) {
        return;
    }

    if (membership->state == CLUSTER_OFF) {
        end_release(names, held);
    } else if (!held->has_ticket) {
        held->release = RELEASE_WAITING;
    }
    if (membership->state == CLUSTER_OPEN) {
        membership->sync_due_ms =
            MIN(membership->sync_due_ms, membership->context->now_ms + RELEASE_WITHIN_MS);
    }
}

void held_names_add_ticket(struct held_names *names, const struct ticket *ticket)
{
    struct held_name *held = find_or_add(names, &ticket->name);
    held->release = RELEASE_WAITING;
    held->has_ticket = true;
    held->ticket = *ticket;
    names->membership->sync_due_ms = 0;
}

void held_names_mark_releases(struct held_names *names)
{
    struct held_name *held;
    LIST_FOREACH (held, &names->all, link) {
        if (held->release == RELEASE_WAITING) {
            held->release = RELEASE_MARKED;
        }
    }
}

void held_names_report(struct held_names *names, bool may_release, struct lease_report *report)
{
    struct held_name *next;
    for (struct held_name *held = LIST_FIRST(&names->all); held != NULL; held = next) {
        next = LIST_NEXT(held, link);
        if (report->lists_all && held->uses[NAME_LEASED] > 0) {
            *ARRAY_APPEND(&report->all) = held->name;
        }
        if (!may_release || held->release != RELEASE_MARKED) {
            continue;
        }

        if (held->has_ticket) {
            *ARRAY_APPEND(&report->tickets) = held->ticket;
        }
        if (!is_used(held)) {
            *ARRAY_APPEND(&report->released) = held->name;
        }
        end_release(names, held);
    }
}

void held_names_free_report(struct lease_report *report)
{
    free(report->all.all);
    free(report->released.all);
    free(report->tickets.all);
}

void held_names_drop_releases(struct held_names *names)
{
    struct held_name *next;
    for (struct held_name *held = LIST_FIRST(&names->all); held != NULL; held = next) {
        next = LIST_NEXT(held, link);
        end_release(names, held);
    }
}
