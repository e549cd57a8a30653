#include "client/ui/completion.h"

#include <ctype.h>

enum {
    ANSWER_PATIENCE_MS = 2000
};

enum stem_kind {
    STEM_COMMAND,
    STEM_ARGUMENT, /* a command's first, which may have spaces in it */
    STEM_WORD,     /* of ordinary text, which may be a name */
};

/* The part of the line that Tab would replace. */
struct stem {
    enum stem_kind kind;
    size_t start; /* in the line */
    char text[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    bool takes_names;
    const struct command_listing *command; /* that the line begins with, or NULL */
};

/* The command's first argument, such as "[NAME|leave]". */
static void copy_first_argument(char argument[COMMAND_ARGUMENTS_SIZE],
                                const struct command_listing *command)
{
    text_format(argument, COMMAND_ARGUMENTS_SIZE, "%.*s", (int)strcspn(command->arguments, " "),
                command->arguments);
}

static void set_text(struct stem *stem, const char *text)
{
    TEXT_COPY(stem->text, text);
    if (!name_fold(stem->folded, stem->text)) {
        TEXT_COPY(stem->folded, stem->text);
    }
}

static bool begins_with(const char *name, const char *folded_start)
{
    char folded[NAME_KEY_SIZE];
    return name_fold(folded, name) && strncmp(folded, folded_start, strlen(folded_start)) == 0;
}

static void offer(struct completions *completions, const struct stem *stem, const char *choice)
{
    for (int i = 0; i < completions->count; i++) {
        if (strcmp(completions->choices[i], choice) == 0) {
            return;
        }
    }
    if (completions->count < MAX_COMPLETIONS && begins_with(choice, stem->folded)) {
        TEXT_COPY(completions->choices[completions->count], choice);
        completions->count++;
    }
}

/* The shard and its admins have brackets, which no player's name has. */
static void offer_name(struct completions *completions, const struct stem *stem,
                       const struct client *client, const char *name)
{
    name = name_without_label(name);
    if (name[0] != '\0' && name[0] != '[' && strcmp(name, client->welcome.record.name) != 0) {
        offer(completions, stem, name);
    }
}

/* Whoever spoke last comes first, then the room, and then the shard's own order. */
static void offer_names(struct completions *completions, const struct stem *stem,
                        const struct client *client)
{
    for (int i = client->chat.count - 1; i >= 0; i--) {
        offer_name(completions, stem, client, client->chat.lines[i]->sender);
        offer_name(completions, stem, client, client->chat.lines[i]->recipient);
    }
    for (int i = 0; client->location >= AT_LOBBY && i < client->room.members_count; i++) {
        if (!client->room.members[i].bot) {
            offer_name(completions, stem, client, client->room.members[i].name);
        }
    }

    const struct people *people = client->lookups.names.answer;
    for (int i = 0; people != NULL && i < people->rows_count; i++) {
        offer_name(completions, stem, client, people->rows[i].name);
    }
    for (int i = 0; !social_is_offered(client) && i < client->shard_screen.online_count; i++) {
        offer_name(completions, stem, client, client->shard_screen.online[i].text);
    }
}

/* What is in small letters there stands for itself, as "leave" does in "[NAME|leave]". */
static void offer_keywords(struct completions *completions, const struct stem *stem)
{
    char argument[COMMAND_ARGUMENTS_SIZE];
    copy_first_argument(argument, stem->command);
    for (char *rest = argument, *word; (word = strsep(&rest, "[]|")) != NULL;) {
        if (islower((unsigned char)word[0])) {
            offer(completions, stem, word);
        }
    }
}

static void gather(struct completions *completions, const struct stem *stem,
                   const struct client *client)
{
    const struct command_list *commands = client->lookups.commands;
    completions->count = 0;
    if (stem->kind == STEM_COMMAND && stem->command != NULL) {
        offer(completions, stem, stem->command->name);
    }
    for (int i = 0; stem->kind == STEM_COMMAND && commands != NULL && i < commands->rows_count;
         i++) {
        offer(completions, stem, commands->rows[i].name);
    }

    if (stem->takes_names) {
        offer_names(completions, stem, client);
    }
    if (stem->kind == STEM_ARGUMENT) {
        offer_keywords(completions, stem);
    }
}

/* An argument ends at its closing quote, or at a space that no known name has. */
static bool read_argument(struct stem *stem, const struct client *client, const char *typed)
{
    const char *argument = typed + strcspn(typed, " ");
    argument += strspn(argument, " ");
    bool is_quoted = argument[0] == '"';
    const char *text = is_quoted ? argument + 1 : argument;

    char expected[COMMAND_ARGUMENTS_SIZE];
    copy_first_argument(expected, stem->command);
    stem->kind = STEM_ARGUMENT;
    stem->start = (size_t)(argument - typed);
    stem->takes_names = strstr(expected, "NAME") != NULL;
    set_text(stem, text);
    if (strchr(text, is_quoted ? '"' : ' ') == NULL) {
        return true;
    }

    struct completions completions;
    gather(&completions, stem, client);
    return completions.count > 0;
}

/* `typed` is the line up to the cursor. */
static struct stem read_stem(const struct client *client, const char *typed)
{
    struct stem stem = {0};
    const char *last_space = strrchr(typed, ' ');
    if (conversation_is_command(typed)) {
        char name[CODE_SIZE];
        TEXT_FORMAT(name, "%.*s", (int)strcspn(typed + 1, " "), typed + 1);
        stem.command = lookups_find_command(&client->lookups, name);
        if (last_space == NULL) {
            stem.kind = STEM_COMMAND;
            stem.start = 1;
            set_text(&stem, typed + 1);
            return stem;
        }
    }
    if (stem.command != NULL && read_argument(&stem, client, typed)) {
        return stem;
    }

    stem.kind = STEM_WORD;
    stem.start = last_space != NULL ? (size_t)(last_space + 1 - typed) : 0;
    stem.takes_names = typed[stem.start] != '\0';
    set_text(&stem, typed + stem.start);
    return stem;
}

static struct stem present_stem(const struct app *app)
{
    const struct chat_input *chat = &app->chat;
    if (chat->completion.state == COMPLETION_CYCLING) {
        return read_stem(app->client, chat->completion.typed);
    }

    char typed[CHAT_SIZE];
    TEXT_FORMAT(typed, "%.*s", (int)chat->line.cursor, chat->line.text);
    return read_stem(app->client, typed);
}

bool completion_describe(const struct app *app, struct completions *completions)
{
    const struct completion *completion = &app->chat.completion;
    bool is_cycling = completion->state == COMPLETION_CYCLING;
    struct stem stem = present_stem(app);
    completions->usage[0] = '\0';
    completions->count = 0;

    /* Ordinary talk would keep bringing up names that nobody meant. */
    if (stem.kind != STEM_WORD || is_cycling) {
        gather(completions, &stem, app->client);
    }
    completions->chosen =
        is_cycling && completion->chosen < completions->count ? completion->chosen : -1;

    const struct command_listing *command = stem.command;
    if (stem.kind == STEM_COMMAND && (completions->count == 1 || completions->chosen >= 0)) {
        command = lookups_find_command(&app->client->lookups,
                                       completions->choices[MAX(completions->chosen, 0)]);
    }
    if (command != NULL) {
        TEXT_FORMAT(completions->usage, "/%s %s", command->name, command->arguments);
    }
    return command != NULL || completions->count > 0;
}

static void put_choice(struct chat_input *chat, const struct stem *stem, const char *choice)
{
    struct text_field *line = &chat->line;
    const char *typed = chat->completion.typed;
    const char *quote = stem->kind == STEM_ARGUMENT && strchr(choice, ' ') != NULL ? "\"" : "";
    char text[2 * CHAT_SIZE];
    TEXT_FORMAT(text, "%.*s%s%s%s ", (int)stem->start, typed, quote, choice, quote);
    size_t cursor = strlen(text);

    const char *rest = line->text + line->cursor;
    TEXT_APPEND(text, "%s", rest + strspn(rest, " "));
    if (strlen(text) <= line->limit) {
        text_field_start(line, text, line->limit);
        line->cursor = cursor;
    }
}

/* Whether the shard's last answer has every name that the stem could become. */
static bool knows_names(const struct client *client, const struct stem *stem)
{
    const struct people *people = client->lookups.names.answer;
    if (people == NULL) {
        return !social_is_offered(client);
    }

    const char *asked = people->asked.starting;
    return people->total <= people->rows_count ? strncmp(stem->text, asked, strlen(asked)) == 0
                                               : strcmp(stem->text, asked) == 0;
}

static bool knows_enough(const struct client *client, const struct stem *stem, const char *line)
{
    bool lacks_commands = conversation_is_command(line) && client->lookups.wants_commands &&
                          client->lookups.commands == NULL;
    return !lacks_commands && (!stem->takes_names || knows_names(client, stem));
}

void completion_step(struct app *app, int way)
{
    struct chat_input *chat = &app->chat;
    struct completion *completion = &chat->completion;
    struct stem stem = present_stem(app);
    struct completions completions;
    gather(&completions, &stem, app->client);

    /* With nothing else to step to, the next Tab is for the next word. */
    if (completion->state == COMPLETION_CYCLING && completions.count == 1) {
        completion->state = COMPLETION_IDLE;
        stem = present_stem(app);
        gather(&completions, &stem, app->client);
    }
    if (completions.count == 0) {
        bool may_come = !knows_enough(app->client, &stem, chat->line.text);
        completion->state = may_come ? COMPLETION_WAITING : COMPLETION_IDLE;
        return;
    }

    if (completion->state != COMPLETION_CYCLING) {
        TEXT_FORMAT(completion->typed, "%.*s", (int)chat->line.cursor, chat->line.text);
        completion->chosen = way > 0 ? -1 : 0;
    }
    completion->chosen = (completion->chosen + way + completions.count) % completions.count;
    put_choice(chat, &stem, completions.choices[completion->chosen]);

    bool is_settled = completions.count == 1 && knows_enough(app->client, &stem, chat->line.text);
    completion->state = is_settled ? COMPLETION_IDLE : COMPLETION_CYCLING;
}

void completion_follow(struct app *app)
{
    struct client *client = app->client;
    struct people_lookup *names = &client->lookups.names;
    enum completion_state state = app->chat.completion.state;
    social_ask_commands(client);
    if (state == COMPLETION_IDLE && !conversation_is_command(app->chat.line.text)) {
        return;
    }

    /* One question is out at a time, however fast the keys come. */
    struct stem stem = present_stem(app);
    bool needs_names = stem.takes_names && (stem.kind == STEM_ARGUMENT || state != COMPLETION_IDLE);
    bool may_ask = !names->is_awaited || app->now_ms - names->asked_ms >= ANSWER_PATIENCE_MS;
    if (needs_names && may_ask && !knows_names(client, &stem)) {
        social_ask_people(client, names, 0, stem.text, app->now_ms);
    }

    if (state == COMPLETION_WAITING && knows_enough(client, &stem, app->chat.line.text)) {
        completion_step(app, 1);
    }
}
