#include "client/session/lookups.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"

/* `kept` is an earlier copy, or NULL. */
static void *keep(void *kept, const void *answer, size_t size)
{
    kept = kept != NULL ? kept : memory_new(1, size);
    memory_copy_sparsely(kept, answer, size);
    return kept;
}

static void offer_people(struct people_lookup *lookup, const struct people *people)
{
    if (lookup->is_wanted && people->asked.first == lookup->question.first &&
        strcmp(people->asked.starting, lookup->question.starting) == 0) {
        lookup->answer = keep(lookup->answer, people, sizeof *people);
        lookup->is_awaited = false;
        lookup->answers++;
    }
}

void lookups_take_people(struct lookups *lookups, const struct people *people)
{
    offer_people(&lookups->list, people);
    offer_people(&lookups->names, people);
}

static bool is_same_name(const char *first, const char *second)
{
    char first_folded[NAME_KEY_SIZE];
    char second_folded[NAME_KEY_SIZE];
    return name_fold(first_folded, first) && name_fold(second_folded, second) &&
           strcmp(first_folded, second_folded) == 0;
}

void lookups_take_profile(struct lookups *lookups, const struct player_profile *profile)
{
    if (lookups->wanted_player[0] != '\0' &&
        (!profile->found || is_same_name(profile->record.name, lookups->wanted_player))) {
        lookups->profile = keep(lookups->profile, profile, sizeof *profile);
    }
}

void lookups_take_census(struct lookups *lookups, const struct census *census)
{
    if (lookups->wants_census) {
        lookups->census = keep(lookups->census, census, sizeof *census);
    }
}

void lookups_take_commands(struct lookups *lookups, const struct command_list *commands)
{
    if (lookups->wants_commands) {
        lookups->commands = keep(lookups->commands, commands, sizeof *commands);
    }
}

void lookups_drop_people(struct people_lookup *lookup)
{
    if (lookup->is_wanted) {
        free(lookup->answer);
        *lookup = (struct people_lookup){.answers = lookup->answers};
    }
}

void lookups_drop_profile(struct lookups *lookups)
{
    if (lookups->wanted_player[0] != '\0') {
        free(lookups->profile);
        lookups->profile = NULL;
        lookups->wanted_player[0] = '\0';
    }
}

void lookups_drop_commands(struct lookups *lookups)
{
    if (lookups->wants_commands) {
        free(lookups->commands);
        lookups->commands = NULL;
        lookups->wants_commands = false;
    }
}

void lookups_drop_all(struct lookups *lookups)
{
    lookups_drop_people(&lookups->list);
    lookups_drop_people(&lookups->names);
    lookups_drop_profile(lookups);
    lookups_drop_commands(lookups);
    if (lookups->wants_census) {
        free(lookups->census);
        lookups->census = NULL;
        lookups->wants_census = false;
    }
}

const struct command_listing *lookups_find_command(const struct lookups *lookups, const char *name)
{
    for (int i = 0; lookups->commands != NULL && i < lookups->commands->rows_count; i++) {
        if (strcasecmp(lookups->commands->rows[i].name, name) == 0) {
            return &lookups->commands->rows[i];
        }
    }
    return NULL;
}
