#include "tests/sim/cluster/three_shards.h"

#include "shardd/admin/command_run.h"

struct community *community;
static int people_made;

struct shard *shard_at(int number)
{
    return community->nodes[number].rig->shard;
}

const char *query(int shard, const char *text)
{
    return node_query(&community->nodes[shard], text);
}

/* Every shard has every change, and knows of everyone who is online. */
static bool is_settled(void)
{
    static const char position[] = "SELECT max(place) FROM cluster_log";
    int online = 0;
    for (int i = 0; i < SHARDS; i++) {
        online += shard_at(i)->players.count;
    }
    for (int i = 0; i < SHARDS; i++) {
        struct rig *rig = community->nodes[i].rig;
        const struct shard *shard = rig->shard;
        if (strcmp(cluster_status(shard->cluster).words, "ok") != 0 || !store_is_idle(rig->store) ||
            shard->players.count + shard->people.directory.remote_count != online ||
            rig_sql(rig, "SELECT count(*) FROM cluster_outbox") > 0 ||
            rig_sql(rig, position) != rig_sql(community->nodes[0].rig, position)) {
            return false;
        }
    }
    return true;
}

void settle(void)
{
    AWAIT(is_settled())
}

void open_cluster(void)
{
    community = community_open_sized(1, SHARDS);
    people_made = 0;
    settle();
}

enum refusal log_in(struct peer *peer, int shard)
{
    peer->config.addresses.addresses[0] = community->nodes[shard].rig->address;
    peer_connect(peer);
    AWAIT(peer->client->stage >= CLIENT_ONLINE)
    return peer->client->farewell;
}

struct peer *new_person(const char *name)
{
    assert_true(people_made < PEOPLE);
    struct peer *peer = community->people[people_made++].peer;
    TEXT_COPY(peer->config.name, name);
    return peer;
}

struct peer *arrive(const char *name, int shard)
{
    struct peer *peer = new_person(name);
    assert_int_equal(log_in(peer, shard), REFUSAL_NONE);
    settle();
    return peer;
}

struct player *player_on(const struct peer *peer, int shard)
{
    struct player *player = players_find(&shard_at(shard)->players, peer->config.name);
    return player != NULL && player->session != NULL ? player : NULL;
}

void quit(struct peer *peer)
{
    client_close(peer->client, FAREWELL_LEAVING, &peer->up.sink);
    AWAIT(!player_on(peer, 0) && !player_on(peer, 1) && !player_on(peer, 2))
    settle();
}

bool is_in(const struct peer *peer, int shard, enum location location, const char *room)
{
    const struct player *player = player_on(peer, shard);
    return player != NULL && player->location == location && strcmp(player->room->name, room) == 0;
}

bool share_party(const struct peer *leader, const struct peer *mate, int shard)
{
    const struct player *first = player_on(leader, shard);
    const struct player *second = player_on(mate, shard);
    return first != NULL && second != NULL && first->company.followers > 0 &&
           first->company.party == second->company.party;
}

const char *chat_of(const struct peer *peer)
{
    const struct chat *chat = &peer->client->chat;
    const char *text = "";
    for (int i = 0; i < chat->count; i++) {
        text = test_text("%s%s: %s\n", text, chat->lines[i]->sender, chat->lines[i]->text);
    }
    return text;
}

bool has_heard(const struct peer *peer, const char *part)
{
    return strstr(chat_of(peer), part) != NULL;
}

const char *type(struct peer *peer, const char *line)
{
    chat_clear(&peer->client->chat);
    assert_true(client_say(peer->client, CHAT_ROOM, line));
    community_run(community, MS_PER_S);
    return chat_of(peer);
}

bool answers(struct peer *peer, const char *line, const char *part)
{
    return strstr(type(peer, line), part) != NULL;
}

static void keep_reply(const struct invocation *invocation, json_t *value)
{
    json_t *reply = command_reply(invocation, value);
    *(char **)invocation->asker.context = json_dumps(reply, 0);
    json_decref(reply);
}

const char *command(int shard, const char *typed)
{
    const char *words[MAX_COMMAND_WORDS];
    int count = text_split_words(test_text("%s", typed), words, MAX_COMMAND_WORDS);
    char **reply = test_alloc(sizeof *reply);
    command_submit(shard_at(shard), &(struct asker){keep_reply, reply}, words, count);
    AWAIT(*reply != NULL)
    test_defer(free, *reply);
    assert_lacks(*reply, "\"error\"");
    return *reply;
}

void open_room(struct peer *peer, const char *name, const char *password)
{
    struct create_room request = {.settings = peer->client->welcome.shard.room_defaults};
    TEXT_COPY(request.name, name);
    TEXT_COPY(request.password, password);
    assert_true(client_request(peer->client, MESSAGE_CREATE_ROOM, &request));
    AWAIT(peer->client->location == AT_LOBBY)
}

void await_room_known(int shard, const char *name)
{
    AWAIT(cluster_find_room(shard_at(shard)->cluster, name) != NULL)
}

void befriend(struct peer *one, struct peer *other)
{
    type(one, test_text("/friend %s", other->config.name));
    AWAIT(has_heard(other, test_text("%s asks to be your friend", one->config.name)))
    type(other, test_text("/friend %s", one->config.name));
    AWAIT(has_heard(one, "friends now") && has_heard(other, "friends now"))
}

void recruit(struct peer *leader, struct peer *mate, int shard)
{
    type(leader, test_text("/party %s", mate->config.name));
    AWAIT(has_heard(mate, "invites you to a party"))
    type(mate, "/yes");
    AWAIT(share_party(leader, mate, shard))
}

void take_code(struct peer *peer, int shard)
{
    json_t *reply = test_json(command(shard, test_text("invite %s", peer->config.name)));
    TEXT_COPY(peer->config.code, json_text_at(json_object_get(reply, "value"), "code"));
    settle();
}

void cut_off_redis(int shard, int outage_ms)
{
    redis_link_break(&community->nodes[shard].link, outage_ms, false);
}
