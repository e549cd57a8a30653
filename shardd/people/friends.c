#include "shardd/people/friends.h"

#include "base/json.h"
#include "base/text.h"
#include "shardd/people/invitation.h"
#include "shardd/players/hearing.h"
#include "shardd/sessions/question.h"
#include "shardd/sessions/session_send.h"

struct reading_job {
    struct job job;
    struct people_state *people;
    int64_t account;
    member_id player_id;
    bool holds_key;
    struct social_circle circle;
    enum staff_role role;
};

struct change_question {
    struct question question;
    struct people_state *people;
    enum circle_change change;
    int64_t account;
    struct named other;
    int64_t now_s;
    bool was_made;
};

static struct name_label label_of(const struct relation *relation)
{
    return name_label(relation->name.shown, relation->is_program);
}

static void tell_of_request(struct people_state *people, const struct player *player,
                            const struct relation *asker)
{
    const char *name = asker->name.shown;
    struct prompt prompt = {.kind = PROMPT_FRIEND, .lasts_ms = PROMPT_LASTS_MS};
    TEXT_FORMAT(prompt.text, "%s asks to be your friend.", label_of(asker).text);
    TEXT_FORMAT(prompt.yes, "/friend \"%s\"", name);
    TEXT_FORMAT(prompt.no, "/unfriend \"%s\"", name);
    talk_tell(people->talk, player, "%s Type /friend %s to agree.", prompt.text, name);
    talk_prompt(player, &prompt);
}

static enum friendship friendship_with(const struct social_circle *circle, int64_t account)
{
    for (int i = 0; i < circle->count; i++) {
        if (circle->all[i].account == account) {
            return circle->all[i].friendship;
        }
    }
    return FRIENDSHIP_NONE;
}

static void tell_of_changes(struct people_state *people, const struct player *player,
                            const struct social_circle *now)
{
    const struct social_circle *before = &player->company.circle;
    for (int i = 0; i < now->count; i++) {
        const struct relation *relation = &now->all[i];
        enum friendship was = friendship_with(before, relation->account);
        if (relation->friendship == FRIENDSHIP_ASKED && was == FRIENDSHIP_NONE) {
            tell_of_request(people, player, relation);
        } else if (relation->friendship == FRIENDSHIP_MUTUAL && was != FRIENDSHIP_MUTUAL) {
            talk_tell(people->talk, player, "You and %s are friends now.", label_of(relation).text);
        }
    }
    for (int i = 0; i < before->count; i++) {
        if (before->all[i].friendship == FRIENDSHIP_ASKED &&
            friendship_with(now, before->all[i].account) != FRIENDSHIP_ASKED) {
            talk_prompt(player, &(struct prompt){.kind = PROMPT_FRIEND});
        }
    }
}

static enum job_progress read_circle(struct job *job, struct database *database, bool writable)
{
    (void)writable;
    struct reading_job *reading = CONTAINER_OF(job, struct reading_job, job);
    circle_read(database, reading->account, reading->holds_key, &reading->circle);
    reading->role = account_role(database, reading->account);
    return JOB_FINISHED;
}

static void release_reading(struct job *job)
{
    circle_free(&CONTAINER_OF(job, struct reading_job, job)->circle);
}

static void take_circle(struct people_state *people, struct player *player,
                        struct reading_job *reading)
{
    struct social_circle old = player->company.circle;
    tell_of_changes(people, player, &reading->circle);
    if (old.is_hidden != reading->circle.is_hidden) {
        people->rooms->version++;
    }

    player->company.circle = reading->circle;
    player->rights.role = player->rights.holds_key ? reading->role : ROLE_PLAYER;
    reading->circle = old;
}

static void finish_reading(struct job *job)
{
    struct reading_job *reading = CONTAINER_OF(job, struct reading_job, job);
    struct player *player = players_find_account(reading->people->players, reading->account);
    if (player != NULL && player->id == reading->player_id) {
        bool is_for_them = reading->holds_key == player->rights.holds_key;
        bool is_stale = player->company.circle_state == CIRCLE_TO_BE_READ_AGAIN || !is_for_them;
        player->company.circle_state = CIRCLE_CURRENT;
        if (!job->failed && is_for_them) {
            take_circle(reading->people, player, reading);
        }
        if (is_stale) {
            friends_refresh(reading->people, reading->account);
        }
    }
    release_reading(job);
}

void friends_refresh(struct people_state *people, int64_t account)
{
    struct player *player = players_find_account(people->players, account);
    if (player == NULL) {
        return;
    }
    if (player->company.circle_state != CIRCLE_CURRENT) {
        player->company.circle_state = CIRCLE_TO_BE_READ_AGAIN;
        return;
    }

    struct reading_job reading = {
        .job = {.run = read_circle, .finish = finish_reading, .abandon = release_reading},
        .people = people,
        .account = account,
        .player_id = player->id,
        .holds_key = player->rights.holds_key};
    player->company.circle_state = CIRCLE_BEING_READ;
    STORE_SUBMIT_COPY(people->store, &reading);
}

void friends_refresh_around(struct people_state *people, int64_t account)
{
    const struct player *player;
    TAILQ_FOREACH (player, &people->players->all, links.all) {
        const struct social_circle *circle = &player->company.circle;
        for (int i = 0; i < circle->count; i++) {
            if (circle->all[i].account == account) {
                friends_refresh(people, player->account);
            }
        }
    }
}

static bool make_change(struct database *database, const struct change_question *asked)
{
    int64_t other = asked->other.account;
    switch (asked->change) {
    case CIRCLE_BEFRIEND:
        return circle_add(database, asked->account, other, RELATION_FRIEND, asked->now_s);
    case CIRCLE_UNFRIEND:
        return circle_remove(database, asked->account, other, RELATION_FRIEND);
    case CIRCLE_IGNORE:
        return circle_add(database, asked->account, other, RELATION_IGNORE, asked->now_s);
    case CIRCLE_UNIGNORE:
        return circle_remove(database, asked->account, other, RELATION_IGNORE);
    default:
        circle_set_hidden(database, asked->account, asked->change == CIRCLE_HIDE);
        return true;
    }
}

static enum job_progress write_change(struct question *question, struct database *database,
                                      bool writable)
{
    struct change_question *asked = CONTAINER_OF(question, struct change_question, question);
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    asked->was_made = make_change(database, asked);
    return JOB_FINISHED;
}

static void answer_change(struct question *question, struct session *session)
{
    /* What comes before and after the other's name. */
    static const char *const words[][2][2] = {
        [CIRCLE_BEFRIEND] = {{"You have as many friends as you may. /unfriend one before you add ",
                              "."},
                             {"You have asked ", " to be your friend."}},
        [CIRCLE_UNFRIEND] = {{"", " is not among your friends."},
                             {"", " is off your list of friends."}},
        [CIRCLE_IGNORE] = {{"You ignore as many as you may. /unignore one before you add ", "."},
                           {"You won't hear from ", " any more. They aren't told."}},
        [CIRCLE_UNIGNORE] = {{"You weren't ignoring ", "."}, {"You hear ", " again."}},
        [CIRCLE_HIDE] = {[true] = {"Only your friends can see where you are now.", ""}},
        [CIRCLE_UNHIDE] = {[true] = {"Everyone can see where you are now.", ""}},
    };

    const struct change_question *asked = CONTAINER_OF(question, struct change_question, question);
    struct people_state *people = asked->people;
    struct player *player = session != NULL ? session->player : NULL;
    friends_refresh(people, asked->account);
    friends_refresh(people, asked->other.account);
    if (player == NULL) {
        return;
    }

    /* Of a friendship that this completes, both hear when their circles have been read. */
    const struct social_circle *circle = &player->company.circle;
    enum friendship friendship = circle_find(circle, asked->other.name.folded)->friendship;
    bool completes = asked->change == CIRCLE_BEFRIEND && asked->was_made &&
                     (friendship == FRIENDSHIP_ASKED || friendship == FRIENDSHIP_MUTUAL);
    if (!completes) {
        const char *const *parts = words[asked->change][asked->was_made];
        talk_tell(people->talk, player, "%s%s%s", parts[0], named_label(&asked->other).text,
                  parts[1]);
    }
}

/* Tells the player why not. */
static bool may_change_friends(struct people_state *people, struct player *player,
                               enum circle_change change, const struct named *other)
{
    if (!player->rights.holds_key) {
        talk_tell(people->talk, player,
                  "To have friends, you need a name that your key has claimed.");
        return false;
    }
    if (change == CIRCLE_UNFRIEND) {
        return true;
    }
    if (!other->is_claimed) {
        talk_tell(people->talk, player, "No key has claimed the name %s, so anyone could have it.",
                  named_label(other).text);
        return false;
    }

    enum friendship friendship =
        circle_find(&player->company.circle, other->name.folded)->friendship;
    if (friendship == FRIENDSHIP_MUTUAL) {
        talk_tell(people->talk, player, "You and %s are friends already.", named_label(other).text);
        return false;
    }
    return friendship == FRIENDSHIP_ASKED || !talk_is_muted(people->talk, player);
}

void friends_change(struct people_state *people, struct player *player, enum circle_change change,
                    const struct named *other)
{
    bool is_about_friends = change == CIRCLE_BEFRIEND || change == CIRCLE_UNFRIEND;
    if (is_about_friends && !may_change_friends(people, player, change, other)) {
        return;
    }
    if (change == CIRCLE_IGNORE) {
        invitation_close(player, other->name.shown);
    }

    struct change_question asked = {
        .question = {.request = MESSAGE_SAY, .run = write_change, .answer = answer_change},
        .people = people,
        .change = change,
        .account = player->account,
        .other = other != NULL ? *other : (struct named){0},
        .now_s = context_wall_s(people->context)};
    session_refuse(player->session, MESSAGE_SAY,
                   QUESTION_ASK(people->store, player->session, &asked));
}

static void tell_of_arrival(struct people_state *people, const char *folded, const char *name,
                            bool is_program)
{
    const struct player *player = players_find(people->players, folded);
    if (player != NULL && player->rights.holds_key && !hearing_ignores(player, name)) {
        talk_tell(people->talk, player, "Your friend %s has arrived.",
                  name_label(name, is_program).text);
    }
}

void friends_take_letter(struct people_state *people, const json_t *letter)
{
    tell_of_arrival(people, json_get_text(letter, "to"), json_get_text(letter, "name"),
                    json_get_flag(letter, "program"));
}

void friends_greet(struct people_state *people, struct player *player)
{
    const struct social_circle *circle = &player->company.circle;
    char online[CHAT_SIZE] = "";
    const struct relation *asker = NULL;
    for (int i = 0; i < circle->count; i++) {
        const struct relation *relation = &circle->all[i];
        asker = relation->friendship == FRIENDSHIP_ASKED ? relation : asker;
        if (relation->friendship != FRIENDSHIP_MUTUAL) {
            continue;
        }

        struct person person = directory_find(&people->directory, relation->name.folded);
        if (person.place.whereabouts != WHERE_OFFLINE) {
            TEXT_APPEND(online, "%s%s", online[0] != '\0' ? ", " : "", label_of(relation).text);
        }
        if (person.player != NULL) {
            tell_of_arrival(people, relation->name.folded, player->name, player->is_program);
        } else if (person.shard_id != NULL) {
            cluster_send_letter(people->players->cluster, person.shard_id,
                                json_pack("{ss ss ss sb}", "kind", "arrival", "to",
                                          relation->name.folded, "name", player->name, "program",
                                          player->is_program));
        }
    }

    if (online[0] != '\0') {
        talk_tell(people->talk, player, "Friends online: %s", online);
    }
    if (asker != NULL) {
        tell_of_request(people, player, asker);
    }
}
