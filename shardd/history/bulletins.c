#include "shardd/history/bulletins.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/macros.h"
#include "shardd/sessions/question.h"

enum {
    MOST_NAMED = 4,
    HONOURS_NAMED = 3
};

struct absence_question {
    struct question question;
    struct bulletins *bulletins;
    char campaign[CAMPAIGN_KEY_SIZE];
    int64_t last_seen_s;
    struct war_map map; /* as it was then */
};

/* What comes before item `index` in a list such as "a, b and c". */
static const char *separator(int index, int count)
{
    if (index == 0) {
        return "";
    }
    return index == count - 1 ? " and " : ", ";
}

static void append_regions(char text[CHAT_SIZE], const struct campaign *campaign,
                           region_set regions)
{
    int count = __builtin_popcount(regions);
    int named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    for (int i = 0; i < named; i++, regions &= regions - 1) {
        text_append(text, CHAT_SIZE, "%s%s", separator(i, count),
                    campaign->regions[__builtin_ctz(regions)].name);
    }
    if (named < count) {
        text_append(text, CHAT_SIZE, " and %d more regions", count - named);
    }
}

/* Such as "Granite Union took Millwater, and Zephyr League took Cold Bay". False if none did. */
static bool describe_conquests(const struct war *war, const struct war_map *then,
                               char text[CHAT_SIZE])
{
    struct war_map now = war_present_map(war);
    region_set owners =
        then->season == now.season ? then->owners : campaign_first_owners(war_campaign(war));

    text[0] = '\0';
    for (int side = 0; side < TEAM_SIDES; side++) {
        region_set gained = (owners ^ now.owners) & war_map_regions_of(&now, side);
        if (gained != 0) {
            text_append(text, CHAT_SIZE, "%s%s took ", text[0] != '\0' ? ", and " : "",
                        war_faction(war, side)->name);
            append_regions(text, war_campaign(war), gained);
        }
    }
    return text[0] != '\0';
}

static void describe_last_season(const struct war *war, char text[CHAT_SIZE])
{
    const struct situation *situation = &war->situation;
    if (situation->last_winner == NO_SIDE) {
        text_format(text, CHAT_SIZE, "Season %d of the war ended in a draw.",
                    situation->season - 1);
    } else {
        text_format(text, CHAT_SIZE, "%s won season %d of the war.",
                    war_faction(war, situation->last_winner)->name, situation->season - 1);
    }

    int count = MIN(situation->last_honours.count, HONOURS_NAMED);
    for (int i = 0; i < count; i++) {
        text_append(text, CHAT_SIZE, "%s%s%s", i == 0 ? " " : separator(i, count),
                    situation->last_honours.all[i].name, i == count - 1 ? " did most." : "");
    }
    text_append(text, CHAT_SIZE, " The map has started again.");
}

/* Such as "Granite Union's hold on Millwater went from 50 to 10", for the greatest change. */
static bool describe_holds(const struct war *war, const struct war_map *then, char text[CHAT_SIZE])
{
    struct war_map now = war_present_map(war);
    struct war_map before =
        then->season == now.season ? *then : war_map_fresh(war_campaign(war), now.season);

    int most = 0;
    for (int i = 0; i < now.region_count; i++) {
        if (abs(now.holds[i] - before.holds[i]) > most) {
            most = abs(now.holds[i] - before.holds[i]);
            text_format(text, CHAT_SIZE, "%s's hold on %s went from %d to %d",
                        war_faction(war, war_map_owner(&now, i))->name,
                        war_campaign(war)->regions[i].name, before.holds[i], now.holds[i]);
        }
    }
    return most > 0;
}

static void tell_everyone(struct talk *talk, const char *text)
{
    log_info("%s", text);
    const struct player *player;
    TAILQ_FOREACH (player, &talk->rooms->players->all, links.all) {
        if (player->session != NULL && session_knows_expansion(player->session)) {
            talk_tell(talk, player, "%s", text);
        }
    }
}

void bulletins_advance(struct bulletins *bulletins)
{
    const struct war *war = bulletins->war;
    if (bulletins->version == war->version || !war_is_waged(war)) {
        return;
    }

    char text[CHAT_SIZE];
    bool is_same_war = strcmp(bulletins->campaign, war->situation.campaign) == 0;
    if (is_same_war && war->situation.season > bulletins->map.season) {
        describe_last_season(war, text);
        tell_everyone(bulletins->talk, text);
    } else if (is_same_war && describe_conquests(war, &bulletins->map, text)) {
        TEXT_APPEND(text, ".");
        tell_everyone(bulletins->talk, text);
    }

    bulletins->version = war->version;
    bulletins->map = war_present_map(war);
    TEXT_COPY(bulletins->campaign, war->situation.campaign);
}

static enum job_progress read_old_map(struct question *question, struct database *database,
                                      bool writable)
{
    (void)writable;
    struct absence_question *asked = CONTAINER_OF(question, struct absence_question, question);
    asked->map = moves_read_map_at(database, asked->campaign, asked->last_seen_s);
    return JOB_FINISHED;
}

static void tell_of_absence(struct question *question, struct session *session)
{
    const struct absence_question *asked =
        CONTAINER_OF(question, struct absence_question, question);
    const struct war *war = asked->bulletins->war;
    if (session == NULL || session->player == NULL || !war_is_waged(war)) {
        return;
    }

    char text[CHAT_SIZE];
    const struct war_map *then = &asked->map;
    int32_t season_then = then->is_over || then->season == 0 ? then->season + 1 : then->season;
    if (war->situation.season > season_then) {
        describe_last_season(war, text);
        talk_tell(asked->bulletins->talk, session->player, "%s", text);
    }
    if (describe_conquests(war, then, text) || describe_holds(war, then, text)) {
        talk_tell(asked->bulletins->talk, session->player, "While you were away, %s.", text);
    }
}

void bulletins_greet(struct bulletins *bulletins, const struct player *player, int64_t last_seen_s)
{
    const struct war *war = bulletins->war;
    if (war_is_waged(war) && war->situation.moved_s > last_seen_s &&
        session_knows_expansion(player->session)) {
        struct absence_question asked = {{.run = read_old_map, .answer = tell_of_absence},
                                         bulletins,
                                         .last_seen_s = last_seen_s};
        TEXT_COPY(asked.campaign, war->situation.campaign);
        QUESTION_ASK(war->store, player->session, &asked);
    }
}
