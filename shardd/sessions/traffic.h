/* Drives the sessions: takes in datagrams and the matches' mail, sends what is due, and ends the
 * connections that are over. */
#pragma once

#include "shardd/sessions/session.h"

/* A handshake's, or else a sealed one, which goes to whichever thread has its connection. */
void traffic_receive(struct sessions *sessions, struct datagram *datagram);

/* Mail from a match that concerns a connection. */
void traffic_take_mail(struct sessions *sessions, struct mail *mail);

/* Returns when it next needs to. */
int64_t traffic_flush(struct sessions *sessions);

/* Ends the sessions and handshakes that have timed out. */
void traffic_sweep(struct sessions *sessions);
