/* A match's end of one connection: orders in, snapshots out. */
#pragma once

#include "room/match/match_state.h"
#include "room/sync/snapshot.h"

enum {
    QUIET_TICKS = 3 /* between snapshots while nothing unforeseen happens */
};

/* A connection that the main loop has lent to the match, and the streams that run over it. */
struct viewer {
    TAILQ_ENTRY(viewer) link;
    struct connection *connection;
    player_index player; /* NOBODY for a spectator */
    uint8_t epoch;
    uint8_t revision; /* of the protocol, that its client understands */
    bool reported_silent;

    /* Snapshots start once the client has shown, by sending input, that it knows of this match. */
    bool listening;
    struct snapshot_stream stream;
    struct receipt receipt;
    int32_t snapshot_tick;
    int32_t clock_tick;
    int32_t last_order_tick;
    bool has_news;      /* that it couldn't foresee, since its last snapshot */
    bool was_corrected; /* since the last snapshot */
};

struct viewer *viewer_new(struct match *match, player_index player, struct connection *connection,
                          uint8_t epoch);
void viewer_free(struct match *match, struct viewer *viewer);
struct viewer *viewer_find(const struct match *match, uint32_t connection_id);
void viewer_tell(struct viewer *viewer, enum message_type type, const void *body);
void viewer_tell_all(struct match *match, enum message_type type, const void *body);
void viewer_receive(struct match *match, struct viewer *viewer, struct datagram *datagram);
void viewer_send(struct match *match, struct viewer *viewer, struct sink *sink);

/* Whether it is owed nothing but snapshots. */
bool viewer_is_quiet(const struct viewer *viewer);
