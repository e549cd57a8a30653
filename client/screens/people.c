#include "client/screens/people.h"

#include "client/screens/person_menu.h"
#include "client/ui/common.h"

enum {
    REFRESH_EVERY_MS = 2000,
    JUMP_ROWS = 10,
    OWN_ROWS = 1, /* at the top of each page */
};

/* NULL until the shard has answered. */
static const struct people *listed(const struct app *app)
{
    return app->client->lookups.list.answer;
}

static int count_rows(const struct app *app)
{
    return listed(app) != NULL ? OWN_ROWS + listed(app)->rows_count : 0;
}

static int count_pages(const struct people *people)
{
    return (CLAMP(people->total, 1, MAX_LISTED_PEOPLE) - 1) / PEOPLE_PER_PAGE + 1;
}

void people_describe(const struct app *app, struct people_view *view)
{
    const struct people *people = listed(app);
    *view = (struct people_view){.row_count = count_rows(app), .page = 1, .page_count = 1};
    if (people == NULL) {
        view->empty_text = "Asking the shard...";
        return;
    }

    bool is_search = people->asked.starting[0] != '\0';
    if (is_search) {
        TEXT_FORMAT(view->aside, "Names that start with '%s'   ", people->asked.starting);
    } else if (app->client->location == AT_MATCH && !app->client->room.paused) {
        TEXT_COPY(view->aside, "Your match goes on   ");
    }
    TEXT_APPEND(view->aside, "%d online", people->online_total);
    view->page = people->asked.first / PEOPLE_PER_PAGE + 1;
    view->page_count = count_pages(people);
    if (people->rows_count == 0) {
        view->empty_text = is_search ? "Nobody here has such a name." : "Nobody else is online.";
    }
}

struct person_row people_get_row(const struct app *app, int index)
{
    return index < OWN_ROWS ? person_row_of_self(&app->client->welcome.record, listed(app))
                            : person_row_of(&listed(app)->rows[index - OWN_ROWS]);
}

static void note_chosen(struct app *app)
{
    struct person_listing *chosen = &app->people.chosen;
    if (listed(app) == NULL) {
        return;
    }

    app->nav.cursor = CLAMP(app->nav.cursor, 0, count_rows(app) - 1);
    if (app->nav.cursor >= OWN_ROWS) {
        *chosen = listed(app)->rows[app->nav.cursor - OWN_ROWS];
    } else {
        *chosen = (struct person_listing){0};
        TEXT_COPY(chosen->name, app->client->welcome.record.name);
    }
}

/* The order changes as people come and go, and a key must not land on someone else. So if the
 * chosen one has gone, the cursor goes to the player's own row. */
static int find_chosen(const struct app *app)
{
    const char *name = app->people.chosen.name;
    for (int i = 0; i < listed(app)->rows_count; i++) {
        if (strcmp(listed(app)->rows[i].name, name) == 0) {
            return OWN_ROWS + i;
        }
    }
    return 0;
}

static void show_from(struct app *app, int first)
{
    app->people.first = first;
    app->people.has_cursor = false;
    app->people.refresh_ms = 0;
}

static void take_answer(struct app *app)
{
    const struct people *people = listed(app);
    app->people.answers_seen = app->client->lookups.list.answers;
    app->nav.cursor = app->people.has_cursor ? find_chosen(app) : MIN(people->rows_count, OWN_ROWS);
    app->people.has_cursor = people->rows_count > 0 || app->people.has_cursor;
    if (people->rows_count == 0 && people->asked.first > 0) {
        show_from(app, MIN((count_pages(people) - 1) * PEOPLE_PER_PAGE,
                           MAX(people->asked.first - PEOPLE_PER_PAGE, 0)));
    }
}

void people_follow(struct app *app)
{
    struct people_screen *screen = &app->people;
    struct people_lookup *list = &app->client->lookups.list;
    if (list->answer != NULL && list->answers != screen->answers_seen) {
        take_answer(app);
    }

    /* A menu goes on being about the one that it was opened for. */
    if (app->dialog.kind == DIALOG_NONE) {
        note_chosen(app);
    }

    social_ask_commands(app->client);
    if (app->now_ms >= screen->refresh_ms) {
        screen->refresh_ms = app->now_ms + REFRESH_EVERY_MS;
        social_ask_people(app->client, list, screen->first, screen->starting, app->now_ms);
    }
}

static void turn_page(struct app *app, int way)
{
    const struct people *people = listed(app);
    int page = people != NULL ? people->asked.first / PEOPLE_PER_PAGE + way : -1;
    if (page >= 0 && page < count_pages(people) && page * PEOPLE_PER_PAGE != app->people.first) {
        show_from(app, page * PEOPLE_PER_PAGE);
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    bool is_used = true;
    if (key_is(key, "left") || key_is(key, "right")) {
        turn_page(app, key_is(key, "left") ? -1 : 1);
    } else if (key_is(key, "page-up") || key_is(key, "page-down")) {
        app->nav.cursor += key_is(key, "page-up") ? -JUMP_ROWS : JUMP_ROWS;
    } else {
        is_used = common_move_cursor(app, key, count_rows(app));
    }

    /* A click has moved the cursor just before its key. */
    note_chosen(app);
    return is_used;
}

static void search(struct app *app, const char *starting)
{
    TEXT_COPY(app->people.starting, starting);
    show_from(app, 0);
}

static void ask_search(struct app *app)
{
    dialog_prompt(&app->dialog, "Search", "Type the start of a name, or nothing for everyone.",
                  app->people.starting, NAME_SIZE - 1, search);
}

static void go_back(struct app *app)
{
    if (app->people.starting[0] != '\0') {
        search(app, "");
    } else {
        common_close_page(app);
    }
}

static const struct shortcut shortcuts[] = {
    {"up/down", NULL, "Choose someone, or yourself"},
    {"left/right", NULL, "Turn the page"},
    {"enter", "More", "All that you can do, such as ignore or report", person_menu_open,
     person_menu_has_choices},
    {"s", NULL, "Search by name", ask_search},
    {"/", NULL, "A command; Tab completes", common_begin_command},
    {"u", NULL, "Close the list", common_close_page},
    {"esc", "Back", "Back", go_back},
    {NULL},
};

const struct screen_type screen_people = {SCREEN_PEOPLE, shortcuts, take_key, .has_chat = true,
                                          .shared_shortcuts = person_menu_shortcuts};
