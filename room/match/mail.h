/* What the main loop and a match thread say to each other. The receiver frees each item. */
#pragma once

#include "base/queue.h"
#include "proto/transport/connection.h"
#include "room/lobby/lobby.h"
#include "room/match/outcome/result.h"

/* Someone who takes part in a match. */
struct entrant {
    member_id id;
    int64_t account; /* the store's id of a person; 0 for a bot */
    char name[NAME_SIZE];
    int skill; /* for a person, that of the bots that suit them */
    bool is_program;
    bool is_newcomer;
    int32_t rating_hundredths;
    int point; /* NO_POINT until the match has found them a vehicle */
    int seat;
    preset_id preset;
    struct party_tie party;
    struct pledge pledge;
};

enum mail_kind {
    /* To the match */
    MAIL_ENTER,   /* `bytes` is an entrant who joins a running match */
    MAIL_LEAVE,   /* `member` leaves for good */
    MAIL_REMOVE,  /* the same, but not by their own choice */
    MAIL_DROPPED, /* `member` has no link, and their seat is held */
    MAIL_SWAP,    /* `member` and `other` have agreed to change seats */
    MAIL_CLIMB,   /* `member` joins the crew of `other` or, for 0, takes a vehicle of their own */
    MAIL_CALLOUT, /* `member` has called out `command` */
    MAIL_PARTY,   /* `member` now has the tie `party` */
    MAIL_LEND,    /* the match now owns `connection`, which is `member`'s, or for 0 a spectator's */
    MAIL_RECALL,  /* give the connection back */
    MAIL_SEND,    /* put `bytes` on the connection's channel */
    MAIL_END,     /* end the match now */
    MAIL_WIND_UP, /* end it with this round, if it has no last round of its own */
    MAIL_PLAY_ON, /* cancels MAIL_WIND_UP */
    MAIL_HOLD,    /* stop time, at the owner's wish */
    MAIL_GO_ON,   /* cancels MAIL_HOLD */
    MAIL_STOP,    /* every connection has been recalled, so the thread can go */

    /* From the match */
    MAIL_RETURNED, /* the main loop owns the connection again */
    MAIL_RECEIVED, /* `bytes` is a message from the connection */
    MAIL_STRAY,    /* `bytes` is a datagram for a connection that has gone back */
    MAIL_SILENT,   /* the connection has closed, timed out or fallen behind: recall it */
    MAIL_SEATED, /* `bytes` is an entrant who has a new vehicle, in place of the bot `other` or of 0
                  */
    MAIL_ROUND,  /* `result` is for the store, and `bytes` is the standing after it */
    MAIL_JOURNAL, /* `bytes` go on the end of the replay */
    MAIL_OVER,
    MAIL_STOPPED,
};

struct mail {
    struct queue_item item;
    enum mail_kind kind;
    struct match *match;
    member_id member;

    /* The epoch counts the times that a connection was lent, so late mail can't be misread. */
    uint32_t connection_id;
    uint8_t epoch;
    uint8_t revision; /* of a lent connection's client */

    union {
        struct connection *connection;
        struct round_result *result;
        member_id other;
        enum bot_command command;
        struct party_tie party;
        struct route route; /* of a stray datagram */
    };
    size_t size;
    _Alignas(struct entrant) uint8_t bytes[];
};

/* Copies `header`, and `size` bytes after it. */
struct mail *mail_new(const struct mail *header, const void *bytes, size_t size);

/* Empties a queue of mail that nobody will read. */
void mail_discard_all(struct queue *queue);
