/* What players do in a rig, and what its shard knows of them. */
#pragma once

#include "tests/support/rig.h"

/* A peer with a key and an address of its own, not yet connected. */
struct peer *rig_add(struct rig *rig, const char *name);

/* Dials afresh. A client that it had before is gone without a word, as after a crash. */
void peer_connect(struct peer *peer);

/* Connects, and returns how the login went. */
enum refusal peer_log_in(struct peer *peer);
void peer_quit(struct peer *peer);
void peer_set_faults(struct peer *peer, const char *faults);

/* Added and logged in. */
struct peer *rig_player(struct rig *rig, const char *name);

/* Sends a request, lets it take effect, and returns the refusal, if any. */
enum refusal peer_ask(struct peer *peer, enum message_type type, const void *body);
enum refusal peer_create(struct peer *peer, const char *room);
enum refusal peer_join(struct peer *peer, const char *room);
enum refusal peer_say(struct peer *peer, const char *text);
void peer_order(struct peer *peer, enum order_kind kind, int value);

/* Gives an order that changes nothing, as a round rates only those who give some. */
void peer_stir(struct peer *peer);

/* Enters a playlist, and runs until they are in its match. */
void peer_play(struct peer *peer, enum playlist playlist);

/* What the lobby's Preset row would give, for a caller to adjust and ask for. */
struct room_settings peer_preset(const struct peer *peer, enum room_preset preset);
enum refusal peer_change_settings(struct peer *owner, struct room_settings settings);

/* Founds or joins the crew at a spawn point, in whichever vehicle is offered first. */
void peer_take_point(struct peer *peer, int point);

/* Logs in `count` players named p0, p1 and so on, and gathers them in p0's room, "room". */
void rig_gather(struct rig *rig, struct peer **peers, int count);

/* Has the first start the match, and runs until all of them have given an order. */
void rig_start(struct rig *rig, struct peer **peers, int count);

/* The shard's record of a peer, or NULL. */
struct player *peer_player(const struct peer *peer);

/* The shard's own world of a player's match. */
struct world *peer_true_world(const struct peer *peer);
struct vehicle *peer_true_vehicle(const struct peer *peer);

/* Puts a mine of the killer's under the victim. */
void rig_mine(struct peer *killer, struct peer *victim);

/* The same, and runs until that has told. */
void rig_sink(struct peer *killer, struct peer *victim);
