#include "client/match/news.h"

#include "base/text.h"

static struct feed_line *add_line(struct play *play, enum feed_tone tone, int64_t now_ms)
{
    struct feed_line *line = &play->feed[play->feed_count++ % FEED_LINES];
    *line = (struct feed_line){.tone = tone, .at_ms = now_ms};
    return line;
}

static const char *presence_words(const struct play_player *before,
                                  const struct roster_entry *entry)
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

void news_of_presence(struct play *play, const struct play_player *before,
                      const struct roster_entry *entry, int64_t now_ms)
{
    const char *words = presence_words(before, entry);
    if (words != NULL && !entry->bot) {
        struct feed_line *line = add_line(play, FEED_PLAIN, now_ms);
        TEXT_FORMAT(line->text, "%s %s", entry->name, words);
    }
}

/* `player` is an index plus 1, or 0 if the shard didn't say. With no crew, it goes by its kind. */
static const char *name_of(const struct play *play, int32_t player, int32_t index)
{
    const struct vehicle *vehicle = &play->prediction.confirmed->vehicles[MAX(index, 0)];
    const char *name =
        player > 0 ? play->players[player - 1].entry.name : play_vehicle_name(play, vehicle);
    return name[0] != '\0' ? name : arena_preset(&play->prediction.arena, vehicle)->name;
}

static void describe_loss(const struct play *play, const struct loss *loss, int own,
                          struct feed_line *line)
{
    const struct ruleset *rules = play->prediction.arena.rules;
    const char *victim =
        loss->victim == own ? "You" : name_of(play, loss->victim_player, loss->victim);
    const char *actor = name_of(play, loss->actor_player, loss->actor);
    const char *verb = play->settings.theatre == THEATRE_SEA ? "sank" : "wrecked";
    const char *weapon = loss->weapon >= 1 && loss->weapon <= rules->weapon_count
                             ? rules->weapons[loss->weapon].name
                             : "?";

    if (loss->cause == CAUSE_AGROUND) {
        TEXT_FORMAT(line->text, "%s ran aground", victim);
    } else if (loss->cause == CAUSE_COLLISION) {
        TEXT_FORMAT(line->text, "%s collided with %s", victim, loss->actor == own ? "you" : actor);
    } else if (loss->cause == CAUSE_VOLCANO) {
        TEXT_FORMAT(line->text, "%s met a volcano", victim);
    } else if (loss->cause != CAUSE_WEAPON) {
        TEXT_FORMAT(line->text, "%s went down", victim);
    } else if (loss->actor == loss->victim) {
        TEXT_FORMAT(line->text, "%s met %s own %s", victim, loss->victim == own ? "your" : "their",
                    weapon);
    } else {
        TEXT_FORMAT(line->text, "%s %s %s (%s)", loss->actor == own ? "You" : actor, verb,
                    loss->victim == own ? "you" : victim, weapon);
    }
}

void news_of_loss(struct play *play, const struct loss *loss, int64_t now_ms)
{
    int own = NOBODY;
    int seat;
    world_find_seat(play->prediction.confirmed, play_own_player(play), &own, &seat);

    bool scored = loss->actor == own && loss->cause == CAUSE_WEAPON;
    struct feed_line *line = add_line(play, scored ? FEED_GOOD : FEED_PLAIN, now_ms);
    describe_loss(play, loss, own, line);
    if (loss->victim == own) {
        line->tone = FEED_BAD;
    }
    if (line->tone != FEED_PLAIN) {
        play->own_fate = *line;
    }
}

static void describe_team_round(const struct play *play, const struct round_over *over, int side,
                                struct feed_line *line)
{
    int32_t high = MAX(over->side_scores.first, over->side_scores.second);
    int32_t low = MIN(over->side_scores.first, over->side_scores.second);
    if (side == NO_SIDE) {
        TEXT_FORMAT(line->text, "Round %d is a draw", over->round);
    } else if (side == play_own_side(play)) {
        line->tone = FEED_GOOD;
        TEXT_FORMAT(line->text, "Your team won round %d", over->round);
    } else {
        TEXT_FORMAT(line->text, "Team %s won round %d", play_side_name(side), over->round);
    }
    if (high > 0) {
        TEXT_APPEND(line->text, ", %d to %d", high, low);
    }
}

static void describe_round(const struct play *play, const struct round_over *over,
                           struct feed_line *line)
{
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
}

void news_of_round(struct play *play, const struct round_over *over, int winning_side,
                   int64_t now_ms)
{
    struct feed_line *line = add_line(play, FEED_PLAIN, now_ms);
    if (play->settings.teams) {
        describe_team_round(play, over, winning_side, line);
    } else {
        describe_round(play, over, line);
    }
    play->round_verdict = *line;
}

void news_of_zones(struct play *play, int64_t now_ms)
{
    /* Those that were held when the player came are no news. */
    enum {
        SETTLING_MS = 1000
    };

    for (int i = 0; i < ZONES; i++) {
        int holder = play->prediction.after->zones[i].holder;
        bool is_news =
            holder != play->zone_holders[i] && holder != 0 && now_ms - play->began_ms > SETTLING_MS;
        play->zone_holders[i] = (uint8_t)holder;
        if (!is_news) {
            continue;
        }

        int own = play_own_side(play);
        struct feed_line *line = add_line(play, FEED_PLAIN, now_ms);
        if (own == NO_SIDE) {
            TEXT_FORMAT(line->text, "Team %s took zone %d", play_side_name(holder - 1), i + 1);
        } else {
            line->tone = holder - 1 == own ? FEED_GOOD : FEED_BAD;
            TEXT_FORMAT(line->text, "%s took zone %d", holder - 1 == own ? "We" : "They", i + 1);
        }
    }
}
