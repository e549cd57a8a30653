#include "shardd/history/profiles.h"

#include <string.h>

#include "base/text.h"
#include "room/catalog/lookup.h"
#include "shardd/people/people_list.h"
#include "shardd/records/profile.h"
#include "shardd/records/standings.h"
#include "shardd/sessions/question.h"
#include "shardd/sessions/session_send.h"

struct profile_question {
    struct question question;
    const struct people_state *people;
    const struct replays *replays;
    struct name name;
    struct player_profile profile;
};

static enum job_progress read_profile(struct question *question, struct database *database,
                                      bool writable)
{
    (void)writable;
    struct profile_question *asked = CONTAINER_OF(question, struct profile_question, question);
    int64_t id = standings_find(database, asked->name.shown);
    profile_read(database, id, &asked->profile);
    standings_read_folded(database, id, asked->name.folded);
    return JOB_FINISHED;
}

static void send_profile(struct question *question, struct session *session)
{
    struct profile_question *asked = CONTAINER_OF(question, struct profile_question, question);
    struct player_profile *profile = &asked->profile;
    const struct rooms *rooms = asked->people->rooms;
    if (session == NULL) {
        return;
    }

    if (profile->found) {
        TEXT_COPY(asked->name.shown, profile->record.name);
        people_list_describe(asked->people, session->player, &asked->name, &profile->person);
        profile->person.program = profile->record.program;
    }

    const struct ruleset *rules = &rooms->catalogs.newest->rules;
    int preset = catalog_find_preset(rules, profile->favourite_vehicle);
    TEXT_COPY(profile->favourite_vehicle, preset >= 0 ? rules->presets[preset].name : "");

    /* That of a running match would show where everyone is. */
    for (int i = 0; i < profile->matches_count; i++) {
        if (replays_find_room(asked->replays, profile->matches[i].id.bytes) != NULL) {
            profile->matches[i].lacks_replay = true;
        }
    }
    session_tell(session, MESSAGE_PLAYER, profile);
}

enum refusal profiles_ask(const struct people_state *people, const struct replays *replays,
                          struct session *session, const char *name)
{
    struct profile_question asked = {
        {.request = MESSAGE_ASK_PLAYER, .run = read_profile, .answer = send_profile},
        people,
        replays};
    TEXT_COPY(asked.name.shown, name);
    return QUESTION_ASK(people->store, session, &asked);
}
