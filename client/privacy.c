#include "client/privacy.h"

#include <stddef.h>

const struct privacy_topic privacy_topics[] = {
    {"Your name",
     "with your public keys and when you first and last came, so that it stays yours."},
    {"Your results", "of each round, your shots, hits and rating, for the leaderboards. Anyone can "
                     "see your totals."},
    {"Your choices", "of faction and vehicle, and over SSH your options."},
    {"Replays", "of your matches hold your name and orders, for 30 days unless the operator has "
                "changed that."},
    {"How long", "Until you or an admin erase them. Backups go after 14 days, unless the operator "
                 "has changed that."},
    {"Your address", "is in the host's log, and stored only in a ban or mute on it."},
    {"Chat", "is not stored."},
    {NULL},
};
