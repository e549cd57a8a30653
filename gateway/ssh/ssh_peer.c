#include "gateway/ssh/ssh_peer.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/process/program.h"
#include "base/process/report.h"
#include "base/text.h"
#include "gateway/ssh/auth.h"
#include "gateway/ssh/command.h"
#include "gateway/ssh/keepalive.h"
#include "gateway/ssh/session_channel.h"

enum {
    /* For the last output to leave and the peer to hang up, which plink needs to be waited for. */
    PARTING_MS = 3000
};

enum peer_stage {
    PEER_LOGGING_IN,
    PEER_AWAITING_REQUEST,
    PEER_AWAITING_ROOM,
    PEER_QUERYING,
    PEER_PLAYING,
    PEER_PRINTING, /* the last of the output, which the exit status follows */
    PEER_HANGING_UP,
};

struct ssh_peer {
    const struct ssh_service *service;
    void *owner;
    enum peer_stage stage;
    int64_t deadline_ms;
    struct task task;
    struct transport transport;
    struct keepalive keepalive;
    struct outlet outlet;
    struct session_channel session;

    struct arrival arrival;
    struct client_config login;
    struct auth auth;
    struct ssh_command command;
    struct query *query;
    int exit_status;
};

/* Text that is gathered through streams, for the peer. */
struct printout {
    FILE *out;
    FILE *err;
    char *out_text;
    char *err_text;
    size_t out_size;
    size_t err_size;
};

static void printout_begin(struct printout *printout)
{
    printout->out = open_memstream(&printout->out_text, &printout->out_size);
    printout->err = open_memstream(&printout->err_text, &printout->err_size);
}

static void printout_end(struct printout *printout, struct session_channel *session)
{
    fclose(printout->out);
    fclose(printout->err);
    session_channel_print(session, printout->out_text, false);
    session_channel_print(session, printout->err_text, true);
    free(printout->out_text);
    free(printout->err_text);
}

static int64_t login_deadline_ms(const struct ssh_peer *peer)
{
    return clock_now_ms() + (int64_t)peer->service->login_seconds * MS_PER_S;
}

static void finish_with(struct ssh_peer *peer, int exit_status, int64_t deadline_ms)
{
    peer->stage = PEER_PRINTING;
    peer->exit_status = exit_status;
    peer->deadline_ms = deadline_ms;
    schedule_wake(&peer->task);
}

static bool outlet_is_drained(struct outlet *outlet)
{
    return session_channel_is_drained(&CONTAINER_OF(outlet, struct ssh_peer, outlet)->session);
}

static void outlet_write(struct outlet *outlet, const uint8_t *bytes, size_t size)
{
    session_channel_write(&CONTAINER_OF(outlet, struct ssh_peer, outlet)->session, bytes, size);
}

static void outlet_finish(struct outlet *outlet, int exit_status)
{
    finish_with(CONTAINER_OF(outlet, struct ssh_peer, outlet), exit_status,
                clock_now_ms() + PARTING_MS);
}

static void start_game(struct ssh_peer *peer)
{
    struct game_request request = {.login = peer->login,
                                   .intent = peer->command.intent,
                                   .playlist = peer->command.playlist,
                                   .terminal = peer->session.terminal};
    TEXT_COPY(request.room, peer->command.argument);
    peer->outlet = (struct outlet){outlet_is_drained, outlet_write, outlet_finish};
    session_channel_attach(&peer->session,
                           hosted_game_start(peer->service->hosting, &request, &peer->outlet));

    char address[ADDRESS_TEXT_SIZE];
    address_format(&peer->arrival.from, address);
    log_info("%s connected from %s, %s", peer->login.name, address,
             peer->login.voucher.has_key ? "with a key" : "as a guest");

    peer->stage = PEER_PLAYING;
    peer->deadline_ms = NEVER_MS;
    peer->keepalive = keepalive_start(peer->service->silence_seconds, clock_now_ms());
}

static void start_command(struct ssh_peer *peer)
{
    struct session_channel *session = &peer->session;
    struct printout printout;
    printout_begin(&printout);
    struct ssh_command_setting setting = {.can_play = session->has_pty &&
                                                      strcmp(session->terminal.type, "dumb") != 0,
                                          .port = peer->arrival.port,
                                          .out = printout.out,
                                          .err = printout.err};
    peer->command = ssh_command_read(session->command, &setting);
    printout_end(&printout, session);

    if (peer->command.action == SSH_COMMAND_PLAY) {
        start_game(peer);
    } else if (peer->command.action == SSH_COMMAND_QUERY) {
        /* A query has its own patience. */
        peer->stage = PEER_QUERYING;
        peer->deadline_ms = NEVER_MS;
        peer->query = query_start(peer->service->hosting, peer->command.query,
                                  peer->command.argument, &peer->login, &peer->task);
    } else {
        finish_with(peer, peer->command.exit_status, login_deadline_ms(peer));
    }
}

static void advance_query(struct ssh_peer *peer)
{
    static const int exit_statuses[] = {[QUERY_ANSWERED] = EXIT_SUCCESS,
                                        [QUERY_FAILED] = EXIT_FAILURE,
                                        [QUERY_MISUSED] = EXIT_USAGE};

    enum query_outcome outcome = query_advance(peer->query);
    if (outcome == QUERY_WAITING) {
        return;
    }

    struct printout printout;
    printout_begin(&printout);
    if (outcome == QUERY_ANSWERED) {
        report_print(printout.out, peer->query->answer,
                     peer->command.as_json ? REPORT_JSON : REPORT_TABLE);
    } else {
        fprintf(printout.err, "%s\n", peer->query->error.text);
    }
    printout_end(&printout, &peer->session);

    query_free(peer->query);
    peer->query = NULL;
    finish_with(peer, exit_statuses[outcome], login_deadline_ms(peer));
}

static void advance_login(struct ssh_peer *peer)
{
    enum auth_progress progress = auth_advance(&peer->auth);
    peer->transport.is_paused = progress == AUTH_ASKING_SHARD;
    if (progress == AUTH_ABANDONED) {
        peer->deadline_ms = 0;
    } else if (progress == AUTH_SUCCEEDED) {
        peer->stage = PEER_AWAITING_REQUEST;
        session_channel_listen(&peer->session, &peer->transport);
        auth_announce_success(&peer->auth);
    }
}

static void watch_for_silence(struct ssh_peer *peer, int64_t now_ms)
{
    struct transport *transport = &peer->transport;
    if (keepalive_check(&peer->keepalive, transport->ssh, transport->traffic.in_bytes, now_ms)) {
        schedule_at(&peer->task, keepalive_due_ms(&peer->keepalive));
    } else {
        log_info("%s has stopped answering", peer->login.name);
        peer->deadline_ms = 0;
    }
}

static void hang_up(struct ssh_peer *peer, int64_t now_ms)
{
    peer->stage = PEER_HANGING_UP;
    peer->deadline_ms = MIN(peer->deadline_ms, now_ms + PARTING_MS);
}

static void advance(struct ssh_peer *peer, int64_t now_ms)
{
    struct session_channel *session = &peer->session;
    if (peer->stage < PEER_PLAYING) {
        schedule_hurry(peer->task.schedule, now_ms);
    }
    if (peer->stage == PEER_LOGGING_IN) {
        advance_login(peer);
    }
    if (peer->stage == PEER_AWAITING_REQUEST && session->has_asked) {
        peer->stage = PEER_AWAITING_ROOM;
        peer->service->ask_for_room(peer->owner);
    }
    if (peer->stage == PEER_QUERYING) {
        advance_query(peer);
    }
    if (peer->stage == PEER_PLAYING) {
        watch_for_silence(peer, now_ms);
    }

    session_channel_flush(session);
    if (peer->stage == PEER_PRINTING && session_channel_is_drained(session)) {
        session_channel_close(session, peer->exit_status);
        hang_up(peer, now_ms);
    }
}

static void end_game(struct ssh_peer *peer)
{
    if (peer->session.game != NULL) {
        log_info("%s disconnected", peer->login.name);
        hosted_game_free(peer->session.game);
        peer->session.game = NULL;
    }
}

static void destroy(struct ssh_peer *peer)
{
    end_game(peer);
    query_free(peer->query);
    auth_destroy(&peer->auth);
    transport_close(&peer->transport);
    session_channel_destroy(&peer->session);
    schedule_remove(&peer->task);
    peer->service->note_gone(peer->owner);
    free(peer);
}

static void run(struct task *task, int64_t now_ms)
{
    struct ssh_peer *peer = CONTAINER_OF(task, struct ssh_peer, task);
    if (now_ms < peer->deadline_ms && !peer->transport.is_abandoned) {
        transport_poll(&peer->transport);
        if (peer->stage != PEER_HANGING_UP && session_channel_is_closed(&peer->session)) {
            end_game(peer);
            ssh_channel_close(peer->session.channel);
            hang_up(peer, now_ms);
        } else if (peer->stage != PEER_HANGING_UP) {
            advance(peer, now_ms);
        }
    }

    if (now_ms >= peer->deadline_ms || !transport_is_connected(&peer->transport)) {
        destroy(peer);
        return;
    }
    transport_watch(&peer->transport);
    schedule_at(task, peer->deadline_ms);
}

struct ssh_peer *ssh_peer_start(const struct ssh_service *service, int fd,
                                const struct arrival *arrival, void *owner)
{
    struct hosting *hosting = service->hosting;
    struct ssh_peer *peer = memory_new(1, sizeof *peer);
    peer->service = service;
    peer->owner = owner;
    peer->arrival = *arrival;
    peer->login = hosting_login_for(hosting, &arrival->from);
    schedule_add(&hosting->schedule, &peer->task, run);

    bool is_open = transport_open(&peer->transport, hosting->loop, service->bind, fd, &peer->task);
    peer->deadline_ms = is_open ? login_deadline_ms(peer) : 0;
    peer->auth = (struct auth){peer->transport.ssh, hosting, &peer->task, &peer->login};
    return peer;
}

void ssh_peer_admit(struct ssh_peer *peer, bool has_room)
{
    if (peer->stage != PEER_AWAITING_ROOM) {
        return;
    }

    schedule_wake(&peer->task);
    if (has_room) {
        start_command(peer);
        return;
    }

    session_channel_print(
        &peer->session,
        "This gateway is full, or has too many players from your address. Try again later.\n",
        true);
    finish_with(peer, EXIT_FAILURE, clock_now_ms() + PARTING_MS);
}

void ssh_peer_interrupt(struct ssh_peer *peer)
{
    if (peer->stage == PEER_PLAYING) {
        hosted_game_interrupt(peer->session.game);
    }

    int64_t deadline_ms = peer->stage >= PEER_PLAYING ? clock_now_ms() + PARTING_MS : 0;
    peer->deadline_ms = MIN(peer->deadline_ms, deadline_ms);
    schedule_wake(&peer->task);
}
