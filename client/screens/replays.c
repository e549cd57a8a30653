#include "client/screens/replays.h"

#include "base/clock.h"
#include "client/ui/common.h"

void replays_follow(struct app *app)
{
    struct replay_fetch *fetch = &app->client->answers.replay_fetch;
    if (app->login.awaits_replay && app_shows(app, SCREEN_SHARD)) {
        app->login.awaits_replay = false;
        replay_fetch_begin(fetch, &app->login.replay);
    }
    if (fetch->state != REPLAY_FETCH_WHOLE) {
        return;
    }

    struct error error;
    app_show_replay(app, replay_open(&fetch->bytes, &error));
    replay_fetch_clear(fetch);
    if (app->playback == NULL) {
        dialog_message(&app->dialog, "Can't play that replay", error.text);
    }
}

static bool take_key(struct app *app, const struct key *key)
{
    return common_move_cursor(app, key, app->client->answers.replays.rows_count);
}

static void play(struct app *app)
{
    struct client *client = app->client;
    if (app->nav.cursor < client->answers.replays.rows_count) {
        replay_fetch_begin(&client->answers.replay_fetch,
                           &client->answers.replays.rows[app->nav.cursor].id);
    }
}

static void close_list(struct app *app)
{
    replay_fetch_clear(&app->client->answers.replay_fetch);
    common_close_page(app);
}

void replays_describe_listing(const struct replay_listing *listing, struct page_row *row)
{
    const int64_t totals[] = {listing->rounds, listing->wins, listing->frags, listing->deaths};
    char began[CLOCK_TEXT_SIZE];
    clock_format_minute(listing->started_s, began);

    TEXT_COPY(row->label, began);
    TEXT_FORMAT(row->value, "%s %s", listing->theatre, listing->mode);
    page_row_set_numbers(row, 0, totals, COUNT_OF(totals));
}

void replays_describe_table(const struct app *app, struct page *page)
{
    const struct replay_fetch *fetch = &app->client->answers.replay_fetch;
    *page = (struct page){
        .kind = PAGE_TABLE,
        .row_key = "enter",
        .label_heading = "Began (UTC)",
        .detail_heading = "Game",
        .headings = {"Rounds", "Wins", "Frags", "Deaths"},
        .column_count = 4,
        .has_progress = fetch->state != REPLAY_FETCH_NONE,
        .progress = (double)fetch->next.offset / MAX(fetch->size, 1),
    };
}

static void describe_row(const struct app *app, int index, struct page_row *row)
{
    replays_describe_listing(&app->client->answers.replays.rows[index], row);
}

static void describe_page(const struct app *app, struct page *page)
{
    const struct client_answers *answers = &app->client->answers;
    replays_describe_table(app, page);
    page->title = "Your replays";
    page->aside = app->client->welcome.shard.name;
    page->empty_text =
        answers->has_replays ? "A match appears here once it has ended." : "Asking the shard...";
    page->describe_row = describe_row;
    page->row_count = answers->replays.rows_count;
}

static const struct shortcut shortcuts[] = {
    {"up/down", "Move", "Choose a match"},
    {"enter", "Play", "Play it", play},
    {"esc", "Back", "Back", close_list},
    {NULL},
};

const struct screen_type screen_replays = {SCREEN_REPLAYS, shortcuts, take_key,
                                           .describe_page = describe_page};
