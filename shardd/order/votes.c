#include "shardd/order/votes.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "proto/transport/connection_codec.h"
#include "room/lobby/pledges.h"
#include "shardd/rooms/members.h"
#include "shardd/rooms/spectators.h"

enum {
    LATE_ANSWER_MS = 5000
};

static const char programs_have_no_vote[] = "Programs have no vote.";

void votes_clear(struct votes *votes)
{
    for (int i = 0; i < votes->count; i++) {
        free(votes->all[i].voters.all);
    }
    free(votes->all);
    *votes = (struct votes){votes->talk};
}

static struct vote *find_open(const struct votes *votes, const struct room *room)
{
    for (int i = 0; room != NULL && i < votes->count; i++) {
        if (votes->all[i].is_open && votes->all[i].room_id == room->id) {
            return &votes->all[i];
        }
    }
    return NULL;
}

bool votes_concern(const struct votes *votes, const struct player *player)
{
    const struct room *room = player_own_room(player);
    for (int i = 0; room != NULL && i < votes->count; i++) {
        const struct vote *vote = &votes->all[i];
        if (vote->room_id == room->id &&
            (vote->is_open || votes->talk->context->now_ms < vote->ended_ms + LATE_ANSWER_MS)) {
            return true;
        }
    }
    return false;
}

static struct voter *find_voter(const struct vote *vote, const struct player *player)
{
    struct network origin = network_around(&player->address);
    for (int i = 0; i < vote->voters.count; i++) {
        if (network_contains(&origin, vote->voters.all[i].address.ip)) {
            return &vote->voters.all[i];
        }
    }
    return NULL;
}

static int count_ballots(const struct vote *vote, enum ballot ballot)
{
    int count = 0;
    for (int i = 0; i < vote->voters.count; i++) {
        if (vote->voters.all[i].ballot == ballot) {
            count++;
        }
    }
    return count;
}

static int majority_of(const struct vote *vote)
{
    return vote->voters.count / 2 + 1;
}

static void end(struct votes *votes, struct vote *vote, const struct room *room,
                const char *outcome)
{
    vote->is_open = false;
    vote->ended_ms = votes->talk->context->now_ms;

    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        talk_prompt(player, &(struct prompt){.kind = PROMPT_VOTE});
        talk_tell(votes->talk, player, "%s %s: %d voted yes, and it took %d.", vote->target_name,
                  outcome, count_ballots(vote, BALLOT_YES), majority_of(vote));
    }
}

/* To have left meanwhile, or come back under another name, is no escape. A guest's neighbours who
 * are already in the room stay. */
static bool is_target(const struct vote *vote, const struct player *player)
{
    return player->account == vote->target.account ||
           (player->credential.kind != CREDENTIAL_NONE && door_bar_covers(&vote->target, player));
}

static void carry_out(struct votes *votes, struct vote *vote, struct room *room)
{
    struct rooms *rooms = votes->talk->rooms;
    log_info("%s was voted out of %s", vote->target_name, room->name);
    end(votes, vote, room, "is voted out");
    door_add_bar(&room->door, vote->target, rooms->context->now_ms);

    struct player *next;
    for (struct player *player = LIST_FIRST(&room->spectators); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        if (is_target(vote, player)) {
            spectators_send_out(rooms, player, REFUSAL_VOTED_OUT);
        }
    }
    for (struct player *player = LIST_FIRST(&room->players); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        if (is_target(vote, player)) {
            members_send_out(rooms, player, REFUSAL_VOTED_OUT);
        }
    }
}

void votes_cast(struct votes *votes, struct player *player, enum ballot ballot)
{
    if (player->is_program) {
        talk_tell(votes->talk, player, "%s", programs_have_no_vote);
        return;
    }

    struct room *room = player_own_room(player);
    struct vote *vote = find_open(votes, room);
    struct voter *voter = vote != NULL ? find_voter(vote, player) : NULL;
    if (voter == NULL) {
        talk_tell(votes->talk, player,
                  vote == NULL ? "That vote is over." : "That vote began before you came.");
        return;
    }

    talk_prompt(player, &(struct prompt){.kind = PROMPT_VOTE});
    if (voter->ballot != BALLOT_NONE) {
        talk_tell(votes->talk, player, "Your address has voted already, and has only one vote.");
        return;
    }

    voter->ballot = ballot;
    int ayes = count_ballots(vote, BALLOT_YES);
    if (ayes >= majority_of(vote)) {
        carry_out(votes, vote, room);
    } else if (ayes + count_ballots(vote, BALLOT_NONE) < majority_of(vote)) {
        end(votes, vote, room, "stays");
    } else {
        talk_tell(votes->talk, player, "Your vote is counted: %d for so far, and it takes %d.",
                  ayes, majority_of(vote));
    }
}

static int64_t wait_left_ms(const struct votes *votes, const struct player *caller)
{
    for (int i = votes->count - 1; i >= 0; i--) {
        if (door_bar_covers(&votes->all[i].caller, caller)) {
            return votes->all[i].called_ms + VOTE_AGAIN_AFTER_MS - votes->talk->context->now_ms;
        }
    }
    return 0;
}

/* The words for why there can be no vote, or NULL. */
static const char *obstacle(const struct votes *votes, const struct player *caller,
                            const struct player *target)
{
    const struct room *room = player_own_room(caller);
    if (caller->is_program) {
        return programs_have_no_vote;
    }
    if (room == NULL) {
        return "Only those who play in a room can call a vote.";
    }
    if (room->lobby.policy->has_owner) {
        return "This room has an owner, who can remove people. Ask them.";
    }
    if (target == NULL || player_own_room(target) != room) {
        return "A vote can only be about someone who plays in this room.";
    }
    if (pledges_are_opposed(&room->lobby, caller->id, target->id)) {
        return "Here a vote can only be about your own side. You can /ignore or /report anyone.";
    }
    if (find_open(votes, room) != NULL) {
        return "Another vote is still open. Answer it with /yes or /no.";
    }
    return votes->count < MAX_VOTES ? NULL : "The shard has too many votes. Try again in a moment.";
}

static void enrol_voters(struct vote *vote, const struct room *room)
{
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (((player->session != NULL && !player->is_program) || is_target(vote, player)) &&
            find_voter(vote, player) == NULL) {
            *ARRAY_APPEND(&vote->voters) = (struct voter){player->address};
        }
    }
}

static void announce(struct votes *votes, const struct vote *vote, const struct player *caller)
{
    struct prompt prompt = {
        .kind = PROMPT_VOTE, .yes = "/yes", .no = "/no", .lasts_ms = VOTE_LASTS_MS};
    TEXT_FORMAT(prompt.text, "%s calls a vote to put %s out.", caller->name, vote->target_name);

    const struct player *player;
    LIST_FOREACH (player, &caller->room->players, links.room) {
        const struct voter *voter = find_voter(vote, player);
        bool may_answer = !player->is_program && voter != NULL && voter->ballot == BALLOT_NONE;
        talk_tell(votes->talk, player, "%s It takes %d votes in %d s.%s", prompt.text,
                  majority_of(vote), VOTE_LASTS_MS / MS_PER_S,
                  may_answer ? " Type /yes or /no." : "");
        if (may_answer && !is_target(vote, player)) {
            talk_prompt(player, &prompt);
        }
    }
}

void votes_call(struct votes *votes, struct player *caller, struct player *target)
{
    const char *words = obstacle(votes, caller, target);
    if (words != NULL) {
        talk_tell(votes->talk, caller, "%s", words);
        return;
    }

    int64_t wait_ms = wait_left_ms(votes, caller);
    if (wait_ms > 0) {
        talk_tell(votes->talk, caller, "You can call another vote in %d s.",
                  (int)((wait_ms + MS_PER_S - 1) / MS_PER_S));
        return;
    }

    struct vote vote = {.room_id = caller->room->id,
                        .called_ms = votes->talk->context->now_ms,
                        .is_open = true,
                        .caller = door_bar_for(caller),
                        .target = door_bar_for(target)};
    TEXT_COPY(vote.room, caller->room->name);
    TEXT_COPY(vote.target_name, player_label(target).text);
    enrol_voters(&vote, caller->room);
    if (vote.voters.count < LEAST_VOTERS) {
        talk_tell(votes->talk, caller,
                  "A vote takes %d people at different addresses. You can /ignore or /report %s.",
                  LEAST_VOTERS, player_label(target).text);
        free(vote.voters.all);
        return;
    }

    find_voter(&vote, caller)->ballot = BALLOT_YES;
    *ARRAY_APPEND(votes) = vote;
    announce(votes, &vote, caller);
}

int64_t votes_advance(struct votes *votes)
{
    int64_t now_ms = votes->talk->context->now_ms;
    int64_t due_ms = NEVER_MS;
    for (int i = votes->count - 1; i >= 0; i--) {
        struct vote *vote = &votes->all[i];
        if (vote->is_open && now_ms >= vote->called_ms + VOTE_LASTS_MS) {
            const struct room *room = rooms_find(votes->talk->rooms, vote->room);
            vote->is_open = false;
            if (room != NULL && room->id == vote->room_id) {
                end(votes, vote, room, "stays");
            }
        }

        int64_t next_ms = vote->called_ms + (vote->is_open ? VOTE_LASTS_MS : VOTE_AGAIN_AFTER_MS);
        if (now_ms < next_ms) {
            due_ms = MIN(due_ms, next_ms);
        } else {
            free(vote->voters.all);
            ARRAY_REMOVE(votes, i);
        }
    }
    return due_ms;
}

static void visit_voter(struct codec *codec, void *record)
{
    struct voter *voter = record;
    codec_record(codec, &voter->address, connection_codec_visit_address);
    CODEC_RANGE(codec, voter->ballot, BALLOT_NONE, BALLOT_NO);
}

static void visit_vote(struct codec *codec, void *record)
{
    struct vote *vote = record;
    CODEC_ANY(codec, vote->room_id);
    CODEC_TEXT(codec, vote->room);
    CODEC_RANGE(codec, vote->called_ms, 0, INT64_MAX / 2);
    CODEC_ANY(codec, vote->is_open);
    codec_record(codec, &vote->caller, door_visit_bar);
    codec_record(codec, &vote->target, door_visit_bar);
    CODEC_TEXT(codec, vote->target_name);
    HANDOVER_ARRAY(codec, &vote->voters, MAX_ROOM_MEMBERS, visit_voter);
    CODEC_RANGE(codec, vote->ended_ms, 0, INT64_MAX / 2);
}

bool votes_save(struct votes *votes, struct buffer *state)
{
    for (int i = 0; i < votes->count; i++) {
        if (!record_append_fields(state, HANDOVER_VOTE, &votes->all[i], visit_vote)) {
            return false;
        }
    }
    return true;
}

bool votes_load(struct votes *votes, const struct record *record)
{
    return votes->count < MAX_VOTES && record_read_fields(record, ARRAY_APPEND(votes), visit_vote);
}
