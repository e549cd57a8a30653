#include "client/match/play.h"

#include "base/memory.h"
#include "base/text.h"
#include "room/settings/game_options.h"

struct play *play_new(const struct ruleset *rules, const struct match_begin *begin, int64_t now_ms)
{
    struct play *play = memory_new(1, sizeof *play);
    struct arena arena = {.rules = rules,
                          .options = game_options_from(&begin->settings, begin->vehicle_count)};
    prediction_init(&play->prediction, &arena, begin->watching ? NOBODY : (player_index)begin->you,
                    (uint8_t)begin->epoch);
    play->prediction.only_watches = begin->watching;
    if (begin->sim_version != SIM_VERSION || begin->watching) {
        prediction_fall_back(&play->prediction);
    }

    play->settings = begin->settings;
    play->began_ms = now_ms;
    return play;
}

void play_free(struct play *play)
{
    if (play != NULL) {
        prediction_destroy(&play->prediction);
        free(play);
    }
}

static struct feed_line *add_feed_line(struct play *play, enum feed_tone tone, int64_t now_ms)
{
    struct feed_line *line = &play->feed[play->feed_count++ % FEED_LINES];
    *line = (struct feed_line){.tone = tone, .at_ms = now_ms};
    return line;
}

static const char *presence_news(const struct play_player *before, const struct roster_entry *entry)
{
    bool was_here = before->known && before->entry.presence != PRESENCE_LEFT;
    switch (entry->presence) {
    case PRESENCE_LEFT:
        return was_here ? "left" : NULL;
    case PRESENCE_DROPPED:
        return "lost their link";
    default:
        if (was_here) {
            return before->entry.presence == PRESENCE_DROPPED ? "is back" : NULL;
        }
        return "joined";
    }
}

static void take_roster_entry(struct play *play, const struct roster_entry *entry, int64_t now_ms)
{
    struct play_player *player = &play->players[entry->score.player];
    const char *news = presence_news(player, entry);

    /* Those who were there before us are introduced ahead of the first snapshot. */
    if (news != NULL && play->prediction.snapshots > 0) {
        struct feed_line *line = add_feed_line(play, FEED_PLAIN, now_ms);
        TEXT_FORMAT(line->text, "%s %s", entry->name, news);
    }
    *player = (struct play_player){.known = !entry->bot || entry->presence != PRESENCE_LEFT,
                                   .entry = *entry};
}

static void take_scores(struct play *play, const struct score_line *scores, int count)
{
    for (int i = 0; i < count; i++) {
        play->players[scores[i].player].entry.score = scores[i];
    }
}

const char *play_vehicle_name(const struct play *play, const struct vehicle *vehicle)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        if (vehicle->seats[i].player != NOBODY) {
            return play->players[vehicle->seats[i].player].entry.name;
        }
    }
    return "Someone";
}

static void describe_loss(const struct play *play, const struct loss *loss, struct feed_line *line)
{
    const struct world *world = play->prediction.confirmed;
    const struct ruleset *rules = play->prediction.arena.rules;
    const char *victim = play_vehicle_name(play, &world->vehicles[loss->victim]);
    const char *actor =
        loss->actor >= 0 ? play_vehicle_name(play, &world->vehicles[loss->actor]) : "Someone";
    const char *weapon = loss->weapon >= 1 && loss->weapon <= rules->weapon_count
                             ? rules->weapons[loss->weapon].name
                             : "?";

    if (loss->cause == CAUSE_AGROUND) {
        TEXT_FORMAT(line->text, "%s ran aground", victim);
    } else if (loss->cause == CAUSE_COLLISION) {
        TEXT_FORMAT(line->text, "%s collided with %s", victim, actor);
    } else if (loss->cause == CAUSE_VOLCANO) {
        TEXT_FORMAT(line->text, "%s met a volcano", victim);
    } else if (loss->cause != CAUSE_WEAPON) {
        TEXT_FORMAT(line->text, "%s was lost", victim);
    } else if (loss->actor == loss->victim) {
        TEXT_FORMAT(line->text, "%s met their own %s", victim, weapon);
    } else {
        TEXT_FORMAT(line->text, "%s %s %s (%s)", actor,
                    play->settings.theatre == THEATRE_SEA ? "sank" : "wrecked", victim, weapon);
    }
}

static void take_loss(struct play *play, const struct loss *loss, int64_t now_ms)
{
    const struct world *world = play->prediction.confirmed;
    take_scores(play, loss->scores, loss->scores_count);
    if (loss->victim >= world->vehicle_count || loss->actor >= world->vehicle_count) {
        return;
    }

    int own = NOBODY;
    int seat;
    world_find_seat(world, play->prediction.player, &own, &seat);
    bool scored = loss->actor == own && loss->cause == CAUSE_WEAPON;
    struct feed_line *line = add_feed_line(play, scored ? FEED_GOOD : FEED_PLAIN, now_ms);
    describe_loss(play, loss, line);
    if (loss->victim == own) {
        line->tone = FEED_BAD;
        play->own_fate = *line;
    }
    if (!loss->unseen) {
        play->losses[play->loss_count++ % RECENT_LOSSES] =
            (struct point){loss->x * UNIT, loss->y * UNIT};
    }
}

static bool takes_part(const struct play *play)
{
    return !play->prediction.only_watches &&
           play->players[play->prediction.player].entry.presence != PRESENCE_WAITING;
}

static void take_round_over(struct play *play, const struct round_over *over, int64_t now_ms)
{
    struct feed_line *line = add_feed_line(play, FEED_PLAIN, now_ms);
    take_scores(play, over->winners, over->winners_count);
    if (takes_part(play)) {
        play->own_rounds++;
    }

    for (int i = 0; i < over->winners_count; i++) {
        line->tone = over->winners[i].player == play_own_player(play) ? FEED_GOOD : line->tone;
    }
    if (line->tone == FEED_GOOD) {
        TEXT_FORMAT(line->text, "You won round %d", over->round);
    } else if (over->winners_count == 0) {
        TEXT_FORMAT(line->text, "Nobody won round %d", over->round);
    } else {
        TEXT_COPY(line->text, play->players[over->winners[0].player].entry.name);
        if (over->winners_count > 1) {
            TEXT_APPEND(line->text, " and %d more", over->winners_count - 1);
        }
        TEXT_APPEND(line->text, " won round %d", over->round);
    }
    play->round_verdict = *line;
}

void play_take_message(struct play *play, const struct message *message, int64_t now_ms)
{
    switch (message->type) {
    case MESSAGE_ROSTER:
        take_roster_entry(play, &message->roster_entry, now_ms);
        break;
    case MESSAGE_LOSS:
        take_loss(play, &message->loss, now_ms);
        break;
    case MESSAGE_ROUND_OVER:
        take_round_over(play, &message->round_over, now_ms);
        break;
    case MESSAGE_MATCH_OVER:
        play->is_over = true;
        if (message->match_over.cut_round && takes_part(play)) {
            play->own_rounds++;
        }
        break;
    case MESSAGE_SAVED:
        play->rounds_saved++;
        break;
    default:
        break;
    }
}

void play_forget_news(struct play *play)
{
    play->feed_count = 0;
    play->loss_count = 0;
    play->round_verdict = (struct feed_line){0};
    play->own_fate = (struct feed_line){0};
}

void play_follow_next(struct play *play, int way)
{
    enum {
        STOPS = MAX_PLAYERS + 1
    };
    struct prediction *prediction = &play->prediction;
    int stop = MIN(prediction->player, MAX_PLAYERS);
    int vehicle;
    int seat;
    do {
        stop = (stop + way + STOPS) % STOPS;
    } while (stop < MAX_PLAYERS &&
             !world_find_seat(prediction->after, (player_index)stop, &vehicle, &seat));
    prediction->player = stop < MAX_PLAYERS ? (player_index)stop : NOBODY;
}
