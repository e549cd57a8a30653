#include "room/match/inbox.h"

#include "base/memory.h"
#include "room/match/broadcast.h"
#include "room/match/roster.h"
#include "room/match/score.h"
#include "room/match/turnover.h"
#include "room/match/viewer.h"

static void borrow_connection(struct match *match, const struct mail *mail)
{
    struct match_player *player = mail->member != 0 ? roster_find(match, mail->member) : NULL;
    if (player != NULL && player->presence == PRESENCE_DROPPED) {
        roster_set_presence(match, player,
                            player->tally.took_part ? PRESENCE_PLAYING : PRESENCE_WAITING);
    }

    struct viewer *viewer =
        viewer_new(match, player != NULL ? (player_index)(player - match->players) : NOBODY,
                   mail->connection, mail->epoch);
    viewer->revision = mail->revision;
    roster_introduce(match, viewer);
    if (match->over) {
        viewer_tell(viewer, MESSAGE_MATCH_OVER, &(struct match_over){false});
    }
}

static void return_connection(struct match *match, const struct mail *mail)
{
    viewer_free(match, viewer_find(match, mail->connection_id));
    match_report(match,
                 (struct mail){.kind = MAIL_RETURNED,
                               .connection_id = mail->connection_id,
                               .epoch = mail->epoch},
                 NULL, 0);
}

static void end_early(struct match *match)
{
    /* The ticks that are still open may themselves end the match. */
    if (!match->over) {
        timeline_close(&match->timeline);
    }
    if (!match->over) {
        broadcast_match_over(match, score_cut_round_short(match));
    }
}

static void handle_mail_about(struct match *match, struct match_player *player,
                              const struct mail *mail)
{
    bool has_other = mail->kind == MAIL_SWAP || mail->kind == MAIL_CLIMB;
    const struct match_player *other = has_other ? roster_find(match, mail->other) : NULL;
    if (mail->kind == MAIL_LEAVE || mail->kind == MAIL_REMOVE) {
        turnover_leave(match, player, mail->kind == MAIL_REMOVE);
    } else if (mail->kind == MAIL_DROPPED) {
        roster_set_presence(match, player, PRESENCE_DROPPED);
    } else if (mail->kind == MAIL_SWAP && other != NULL) {
        roster_swap(match, player, other);
    } else if (mail->kind == MAIL_CLIMB) {
        turnover_climb(match, player, other);
    } else if (mail->kind == MAIL_CALLOUT) {
        roster_call_out(match, player, mail->command);
    } else if (mail->kind == MAIL_PARTY) {
        player->entrant.party = mail->party;
    }
}

static void handle_mail(struct match *match, const struct mail *mail)
{
    switch (mail->kind) {
    case MAIL_ENTER:
        turnover_enter(match, (const struct entrant *)mail->bytes);
        break;
    case MAIL_HOLD:
    case MAIL_GO_ON:
        match->is_on_hold = mail->kind == MAIL_HOLD;
        break;
    case MAIL_LEND:
        borrow_connection(match, mail);
        break;
    case MAIL_RECALL:
        return_connection(match, mail);
        break;
    case MAIL_SEND:
        connection_write(viewer_find(match, mail->connection_id)->connection, mail->bytes,
                         mail->size);
        break;
    case MAIL_END:
        end_early(match);
        break;
    case MAIL_WIND_UP:
        match->is_last_round = match->setup.settings.rounds == 0;
        break;
    case MAIL_PLAY_ON:
        match->is_last_round = false;
        break;
    default:
        if (roster_find(match, mail->member) != NULL) {
            handle_mail_about(match, roster_find(match, mail->member), mail);
        }
        break;
    }
}

/* Returns whether it was told to stop. */
static bool read_mail(struct match *match)
{
    bool stop = false;
    for (struct queue_item *item = queue_take(&match->inbox); item != NULL;) {
        struct mail *mail = CONTAINER_OF(item, struct mail, item);
        item = item->next;
        handle_mail(match, mail);
        if (mail->kind == MAIL_STOP) {
            stop = true;
        }
        free(mail);
    }
    return stop;
}

static void read_datagrams(struct match *match)
{
    struct datagram datagram;
    mailbox_take(&match->mailbox);
    while (mailbox_next(&match->mailbox, &datagram)) {
        uint32_t id = connection_id_from(datagram.bytes);
        struct viewer *viewer = viewer_find(match, id);
        if (viewer != NULL) {
            viewer_receive(match, viewer, &datagram);
        } else if (queue_has_room(match->setup.outbox)) {
            match_report(
                match,
                (struct mail){.kind = MAIL_STRAY, .connection_id = id, .route = datagram.route},
                datagram.bytes, datagram.size);
        }
    }
}

bool inbox_read(struct match *match)
{
    bool stop = read_mail(match);
    read_datagrams(match);
    if (stop) {
        match_report(match, (struct mail){.kind = MAIL_STOPPED}, NULL, 0);
    }
    return !stop;
}
