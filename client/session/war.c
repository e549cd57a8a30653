#include "client/session/war.h"

#include "base/clock.h"
#include "base/memory.h"

void war_take_view(struct client *client, const struct war_view *view, int64_t now_ms)
{
    memory_copy_sparsely(&client->war.view, view, sizeof *view);
    client->war.ends_ms = now_ms + (int64_t)view->ends_in_s * MS_PER_S;
    client->answers.count++;
    if (view->sides_count != TEAM_SIDES) {
        client->war.view.season = 0;
    }
}

/* A slow disk may bring a result once the next battle has begun, which it says nothing about. */
void war_take_result(struct client *client, const struct battle_result *result)
{
    const struct play *play = client->play;
    if (play != NULL && (play->is_over || play->totals.rounds_seen > 0)) {
        client->war.result = *result;
        client->war.result_match = client->progress.matches_begun;
    }
}

bool war_is_on(const struct client *client)
{
    const struct war_view *view = &client->war.view;
    return view->season > 0 && view->regions_count > 0 && client->campaign != NULL &&
           client->campaign->region_count == view->regions_count;
}

void war_join(struct client *client, int region, int side, int64_t now_ms)
{
    if (client->welcome.revision >= REVISION_SECOND_RELEASE) {
        client_request(client, MESSAGE_JOIN_WAR, &(struct join_war){region + 1, side + 1});
    } else {
        client_post_notice(client, REFUSAL_NO_WAR, refusal_text(REFUSAL_NO_WAR), now_ms);
    }
}

int war_own_side(const struct client *client)
{
    return client->war.view.own_side - 1;
}

static bool knows_region(const struct client *client, int region)
{
    return war_is_on(client) && campaign_has_region(client->campaign, region);
}

int war_room_region(const struct client *client)
{
    int region = client->room.region - 1;
    return client->location >= AT_LOBBY && knows_region(client, region) ? region : NO_REGION;
}

const struct battle_result *war_last_result(const struct client *client)
{
    const struct war_news *war = &client->war;
    bool is_known = client->play != NULL && war->result_match == client->progress.matches_begun &&
                    war->result.effect < WAR_EFFECT_COUNT &&
                    knows_region(client, war->result.region);
    return is_known ? &war->result : NULL;
}
