/* What a shard answers to a request that is out of place, unknown or too large. */
#include "proto/request_state.h"
#include "shardd/players/player.h"
#include "shardd/sessions/session.h"
#include "tests/support/peer.h"

/* The linker puts this between a client and what it reads, since a client keeps only the words. */
void __real_client_take_message(struct client *client, const struct message *message, int64_t ms);
void __wrap_client_take_message(struct client *client, const struct message *message, int64_t ms);

static struct refused last_refused;

void __wrap_client_take_message(struct client *client, const struct message *message, int64_t ms)
{
    if (message->type == MESSAGE_REFUSED) {
        last_refused = message->refused;
    }
    __real_client_take_message(client, message, ms);
}

static struct peer *before_login(struct rig *rig)
{
    struct peer *peer = rig_add(rig, "early");
    peer->mutes_login = true;
    peer_connect(peer);
    RUN_UNTIL(rig, !peer->mutes_login && peer->client->connection.highest_counter >= 0)
    return peer;
}

static void write_login(struct peer *peer, enum login_purpose purpose, int revision)
{
    const struct asset_set *files = &peer->rig->library.files;
    struct login login = {.protocol_version = PROTOCOL_VERSION,
                          .name = "early",
                          .assets_count = files->count,
                          .purpose = purpose,
                          .revision = revision};
    for (int i = 0; i < files->count; i++) {
        memcpy(login.assets[i].bytes, files->assets[i].hash, ASSET_HASH_SIZE);
    }
    assert_true(client_write(peer->client, MESSAGE_LOGIN, &login));
}

/* One who is logging in stays so only until the rig next runs. */
static struct peer *peer_in(struct rig *rig, enum request_state state)
{
    struct peer *peer;
    if (state < STATE_HALL) {
        peer = before_login(rig);
        if (state != STATE_GREETING) {
            write_login(peer, state == STATE_QUERYING ? LOGIN_QUERY : LOGIN_PLAY, REVISION_NEWEST);
        }
        return peer;
    }
    if (state == STATE_HALL) {
        return rig_player(rig, "idle");
    }

    rig_gather(rig, &peer, 1);
    if (state != STATE_LOBBY) {
        assert_int_equal(peer_ask(peer, MESSAGE_ADD_BOT, &(struct add_bot){0}), REFUSAL_NONE);
        rig_start(rig, &peer, 1);
    }
    if (state == STATE_WATCHING) {
        peer = rig_player(rig, "fan");
        assert_int_equal(peer_ask(peer, MESSAGE_WATCH, &(struct watch){0}), REFUSAL_NONE);
    }
    return peer;
}

/* A message that is only its number has zeros for all of its fields. */
static struct refused send_bare(struct peer *peer, uint8_t number)
{
    last_refused = (struct refused){0};
    connection_write(&peer->client->connection, &number, 1);
    rig_run(peer->rig, REQUEST_SETTLES_MS);
    return last_refused;
}

static struct refused try_in(enum request_state state, enum message_type request)
{
    struct rig *rig = rig_open("freeze_time=0", 1, ":memory:");
    struct refused refused = send_bare(peer_in(rig, state), (uint8_t)request);
    rig_close(rig);
    return refused;
}

TEST(every_request_in_every_state_is_taken_or_refused_by_its_number)
{
    for (enum request_state where = 0; where < STATE_COUNT; where++) {
        for (enum message_type type = MESSAGE_LOGIN; message_name(type) != NULL; type++) {
            enum refusal expected = request_state_check(where, type);
            struct refused refused = try_in(where, type);
            bool is_as_listed = expected == REFUSAL_NONE ? refused.refusal != REFUSAL_WRONG_STATE
                                                         : refused.refusal == (int)expected;
            if (!is_as_listed ||
                (refused.refusal != REFUSAL_NONE && refused.request != (int)type)) {
                fail_msg("%s in %s: %s for request %d", message_name(type),
                         request_state_name(where), refusal_name(refused.refusal), refused.request);
            }
        }
    }
}

TEST(a_request_in_the_wrong_state_is_named_in_words)
{
    assert_string_equal(try_in(STATE_GREETING, MESSAGE_QUICK_PLAY).text,
                        "The request QUICK_PLAY is not valid before a login.");
    assert_string_equal(try_in(STATE_LOBBY, MESSAGE_BROWSE).text,
                        "The request BROWSE is not valid in a lobby.");
    assert_contains(try_in(STATE_LOGGING_IN, MESSAGE_QUICK_PLAY).text, "QUICK_PLAY");
    assert_contains(try_in(STATE_QUERYING, MESSAGE_SAY).text, "SAY");
    assert_contains(try_in(STATE_MATCH, MESSAGE_LOGIN).text, "LOGIN");
    assert_contains(try_in(STATE_HALL, MESSAGE_ASK_ASSET).text, "ASK_ASSET");
    assert_contains(try_in(STATE_HALL, MESSAGE_MATCH_OVER).text, "MATCH_OVER");
}

TEST(the_first_releases_refusals_for_a_wrong_state_keep_their_numbers)
{
    assert_int_equal(try_in(STATE_HALL, MESSAGE_LEAVE_ROOM).refusal, REFUSAL_NOT_IN_ROOM);
    assert_int_equal(try_in(STATE_WATCHING, MESSAGE_SET_READY).refusal, REFUSAL_NOT_IN_ROOM);
    assert_int_equal(try_in(STATE_LOBBY, MESSAGE_QUICK_PLAY).refusal, REFUSAL_ALREADY_IN_ROOM);
    assert_int_equal(try_in(STATE_MATCH, MESSAGE_ADD_BOT).refusal, REFUSAL_ROOM_RUNNING);
    assert_int_equal(try_in(STATE_LOBBY, MESSAGE_CALL_OUT).refusal, REFUSAL_NOT_RUNNING);
}

TEST(a_refused_or_unknown_message_leaves_the_connection_usable)
{
    struct peer *peer = before_login(rig_new(""));
    assert_int_equal(send_bare(peer, MESSAGE_QUICK_PLAY).refusal, REFUSAL_WRONG_STATE);
    assert_int_equal(send_bare(peer, UINT8_MAX).refusal, REFUSAL_NONE);

    write_login(peer, LOGIN_PLAY, REVISION_NEWEST);
    RUN_UNTIL(peer->rig, peer->client->stage == CLIENT_ONLINE)
    assert_int_equal(send_bare(peer, UINT8_MAX).refusal, REFUSAL_NONE);
    assert_int_equal(peer_create(peer, "room"), REFUSAL_NONE);
}

TEST(chat_that_is_too_fast_is_refused_by_its_number)
{
    struct peer *peer = peer_in(rig_new(""), STATE_HALL);
    for (int i = 0; i < 20; i++) {
        assert_true(client_say(peer->client, CHAT_ROOM, "hello"));
    }
    assert_int_equal(peer_say(peer, "hello"), REFUSAL_CHAT_TOO_FAST);
    assert_int_equal(last_refused.request, MESSAGE_SAY);
}

TEST(a_faction_stays_as_it_is_for_the_whole_match)
{
    struct peer *peer = peer_in(rig_new("freeze_time=0"), STATE_MATCH);
    int faction = client_own_member(peer->client)->faction;
    struct choose_faction other = {1 - faction};
    assert_int_equal(peer_ask(peer, MESSAGE_CHOOSE_FACTION, &other), REFUSAL_ROOM_RUNNING);
    assert_int_equal(client_own_member(peer->client)->faction, faction);

    assert_int_equal(peer_ask(peer, MESSAGE_END_MATCH, NULL), REFUSAL_NONE);
    RUN_UNTIL(peer->rig, !peer->client->room.running)
    assert_int_equal(peer_ask(peer, MESSAGE_CHOOSE_FACTION, &other), REFUSAL_NONE);
    assert_int_equal(client_own_member(peer->client)->faction, other.faction);
}

static void append_oversized(struct channel *channel)
{
    static const uint8_t bytes[2 + MAX_MESSAGE + 1] = {(MAX_MESSAGE + 1) & 0xFF,
                                                       (MAX_MESSAGE + 1) >> 8, MESSAGE_SAY};
    buffer_append(&channel->outgoing, bytes, sizeof bytes);
}

TEST(an_oversized_message_gets_a_goodbye_that_calls_it_malformed)
{
    for (enum request_state where = 0; where < STATE_COUNT; where++) {
        struct rig *rig = rig_open("freeze_time=0", 1, ":memory:");
        struct peer *peer = peer_in(rig, where);
        append_oversized(&peer->client->connection.channel);

        RUN_UNTIL(rig, peer->client->stage == CLIENT_CLOSED)
        assert_int_equal(peer->client->farewell, REFUSAL_MALFORMED);
        assert_null(peer_player(peer));
        rig_close(rig);
    }
}

TEST(a_client_calls_an_oversized_message_from_its_shard_malformed)
{
    struct peer *peer = peer_in(rig_new(""), STATE_HALL);
    append_oversized(&peer_player(peer)->session->connection.channel);
    RUN_UNTIL(peer->rig, peer->client->stage == CLIENT_CLOSED)
    assert_int_equal(peer->client->farewell, REFUSAL_MALFORMED);
}

TEST(the_welcome_has_the_newest_revision_that_both_ends_understand)
{
    static const int announced[] = {REVISION_FIRST_RELEASE, REVISION_NEWEST, REVISION_NEWEST + 9};
    for (int i = 0; i < 2 * COUNT_OF(announced); i++) {
        struct rig *rig = rig_open("", 1, ":memory:");
        struct peer *peer = before_login(rig);
        int common = MIN(announced[i / 2], REVISION_NEWEST);
        write_login(peer, i % 2 == 0 ? LOGIN_PLAY : LOGIN_QUERY, announced[i / 2]);
        RUN_UNTIL(rig, peer->client->stage == CLIENT_ONLINE)
        assert_int_equal(peer->client->welcome.revision, common);

        rig_upgrade(rig, 0);
        assert_int_equal(
            sessions_find(&rig->shard->sessions, peer->client->connection.id)->revision, common);
        rig_close(rig);
    }
}
