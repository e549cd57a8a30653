/* The linker's --wrap sends each call of f() from another file to __wrap_f(), and __real_f() is the
 * original. So the code under test has no hooks, and isn't asked for its own account of itself. */
#include "base/buffer.h"
#include "base/memory.h"
#include "room/sim/mode.h"
#include "room/sim/round.h"
#include "tests/sim/storm/storm.h"

enum {
    MAX_STREAMS = 1024,
    MAX_ACCOUNTS = 64, /* one who is forgotten comes back with another */
    MAX_PRESSES = INT16_MAX
};

/* What one end has written and the other has yet to read: each message's size, then its bytes. */
struct stream {
    uint32_t connection_id;
    enum connection_role writer;
    struct buffer unread;
};

struct press {
    uint64_t match; /* 0 until it reaches one */
    player_index player;
    int32_t tick;
    bool fired;
};

struct totals {
    int wins;
    int frags;
    int deaths;
    int shots;
};

struct audit {
    struct rig *rig;
    struct stream streams[MAX_STREAMS];
    int stream_count;
    struct press presses[MAX_PRESSES];
    int press_count;
    struct totals by_account[MAX_ACCOUNTS];
    struct buffer altered; /* recent datagrams, end to end */
};

static struct audit *audit;

/* clang-format off */
#define WRAP(type, name, parameters) \
    type __real_##name parameters; type __wrap_##name parameters; type __wrap_##name parameters
/* clang-format on */

void audit_begin(struct rig *rig)
{
    audit = memory_new(1, sizeof *audit);
    audit->rig = rig;
}

void audit_end(void)
{
    for (int i = 0; i < audit->stream_count; i++) {
        buffer_release(&audit->streams[i].unread);
    }
    buffer_release(&audit->altered);
    free(audit);
}

static struct buffer *unread_from(uint32_t connection_id, enum connection_role writer)
{
    for (struct stream *stream = audit->streams; stream < audit->streams + audit->stream_count;
         stream++) {
        if (stream->connection_id == connection_id && stream->writer == writer) {
            return &stream->unread;
        }
    }

    assert_true(audit->stream_count < MAX_STREAMS);
    audit->streams[audit->stream_count] = (struct stream){connection_id, writer};
    return &audit->streams[audit->stream_count++].unread;
}

WRAP(void, connection_write, (struct connection * connection, const uint8_t *message, size_t size))
{
    struct buffer *unread = unread_from(connection->id, connection->role);
    buffer_append(unread, &size, sizeof size);
    buffer_append(unread, message, size);
    __real_connection_write(connection, message, size);
}

WRAP(void, channel_drop, (struct channel * channel))
{
    const struct connection *reader = CONTAINER_OF(channel, struct connection, channel);
    struct buffer *unread =
        unread_from(reader->id, reader->role == ROLE_SHARD ? ROLE_CLIENT : ROLE_SHARD);
    const uint8_t *message;
    size_t size;
    channel_peek(channel, &message, &size);

    if (unread->size < sizeof size + size || memcmp(unread->bytes, &size, sizeof size) != 0 ||
        memcmp(unread->bytes + sizeof size, message, size) != 0) {
        fail_msg("a message of type %d is not the next one that was written", message[0]);
    }
    buffer_consume(unread, sizeof size + size);
    __real_channel_drop(channel);
}

void audit_check_delivery(const struct connection *client_end)
{
    assert_int_equal(unread_from(client_end->id, ROLE_CLIENT)->size, 0);
}

/* The simulator says whether it altered the datagram that was last taken from it. A match opens its
 * datagrams later and from a copy, so those are known by their bytes. */
WRAP(bool, link_simulator_take, (struct link_simulator * link, struct datagram *datagram))
{
    enum {
        REMEMBERED_BYTES = 16 * 1024
    };
    bool taken = __real_link_simulator_take(link, datagram);
    if (taken && link->taken_was_altered) {
        buffer_consume(&audit->altered,
                       audit->altered.size > REMEMBERED_BYTES ? audit->altered.size / 2 : 0);
        buffer_append(&audit->altered, datagram->bytes, datagram->size);
    }
    return taken;
}

WRAP(bool, connection_open,
     (struct connection * connection, struct datagram *datagram, struct payload *payload))
{
    bool is_altered = audit->altered.size > 0 && memmem(audit->altered.bytes, audit->altered.size,
                                                        datagram->bytes, datagram->size) != NULL;
    bool opened = __real_connection_open(connection, datagram, payload);
    if (opened && is_altered) {
        fail_msg("an altered datagram was accepted");
    }
    return opened;
}

int audit_new_press(void)
{
    assert_true(audit->press_count < MAX_PRESSES - 1);
    return ++audit->press_count;
}

/* The same before and after an upgrade. */
static uint64_t match_of(const struct timeline *timeline)
{
    return CONTAINER_OF(timeline, struct match, timeline)->setup.secret_seed;
}

/* A bot's presses have no number. */
WRAP(int32_t, timeline_add, (struct timeline * timeline, struct order order))
{
    int32_t tick = __real_timeline_add(timeline, order);
    const struct storm *storm = audit->rig->context;
    bool is_handed_over = storm->is_upgrading && order.kind == ORDER_FIRE &&
                          audit->presses[order.value].match != 0 &&
                          !CONTAINER_OF(timeline, struct match, timeline)->paused;
    if (order.kind == ORDER_FIRE && order.value != 0 && !is_handed_over) {
        if (audit->presses[order.value].match != 0) {
            fail_msg("press %d was taken twice", order.value);
        }
        audit->presses[order.value] = (struct press){match_of(timeline), order.player, tick};
    }
    return tick;
}

static void match_shot_to_press(const struct timeline *timeline, const struct event *event)
{
    for (struct press *press = audit->presses + audit->press_count; press > audit->presses;
         press--) {
        if (press->match == match_of(timeline) && press->player == event->player &&
            press->tick == event->tick && !press->fired) {
            press->fired = true;
            return;
        }
    }
    fail_msg("a shot left at tick %d with no press behind it", event->tick);
}

/* Bots have the account 0, which is never compared. */
static struct totals *totals_of(const struct match *match, player_index player)
{
    int64_t account = player != NOBODY ? match->players[player].entrant.account : 0;
    assert_in_range(account, 0, MAX_ACCOUNTS - 1);
    return &audit->by_account[account];
}

static void count_wins(const struct match *match, const struct world *world, vehicle_set winners)
{
    for (int i = 0; i < world->vehicle_count; i++) {
        for (int seat = 0; seat < MAX_SEATS && (winners & vehicle_bit(i)) != 0; seat++) {
            player_index player = world->vehicles[i].seats[seat].player;
            totals_of(match, player)->wins +=
                player != NOBODY && match->players[player].presence != PRESENCE_LEFT;
        }
    }
}

WRAP(void, score_take_event,
     (struct timeline * timeline, const struct event *event, const struct world *world))
{
    const struct match *match = CONTAINER_OF(timeline, struct match, timeline);

    if (event->kind == EVENT_FIRED && !player_is_bot(&match->players[event->player])) {
        match_shot_to_press(timeline, event);
        totals_of(match, event->player)->shots++;
    } else if (event->kind == EVENT_ROUND_OVER) {
        /* Players have seen the next round begin, so no late order may change how this one ended.
         */
        assert_int_equal(event->tick, timeline->tick);
        count_wins(match, world, event->outcome.winners);
    }

    for (int seat = 0; seat < MAX_SEATS && event->kind == EVENT_DESTROYED; seat++) {
        totals_of(match, world->vehicles[event->victim].seats[seat].player)->deaths++;
        if (event->scores) {
            totals_of(match, world->vehicles[event->actor].seats[seat].player)->frags++;
        }
    }
    __real_score_take_event(timeline, event, world);
}

/* A round that was already decided stands. */
WRAP(bool, score_cut_round_short, (struct match * match))
{
    const struct world *world = match_world(match);
    if (world->phase == PHASE_AFTERMATH) {
        count_wins(match, world, mode_outcome(&match->timeline.arena, world).winners);
    }
    return __real_score_cut_round_short(match);
}

static int64_t stored(const char *query, int account)
{
    return rig_sql(audit->rig, test_text("SELECT coalesce((%s %d), 0)", query, account));
}

static void lose_unsaved(int *count, const char *query, int account)
{
    int64_t saved = stored(query, account);
    assert_true(saved <= *count);
    *count = (int)saved;
}

void audit_follow_crash(void)
{
    for (int account = 1; account < MAX_ACCOUNTS; account++) {
        struct totals *totals = &audit->by_account[account];
        lose_unsaved(&totals->wins, "SELECT wins FROM players WHERE id =", account);
        lose_unsaved(&totals->frags, "SELECT frags FROM players WHERE id =", account);
        lose_unsaved(&totals->deaths, "SELECT deaths FROM players WHERE id =", account);
        lose_unsaved(&totals->shots,
                     "SELECT sum(shots) FROM player_weapons WHERE player =", account);
    }
}

void audit_check_totals(void)
{
    for (int account = 1; account < MAX_ACCOUNTS; account++) {
        if (stored("SELECT 1 FROM players WHERE id =", account) == 0) {
            continue;
        }

        const struct totals *totals = &audit->by_account[account];
        assert_int_equal(stored("SELECT wins FROM players WHERE id =", account), totals->wins);
        assert_int_equal(stored("SELECT frags FROM players WHERE id =", account), totals->frags);
        assert_int_equal(stored("SELECT deaths FROM players WHERE id =", account), totals->deaths);
        assert_int_equal(stored("SELECT sum(shots) FROM player_weapons WHERE player =", account),
                         totals->shots);
        assert_int_equal(stored("SELECT rounds FROM players WHERE id =", account),
                         stored("SELECT count(*) FROM results WHERE player =", account));
    }
}
