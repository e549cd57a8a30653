#include "client/screens/person_menu.h"

#include "client/model/person_row.h"
#include "client/ui/common.h"

enum {
    /* By then a command that waited for the shard's store has usually taken effect. */
    REFRESH_AFTER_MS = 200,
    REASON_SIZE = 301,
};

static const char *const ready_reasons[] = {
    "Abusive chat", "Spam", "Cheating", "Spoiling the game on purpose", "An offensive name",
};

static const struct person_listing *chosen(const struct app *app)
{
    return &app->people.chosen;
}

static void say(struct app *app, const char *line)
{
    social_command(app->client, app->now_ms, "%s", line);
    app->people.refresh_ms = app->now_ms + REFRESH_AFTER_MS;
}

/* `rest` follows the name, and may be "". */
static void say_about(struct app *app, const char *command, const char *rest)
{
    char line[CHAT_SIZE];
    TEXT_FORMAT(line, "/%s \"%s\"%s%s", command, chosen(app)->name, rest[0] != '\0' ? " " : "",
                rest);
    say(app, line);
}

/* Who is chosen, and what applies to them */

static bool is_self(const struct app *app)
{
    return strcmp(chosen(app)->name, app->client->welcome.record.name) == 0;
}

static bool is_other(const struct app *app)
{
    return chosen(app)->name[0] != '\0' && !is_self(app);
}

static bool is_online(const struct app *app)
{
    return is_other(app) && chosen(app)->whereabouts != WHERE_OFFLINE;
}

static bool can_join(const struct app *app)
{
    return is_other(app) && chosen(app)->can_join;
}

static bool can_watch(const struct app *app)
{
    return is_other(app) && chosen(app)->can_watch && !chosen(app)->is_with_you;
}

static bool can_only_watch(const struct app *app)
{
    return can_watch(app) && !can_join(app);
}

static bool can_watch_too(const struct app *app)
{
    return can_watch(app) && can_join(app);
}

static bool has_profile_to_open(const struct app *app)
{
    return chosen(app)->name[0] != '\0' && !app_shows(app, SCREEN_PROFILE);
}

static bool is_stranger(const struct app *app)
{
    return is_other(app) && chosen(app)->friendship == FRIENDSHIP_NONE && !chosen(app)->ignored;
}

static bool has_asked(const struct app *app)
{
    return is_other(app) && chosen(app)->friendship == FRIENDSHIP_ASKED;
}

static bool was_asked(const struct app *app)
{
    return is_other(app) && chosen(app)->friendship == FRIENDSHIP_OFFERED;
}

static bool is_friend(const struct app *app)
{
    return is_other(app) && chosen(app)->friendship == FRIENDSHIP_MUTUAL;
}

static bool can_ask_to_party(const struct app *app)
{
    return is_online(app) && chosen(app)->party_role == PARTY_OUTSIDER && !chosen(app)->ignored;
}

static bool can_invite(const struct app *app)
{
    return is_online(app) && app->client->location >= AT_LOBBY && !chosen(app)->is_with_you &&
           !chosen(app)->ignored;
}

static bool is_ignored(const struct app *app)
{
    return is_other(app) && chosen(app)->ignored;
}

static bool is_heard(const struct app *app)
{
    return is_other(app) && !chosen(app)->ignored;
}

static bool can_vote_out(const struct app *app)
{
    return is_other(app) && chosen(app)->can_vote_out;
}

static bool can_kick(const struct app *app)
{
    return is_online(app) && lookups_find_command(&app->client->lookups, "kick") != NULL;
}

static bool can_mute(const struct app *app)
{
    return is_other(app) && lookups_find_command(&app->client->lookups, "mute") != NULL;
}

/* What the player has chosen comes with the list. NULL unless that is up, and has come. */
static const struct people *own_choices(const struct app *app)
{
    return app_shows(app, SCREEN_PEOPLE) ? app->client->lookups.list.answer : NULL;
}

static bool can_hide(const struct app *app)
{
    return is_self(app) && own_choices(app) != NULL && !own_choices(app)->hides;
}

static bool can_show(const struct app *app)
{
    return is_self(app) && own_choices(app) != NULL && own_choices(app)->hides;
}

static bool is_in_party(const struct app *app)
{
    return own_choices(app) != NULL && own_choices(app)->party_role != PARTY_OUTSIDER &&
           (is_self(app) || chosen(app)->party_role != PARTY_OUTSIDER);
}

static bool can_crew(const struct app *app)
{
    return is_in_party(app) && !own_choices(app)->shares_vehicle;
}

static bool can_split(const struct app *app)
{
    return is_in_party(app) && own_choices(app)->shares_vehicle;
}

/* The actions */

static void go(struct app *app, int64_t only_watches)
{
    say_about(app, only_watches ? "watch" : "join", "");
}

static void go_if_sure(struct app *app, bool only_watches)
{
    const struct client *client = app->client;
    if (client->location < AT_LOBBY || !common_leaving_closes_room(app) ||
        client_count_people(client) == 1) {
        go(app, only_watches);
        return;
    }

    dialog_choice(&app->dialog, "Leave the room",
                  "You own this room, so it will close for everyone.");
    dialog_add(&app->dialog, "Leave", go, only_watches);
    dialog_add(&app->dialog, "Stay", NULL, 0);
}

static void join(struct app *app)
{
    go_if_sure(app, false);
}

static void watch(struct app *app)
{
    go_if_sure(app, true);
}

static void begin_message(struct app *app)
{
    char start[CHAT_SIZE];
    TEXT_FORMAT(start, "/msg \"%s\" ", chosen(app)->name);
    common_begin_chat_with(app, start);
}

static void begin_party_line(struct app *app)
{
    common_begin_chat_with(app, "/p ");
}

static void open_profile(struct app *app)
{
    common_open_profile(app, chosen(app)->name);
}

static void befriend(struct app *app)
{
    say_about(app, "friend", "");
}

static void unfriend(struct app *app)
{
    say_about(app, "unfriend", "");
}

static void ask_to_party(struct app *app)
{
    say_about(app, "party", "");
}

static void invite(struct app *app)
{
    say_about(app, "invite", "");
}

static void ignore(struct app *app)
{
    say_about(app, "ignore", "");
}

static void unignore(struct app *app)
{
    say_about(app, "unignore", "");
}

static void vote_out(struct app *app)
{
    say_about(app, "votekick", "");
}

static void kick(struct app *app)
{
    say_about(app, "kick", "");
}

static void mute(struct app *app)
{
    say_about(app, "mute", "1h");
}

static void toggle_hiding(struct app *app)
{
    say(app, "/hide");
}

static void toggle_crew(struct app *app)
{
    say(app, "/crew");
}

static void leave_party(struct app *app)
{
    say(app, "/party leave");
}

static void report_for(struct app *app, const char *reason)
{
    if (reason[0] != '\0') {
        say_about(app, "report", reason);
    }
}

static void report_for_ready_reason(struct app *app, int64_t index)
{
    report_for(app, ready_reasons[index]);
}

static void ask_own_words(struct app *app, int64_t unused)
{
    (void)unused;
    char title[sizeof app->dialog.title];
    TEXT_FORMAT(title, "Report %s", chosen(app)->name);
    dialog_prompt(&app->dialog, title, "What have they done?", "", REASON_SIZE - 1, report_for);
}

static void ask_reason(struct app *app)
{
    char title[sizeof app->dialog.title];
    TEXT_FORMAT(title, "Report %s", chosen(app)->name);
    dialog_choice(&app->dialog, title,
                  "The moderators get your reason, the match, and the recent chat that you could "
                  "see.");
    for (int i = 0; i < COUNT_OF(ready_reasons); i++) {
        dialog_add(&app->dialog, ready_reasons[i], report_for_ready_reason, i);
    }
    dialog_add(&app->dialog, "In your own words...", ask_own_words, 0);
}

/* What is unfriendly, or hard to take back, has no key. */
const struct shortcut person_menu_shortcuts[] = {
    {"j", "Join", "Join them", join, can_join},
    {"j", "Watch", "Watch their match", watch, can_only_watch},
    {"w", "Watch", "Watch their match", watch, can_watch_too},
    {"h", "Hide", "Hide where you are from all but friends", toggle_hiding, can_hide},
    {"h", "Show", "Show everyone where you are", toggle_hiding, can_show},
    {"f", "Accept", "Accept their friend request", befriend, has_asked},
    {"m", "Message", "Send a private message", begin_message, is_online},
    {"f", "Friend", "Ask to be friends", befriend, is_stranger},
    {"p", "Party", "Invite to your party, or accept theirs", ask_to_party, can_ask_to_party},
    {"i", "Invite", "Invite to your room", invite, can_invite},
    {"c", "Crew", "Have the party ride in one vehicle", toggle_crew, can_crew},
    {"c", "Split", "Give the party a vehicle each", toggle_crew, can_split},
    {"v", "Profile", "View the profile", open_profile, has_profile_to_open},
    {"t", "Party chat", "Write to the party", begin_party_line, is_in_party},
    {"", NULL, "Leave the party", leave_party, is_in_party},
    {"", NULL, "Decline their friend request", unfriend, has_asked},
    {"", NULL, "Take back your friend request", unfriend, was_asked},
    {"", NULL, "Stop being friends", unfriend, is_friend},
    {"", NULL, "Ignore them", ignore, is_heard},
    {"", NULL, "Stop ignoring them", unignore, is_ignored},
    {"", NULL, "Report them...", ask_reason, is_other},
    {"", NULL, "Call a vote to put them out", vote_out, can_vote_out},
    {"", NULL, "Mute them for an hour", mute, can_mute},
    {"", NULL, "Kick them off the shard", kick, can_kick},
    {NULL},
};

static void run_choice(struct app *app, int64_t index)
{
    person_menu_shortcuts[index].run(app);
}

bool person_menu_has_choices(const struct app *app)
{
    return is_other(app) || has_profile_to_open(app);
}

void person_menu_open(struct app *app)
{
    struct person_row row = person_row_of(chosen(app));
    char text[sizeof app->dialog.text] = "";
    if (is_other(app)) {
        TEXT_FORMAT(text, "%s is %s.", row.name, row.place);
    }

    dialog_choice(&app->dialog, row.name, text);
    for (int i = 0; person_menu_shortcuts[i].key != NULL; i++) {
        if (shortcut_applies(&person_menu_shortcuts[i], app)) {
            dialog_add(&app->dialog, person_menu_shortcuts[i].help, run_choice, i);
        }
    }
}
