#include "shardd/order/idle.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "room/lobby/lobby_owner.h"
#include "room/match/activity.h"
#include "shardd/rooms/members.h"
#include "shardd/sessions/session_send.h"

enum {
    LOOK_EVERY_MS = 500,
    LONGEST_WARNING_MS = 15000,
    WARNING_SHARE = 3, /* at most one part in so many of the whole time */
};

void idle_note_stir(struct player *player)
{
    if (player->idleness.stage == IDLE_WARNED) {
        talk_prompt(player, &(struct prompt){.kind = PROMPT_IDLE});
    }
    player->idleness.total_ms = 0;
    player->idleness.stage = IDLE_UNWARNED;
}

/* Adds one look's time to theirs, warns them near its end, and returns whether it is up. */
static bool count_against(struct talk *talk, struct player *player, const char *loss)
{
    struct idleness *idleness = &player->idleness;
    int64_t limit_ms = (int64_t)talk->context->settings.idle_seconds * MS_PER_S;
    int64_t warning_ms = MIN(LONGEST_WARNING_MS, limit_ms / WARNING_SHARE);
    idleness->total_ms += LOOK_EVERY_MS;
    if (idleness->stage == IDLE_WARNED || idleness->total_ms < limit_ms - warning_ms) {
        return idleness->stage == IDLE_WARNED && idleness->total_ms >= limit_ms;
    }

    /* The warning has its whole time, even if the setting has just been lowered. */
    idleness->stage = IDLE_WARNED;
    idleness->total_ms = limit_ms - warning_ms;

    struct prompt prompt = {.kind = PROMPT_IDLE, .lasts_ms = (int32_t)warning_ms};
    TEXT_FORMAT(prompt.text, "Are you still there? %s.", loss);
    talk_tell(talk, player, "Are you still there? %s in %d s, unless you do or say something.",
              loss, (int)((warning_ms + MS_PER_S - 1) / MS_PER_S));
    talk_prompt(player, &prompt);
    return false;
}

static int count_connected(const struct room *room)
{
    int count = 0;
    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        if (player->session != NULL) {
            count++;
        }
    }
    return count;
}

static void look_at_match(struct talk *talk, struct room *room)
{
    int connected = count_connected(room);
    struct player *next;
    for (struct player *player = LIST_FIRST(&room->players); player != NULL; player = next) {
        next = LIST_NEXT(player, links.room);
        struct activity activity;
        if (player->session == NULL || !match_activity(room->match, player->id, &activity)) {
            continue;
        }

        if (connected < 2 || activity.orders != player->idleness.orders) {
            player->idleness.orders = activity.orders;
            idle_note_stir(player);
        } else if (activity.is_in_play && count_against(talk, player, "You will lose your seat")) {
            log_info("%s was idle in %s", player->name, room->name);
            idle_note_stir(player);
            members_send_out(talk->rooms, player, REFUSAL_IDLE);
            connected--;
        }
    }
}

/* Whoever has waited longest, of those who are ready if any is. NULL if nobody waits. */
static struct player *find_heir(const struct room *room)
{
    struct player *heir = NULL;
    for (int i = 0; i < room->lobby.member_count; i++) {
        const struct member *member = &room->lobby.members[i];
        struct player *player = room_find_player(room, member->id);
        if (player == NULL || player->session == NULL || player->away ||
            member->id == room->lobby.owner || player->idleness.stage == IDLE_DEPOSED) {
            continue;
        }
        if (member->ready) {
            return player;
        }
        heir = heir != NULL ? heir : player;
    }
    return heir;
}

static void depose(struct talk *talk, struct room *room, struct player *owner, struct player *heir)
{
    log_info("%s was idle, and %s owns %s now", owner->name, heir->name, room->name);
    rooms_note_change(talk->rooms, room, lobby_hand_over(&room->lobby, owner->id, heir->id));
    idle_note_stir(heir);
    idle_note_stir(owner);
    owner->idleness.stage = IDLE_DEPOSED;

    const struct player *player;
    LIST_FOREACH (player, &room->players, links.room) {
        talk_tell(talk, player, "%s was idle, so %s owns the room now.", player_label(owner).text,
                  player_label(heir).text);
    }
}

static void look_at_lobby(struct talk *talk, struct room *room)
{
    struct player *owner = room_find_player(room, room->lobby.owner);
    if (owner == NULL) {
        return;
    }

    bool holds_up = room_is_idle(room, talk->context->now_ms) && room->lobby.starts_ms == NEVER_MS;
    struct player *heir = holds_up ? find_heir(room) : NULL;
    if (heir == NULL) {
        idle_note_stir(owner);
    } else if (count_against(talk, owner, "The room will get a new owner")) {
        depose(talk, room, owner, heir);
    }
}

int64_t idle_advance(struct idle_watch *watch)
{
    struct talk *talk = watch->talk;
    if (talk->context->settings.idle_seconds == 0 || !rooms_are_in_use(talk->rooms)) {
        return NEVER_MS;
    }
    if (talk->context->now_ms < watch->due_ms) {
        return watch->due_ms;
    }

    struct room *room;
    TAILQ_FOREACH (room, &talk->rooms->all, links.all) {
        if (room->closed) {
            continue;
        }
        if (room->lobby.policy->has_owner) {
            look_at_lobby(talk, room);
        } else if (room_live_match(room) != NULL) {
            look_at_match(talk, room);
        }
    }

    /* A look that comes late counts no more, so a stall of the shard is held against nobody. */
    watch->due_ms = talk->context->now_ms + LOOK_EVERY_MS;
    return watch->due_ms;
}
