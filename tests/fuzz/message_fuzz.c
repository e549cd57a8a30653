/* Messages and game input from three hostile clients, at a whole shard. The first byte says where
 * they start from. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/peer.h"

enum {
    PEERS = 3,
    MAX_STEPS = 120,
    SHOWN_MS = 55
};

enum start {
    GREETING,
    QUERYING,
    IN_HALL,
    IN_LOBBY,
    IN_CREW,
    AT_SEA,
    ON_LAND,
    IN_CONQUEST,
    IN_TANKS,
    START_COUNT
};

enum verb {
    MESSAGE,
    PAYLOAD,
    ORDER,
    WAIT,
    RECONNECT,
    VERB_COUNT
};

static void ask(struct peer *peer, enum message_type type, const void *body)
{
    client_request(peer->client, type, body);
    rig_run(peer->rig, 1);
}

static void form_crews(struct peer **peers)
{
    for (int i = 0; i < PEERS; i++) {
        ask(peers[i], MESSAGE_CHOOSE_POINT, &(struct choose_point){i / 2});
        ask(peers[i], MESSAGE_CHOOSE_PRESET,
            &(struct choose_preset){peer_player(peers[i])->room->lobby.crews[i / 2].preset});
    }
}

static void prepare(struct rig *rig, struct peer **peers, enum start start)
{
    static struct library library;
    struct error error;
    assert_true(library.files.count > 0 || library_open(&library, ASSETS_DIR, &error));

    for (int i = 0; i < PEERS; i++) {
        peers[i] = rig_add(rig, test_text("p%d", i));
        peers[i]->config.library = &library;
        peers[i]->config.purpose = start == QUERYING && i == 0 ? LOGIN_QUERY : LOGIN_PLAY;
        peer_log_in(peers[i]);
    }

    if (start == IN_TANKS) {
        for (int i = 0; i < PEERS; i++) {
            peer_play(peers[i], PLAYLIST_TANKS);
        }
        return;
    }

    struct create_room request = {"room", peers[1]->client->welcome.shard.room_defaults,
                                  .or_join = true};
    request.settings.theatre = start == IN_CREW || start == ON_LAND ? THEATRE_LAND : THEATRE_SEA;
    if (start == IN_CONQUEST) {
        request.settings = peer_preset(peers[1], PRESET_CONQUEST);
    }
    for (int i = 0; i < PEERS && start >= IN_LOBBY; i++) {
        ask(peers[i], MESSAGE_CREATE_ROOM, &request);
    }
    if (request.settings.theatre == THEATRE_LAND) {
        form_crews(peers);
    }
    for (int i = PEERS - 1; i >= 0 && start >= AT_SEA; i--) {
        ask(peers[i], i > 0 ? MESSAGE_SET_READY : MESSAGE_START_MATCH, &(struct set_ready){true});
    }
    rig_run(rig, start >= AT_SEA ? 2 * SHOWN_MS : SHOWN_MS);
}

/* Without the client's own login, the script's next message takes its place. */
static void reconnect(struct peer *peer, bool logs_in)
{
    peer->mutes_login = !logs_in;
    peer_connect(peer);
    for (int ms = 0; ms < SHOWN_MS && peer->client->stage == CLIENT_DIALLING; ms++) {
        rig_run(peer->rig, 1);
    }
}

static void take_step(struct peer *peer, enum verb verb, const struct fuzz_step *step)
{
    struct client *client = peer->client;
    bool connected = client->stage == CLIENT_ONLINE || client->stage == CLIENT_LOGGING_IN;

    if (verb == MESSAGE && connected) {
        connection_write(&client->connection, step->bytes, step->size);
    } else if (verb == PAYLOAD && connected) {
        connection_send(&client->connection, peer->rig->now_ms, step->bytes, step->size,
                        &peer->up.sink);
    } else if (verb == ORDER && client->location == AT_MATCH && step->size >= 3) {
        prediction_order(&client->play->prediction, step->bytes[0] % ORDER_PLAYER_KINDS,
                         (int16_t)(step->bytes[1] | step->bytes[2] << 8), peer->rig->now_ms);
    } else if (verb == RECONNECT) {
        reconnect(peer, step->size == 0);
    }
    rig_run(peer->rig, verb == WAIT ? step->bytes[0] : 2);
}

void fuzz_one(struct bit_reader *input)
{
    struct peer *peers[PEERS];
    struct rig *rig = rig_open("freeze_time=0 quick_wait=0 time_per_round=1", 1, ":memory:");
    enum start start = bits_read(input, 8) % START_COUNT;
    prepare(rig, peers, start);
    if (start == GREETING) {
        reconnect(peers[0], false);
    }

    struct fuzz_step step;
    for (int i = 0; i < MAX_STEPS && fuzz_next_step(input, &step); i++) {
        take_step(peers[step.verb % PEERS], step.verb / PEERS % VERB_COUNT, &step);
    }

    rig_run(rig, SHOWN_MS);
    rig_close(rig);
}
