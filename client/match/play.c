#include "client/match/play.h"

#include "base/macros.h"
#include "base/memory.h"
#include "client/match/news.h"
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
    play->totals.side_wins[0] = begin->side_wins.first;
    play->totals.side_wins[1] = begin->side_wins.second;
    return play;
}

void play_free(struct play *play)
{
    if (play != NULL) {
        prediction_destroy(&play->prediction);
        free(play);
    }
}

static void take_roster_entry(struct play *play, const struct roster_entry *entry, int64_t now_ms)
{
    struct play_player *player = &play->players[entry->score.player];

    /* Those who were there before us are introduced ahead of the first snapshot. */
    if (play->prediction.snapshots > 0) {
        news_of_presence(play, player, entry, now_ms);
    }
    if (player->entry.member != entry->member) {
        *player = (struct play_player){0};
    }
    player->known = !entry->bot || entry->presence != PRESENCE_LEFT;
    player->entry = *entry;
}

static void take_scores(struct play *play, const struct score_line *scores, int count)
{
    for (int i = 0; i < count; i++) {
        play->players[scores[i].player].entry.score = scores[i];
    }
}

static void take_loss(struct play *play, const struct loss *loss, int64_t now_ms)
{
    const struct world *world = play->prediction.confirmed;
    take_scores(play, loss->scores, loss->scores_count);
    if (loss->victim >= world->vehicle_count || loss->actor >= world->vehicle_count) {
        return;
    }

    news_of_loss(play, loss, now_ms);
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

/* The first release's shard names no side, but its winners have one. */
static int winning_side_of(const struct play *play, const struct round_over *over)
{
    int vehicle;
    int seat;
    if (over->winning_side == 0 && play->settings.teams && over->winners_count > 0 &&
        world_find_seat(play->prediction.confirmed, (player_index)over->winners[0].player, &vehicle,
                        &seat)) {
        return vehicle % TEAM_SIDES;
    }
    return over->winning_side - 1;
}

static void take_round_over(struct play *play, const struct round_over *over, int64_t now_ms)
{
    int side = winning_side_of(play, over);
    take_scores(play, over->winners, over->winners_count);
    if (takes_part(play)) {
        play->own_rounds++;
    }
    if (side != NO_SIDE) {
        play->totals.side_wins[side] = MIN(play->totals.side_wins[side], INT32_MAX - 1) + 1;
    }

    play->totals.rounds_seen++;
    play->totals.last_scores[0] = over->side_scores.first;
    play->totals.last_scores[1] = over->side_scores.second;
    news_of_round(play, over, side, now_ms);
}

/* Hits on one vehicle that follow closely add up, as a machine gun's do. */
static void take_hit(struct play *play, const struct hit *hit, int64_t now_ms)
{
    struct recent_hit *recent = &play->hits[hit->victim];
    int32_t earlier = now_ms - recent->at_ms < HIT_SHOWN_MS ? recent->damage : 0;
    *recent = (struct recent_hit){now_ms, MIN(earlier, INT16_MAX) + MIN(hit->damage, INT16_MAX),
                                  (int16_t)angle_wrap(hit->heading), hit->bounced};
}

static void take_ratings(struct play *play, const struct ratings *ratings)
{
    for (int i = 0; i < ratings->changes_count; i++) {
        for (struct play_player *player = play->players; player < play->players + MAX_PLAYERS;
             player++) {
            if (player->known && player->entry.member == ratings->changes[i].member) {
                player->is_rated = true;
                player->rating_change += (double)ratings->changes[i].hundredths / 100;
            }
        }
    }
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
        play->totals.ending = message->match_over;
        if (message->match_over.cut_round && takes_part(play)) {
            play->own_rounds++;
        }
        break;
    case MESSAGE_HIT:
        take_hit(play, &message->hit, now_ms);
        break;
    case MESSAGE_RATINGS:
        take_ratings(play, &message->ratings);
        break;
    case MESSAGE_SAVED:
        play->rounds_saved++;
        break;
    default:
        break;
    }
}

enum allegiance play_allegiance_of_side(const struct play *play, int side)
{
    /* To someone who has no side, the first team is green and the second red. */
    int own = play_own_side(play);
    return side == (own == NO_SIDE && play->settings.teams ? 0 : own) ? ALLEGIANCE_ALLY
                                                                      : ALLEGIANCE_ENEMY;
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
