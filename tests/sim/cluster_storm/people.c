#include "tests/sim/cluster_storm/people.h"

#include "client/session/war.h"
#include "shardd/admin/command_run.h"

static struct peer *any_peer(struct community *community)
{
    return community->people[community_roll(community, 0, PEOPLE - 1)].peer;
}

/* Half the time it is the one that was made last, so that two keys race for it. */
static void choose_name(struct community *community, struct peer *peer)
{
    if (community->names_made == 0 || community_one_in(community, 2)) {
        community->names_made++;
    }
    TEXT_FORMAT(peer->config.name, "sailor%dx", community->names_made);
    peer->config.kind = community->names_made % 3 == 0 ? CLIENT_KIND_PROGRAM : CLIENT_KIND_UNSAID;
}

static void connect_anywhere(struct community *community, struct peer *peer)
{
    if (peer->client == NULL || community_one_in(community, 3)) {
        choose_name(community, peer);
    }
    peer->config.addresses.addresses[0] = community_any_node(community)->rig->address;
    peer_connect(peer);
}

static void type_command(struct community *community, struct client *client)
{
    /* What comes before and after a name, or a whole line. */
    static const char *const lines[][2] = {{"/friend", ""},
                                           {"/friend", ""},
                                           {"/unfriend", ""},
                                           {"/ignore", ""},
                                           {"/unignore", ""},
                                           {"/party", ""},
                                           {"/party", ""},
                                           {"/join", ""},
                                           {"/invite", ""},
                                           {"/msg", " hi"},
                                           {"/report", " rude"},
                                           {"/yes"},
                                           {"/yes"},
                                           {"/yes"},
                                           {"/hide"},
                                           {"ahoy"}};
    const char *const *line = lines[community_roll(community, 0, COUNT_OF(lines) - 1)];
    const char *name = any_peer(community)->config.name;
    client_say(client, CHAT_ROOM,
               line[1] != NULL ? test_text("%s %s%s", line[0], name, line[1]) : line[0]);
}

/* Some name a region, so that battles are fought side by side. */
static void go_to_war(struct community *community, struct client *client)
{
    int region = community_roll(community, 0, client->campaign->region_count - 1);
    bool is_on_front = client->war.view.regions[region].is_front;
    war_join(client, is_on_front ? region : NO_REGION, community_roll(community, NO_SIDE, 1),
             community_now_ms(community));
}

/* A battle counts only for those who give an order. */
static void fight(struct community *community, struct client *client)
{
    if (client != NULL && client->stage == CLIENT_ONLINE && client->location == AT_MATCH &&
        war_room_region(client) != NO_REGION && prediction_has_begun(&client->play->prediction)) {
        prediction_order(&client->play->prediction, ORDER_SELECT, -1, community_now_ms(community));
    }
}

static void act(struct community *community, struct peer *peer)
{
    struct client *client = peer->client;
    if (client == NULL || client->stage == CLIENT_CLOSED || community_one_in(community, 40)) {
        connect_anywhere(community, peer);
    } else if (client->stage != CLIENT_ONLINE) {
        return;
    } else if (community_one_in(community, 25)) {
        client_close(client, FAREWELL_LEAVING, &peer->up.sink);
    } else if (community_one_in(community, 3)) {
        type_command(community, client);
    } else if (client->location == AT_SHARD_SCREEN && community->assets != NULL &&
               !community_one_in(community, 4)) {
        go_to_war(community, client);
    } else if (client->location == AT_SHARD_SCREEN) {
        client_request(client, MESSAGE_QUICK_PLAY, NULL);
    } else if (community_one_in(community, 15)) {
        client_request(client, MESSAGE_LEAVE_ROOM, NULL);
    }
}

void people_play(struct community *community)
{
    int64_t now_ms = community_now_ms(community);
    for (struct citizen *person = community->people; person < community->people + PEOPLE;
         person++) {
        if (now_ms >= person->acts_ms) {
            person->acts_ms = now_ms + community_roll(community, 0, 1000);
            fight(community, person->peer->client);
            act(community, person->peer);
        }
    }
}

static void ignore_reply(const struct invocation *invocation, json_t *value)
{
    json_decref(value);
}

/* Nobody takes the name again, so whatever is left of it in the end was overlooked. */
static void retire_name(struct community *community, const struct node *node, const char *name)
{
    const char *uid =
        node_query(node, test_text("SELECT uid FROM players WHERE name = '%s'", name));
    if (uid[0] == '\0' || node->is_lone) {
        return;
    }

    json_int_t index = rig_sql(node->rig, "SELECT max(place) FROM cluster_log");
    json_object_set_new(community->erasures, uid,
                        json_pack("{ss sI}", "name", name, "index", index));
    community->names_made++;
    for (int i = 0; i < PEOPLE; i++) {
        if (strcmp(community->people[i].peer->config.name, name) == 0) {
            choose_name(community, community->people[i].peer);
        }
    }
}

void people_moderate(struct community *community)
{
    static const char *const commands[] = {
        "ban NAME 1d",      "ban NAME 2d",        "unban NAME",        "mute NAME",
        "mute NAME 1d",     "unmute NAME",        "admin NAME",        "admin NAME off",
        "reset_keys NAME",  "forget NAME",        "admin NAME junior", "rename NAME NEW",
        "reserve flagship", "unreserve flagship", "invite guest",      "resolve ID"};
    const struct node *node = community_any_node(community);
    struct peer *peer = any_peer(community);
    const char *name = test_text("%s", peer->config.name);
    const char *command = commands[community_roll(community, 0, COUNT_OF(commands) - 1)];
    if (node->rig->is_down || name[0] == '\0') {
        return;
    }

    const char *words[MAX_COMMAND_WORDS];
    int count = text_split_words(test_text("%s", command), words, MAX_COMMAND_WORDS);
    if (strcmp(words[1], "NAME") == 0) {
        words[1] = name;
    } else if (strcmp(words[1], "ID") == 0) {
        words[1] = node_query(node, "SELECT ifnull(max(id), 0) FROM reports");
    }
    if (strcmp(words[0], "rename") == 0) {
        choose_name(community, peer);
        words[2] = peer->config.name;
    }
    if (strcmp(words[0], "forget") == 0) {
        retire_name(community, node, name);
    }
    command_submit(node->rig->shard, &(struct asker){ignore_reply}, words, count);
}
