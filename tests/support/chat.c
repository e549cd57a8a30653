#include "tests/support/chat.h"

#include "client/session/social.h"

static const char *lines_after(const struct peer *peer, int64_t id)
{
    const struct chat *chat = &peer->client->chat;
    const char *text = "";
    for (int i = 0; i < chat->count; i++) {
        if (chat->lines[i]->id > id) {
            text = test_text("%s%s: %s\n", text, chat->lines[i]->sender, chat->lines[i]->text);
        }
    }
    return text;
}

const char *peer_chat(const struct peer *peer)
{
    return lines_after(peer, 0);
}

const char *peer_type(struct peer *peer, const char *line)
{
    rig_run(peer->rig, MS_PER_S - REQUEST_SETTLES_MS);
    int64_t last_id = peer->rig->shard->talk.last_line_id;
    enum refusal refusal = peer_say(peer, line);
    return refusal != REFUSAL_NONE ? refusal_text(refusal) : lines_after(peer, last_id);
}

void peers_befriend(struct peer *one, struct peer *other)
{
    peer_type(one, test_text("/friend %s", other->config.name));
    assert_contains(peer_type(other, test_text("/friend %s", one->config.name)), "friends now");
}

void peers_form_party(struct peer **peers, int count)
{
    for (int i = 1; i < count; i++) {
        peer_type(peers[0], test_text("/party %s", peers[i]->config.name));
        peer_type(peers[i], "/yes");
        assert_int_equal(peer_player(peers[0])->company.followers, i);
    }
}

struct person_listing peer_sees(struct peer *asker, const char *name)
{
    struct people_lookup *list = &asker->client->lookups.list;
    social_ask_people(asker->client, list, 0, name, asker->rig->now_ms);
    rig_run(asker->rig, MS_PER_S);
    assert_false(list->is_awaited);
    assert_true(list->answer->rows_count > 0);
    assert_string_equal(list->answer->rows[0].name, name);
    return list->answer->rows[0];
}

struct peer *rig_neighbour(struct peer *other, const char *name)
{
    struct peer *peer = rig_add(other->rig, name);
    memcpy(peer->address.ip, other->address.ip, IP_SIZE);
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    return peer;
}
