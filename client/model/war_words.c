#include "client/model/war_words.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "client/model/war_region.h"

void war_words_span(char text[SPAN_TEXT_SIZE], int64_t seconds)
{
    long long left = MAX(seconds, 0);
    if (left >= 2LL * S_PER_DAY) {
        text_format(text, SPAN_TEXT_SIZE, "%lld days", (left + S_PER_DAY / 2) / S_PER_DAY);
    } else if (left >= S_PER_HOUR) {
        text_format(text, SPAN_TEXT_SIZE, "%lld h %lld min", left / S_PER_HOUR,
                    left % S_PER_HOUR / S_PER_MINUTE);
    } else {
        text_format(text, SPAN_TEXT_SIZE, "%lld:%02lld", left / S_PER_MINUTE, left % S_PER_MINUTE);
    }
}

const char *war_words_faction(const struct client *client, int side)
{
    return client->war.view.sides[side].name;
}

static struct banner describe_front(const struct client *client, int all_fighters)
{
    int index = war_region_most_urgent(client);
    const struct region_listing *region = &client->war.view.regions[index];
    int fighters = war_region_count_fighters(region);

    struct banner line = {fighters > 0 ? TONE_GOOD : TONE_PLAIN};
    if (fighters > 0) {
        TEXT_FORMAT(line.text, "%d fighting for %s", fighters, region->name);
        if (all_fighters > fighters) {
            TEXT_APPEND(line.text, ", %d elsewhere", all_fighters - fighters);
        }
    } else {
        TEXT_FORMAT(line.text, "Front: %s, hold %d", region->name, region->hold);
    }
    return line;
}

static struct banner describe_oath(const struct client *client)
{
    struct banner line = {TONE_PLAIN, "You have yet to pick a side"};
    if (war_own_side(client) != NO_SIDE) {
        TEXT_FORMAT(line.text, "You fight for %s", war_words_faction(client, war_own_side(client)));
    }
    return line;
}

static struct banner describe_last_season(const struct client *client)
{
    const struct war_view *view = &client->war.view;
    struct banner line = {TONE_PLAIN};
    if (view->last_winner > 0) {
        TEXT_FORMAT(line.text, "%s won season %d", war_words_faction(client, view->last_winner - 1),
                    view->season - 1);
    } else if (view->season > 1) {
        TEXT_FORMAT(line.text, "Season %d was a draw", view->season - 1);
    }
    return line;
}

struct war_summary war_words_summary(const struct client *client, int64_t now_ms)
{
    const struct war_view *view = &client->war.view;
    struct war_summary summary = {
        .campaign = view->campaign,
        .factions = {war_words_faction(client, 0), war_words_faction(client, 1)},
        .own_side = war_own_side(client),
        .oath = describe_oath(client),
        .before = describe_last_season(client),
    };
    for (int i = 0; i < view->regions_count; i++) {
        summary.regions_held[view->regions[i].owner]++;
        summary.fighters += war_region_count_fighters(&view->regions[i]);
    }
    summary.front = describe_front(client, summary.fighters);

    char left[SPAN_TEXT_SIZE];
    war_words_span(left, (client->war.ends_ms - now_ms) / MS_PER_S);
    if (view->has_begun) {
        TEXT_FORMAT(summary.season, "Season %d, %s left", view->season, left);
    } else {
        TEXT_FORMAT(summary.season, "Season %d, no battle yet", view->season);
    }
    return summary;
}

static int list_honours(const struct client *client, const struct honour *honours, int count,
                        struct honour_row rows[MAX_HONOURS])
{
    for (int i = 0; i < count; i++) {
        rows[i] = (struct honour_row){honours[i].name, honours[i].side, honours[i].merit,
                                      strcmp(honours[i].name, client->welcome.record.name) == 0};
    }
    return count;
}

int war_words_leaders(const struct client *client, struct honour_row rows[MAX_HONOURS])
{
    return list_honours(client, client->war.view.leaders, client->war.view.leaders_count, rows);
}

int war_words_honours(const struct client *client, struct honour_row rows[MAX_HONOURS])
{
    const struct war_view *view = &client->war.view;
    return list_honours(client, view->last_honours, view->last_honours_count, rows);
}
