/* Actors' dealings with each other, and an admin who removes them in the middle of those. */
#include "base/text.h"
#include "tests/sim/storm/company.h"
#include "tests/sim/storm/storm.h"

static const char *any_name(struct storm *storm)
{
    return storm->actors[storm_roll(storm, 0, storm->actor_count - 1)].peer->config.name;
}

static void type(struct actor *actor, const char *command, const char *name, const char *rest)
{
    char line[CHAT_SIZE];
    TEXT_FORMAT(line, "/%s %s %s", command, name, rest);
    client_say(actor->peer->client, CHAT_ROOM, text_trim(line));
}

static void do_anything(struct actor *actor)
{
    static const struct {
        const char *command;
        bool names_player;
        const char *rest;
    } choices[] = {
        {"party", true, ""},    {"party", true, ""},       {"party", true, ""},
        {"party", true, ""},    {"party", false, "leave"}, {"crew", false, ""},
        {"invite", true, ""},   {"join", true, ""},        {"join", true, ""},
        {"friend", true, ""},   {"friend", true, ""},      {"unfriend", true, ""},
        {"ignore", true, ""},   {"unignore", true, ""},    {"report", true, "rude"},
        {"votekick", true, ""}, {"votekick", true, ""},    {"votekick", true, ""},
        {"msg", true, "psst"},  {"p", false, "ready?"},    {"hide", false, ""},
        {"watch", true, ""},
    };
    int roll = storm_roll(actor->storm, 0, COUNT_OF(choices) - 1);
    type(actor, choices[roll].command, choices[roll].names_player ? any_name(actor->storm) : "",
         choices[roll].rest);
}

bool social_act(struct actor *actor)
{
    struct storm *storm = actor->storm;
    const struct player *player = peer_player(actor->peer);
    if (!storm->is_sociable || player == NULL) {
        return false;
    }

    bool is_asked = votes_concern(&storm->rig->shard->order.votes, player) ||
                    player->company.invitations.count > 0;
    if (is_asked && storm_one_in(storm, 5)) {
        type(actor, storm_one_in(storm, 4) ? "no" : "yes", "", "");
    } else if (storm_one_in(storm, 6)) {
        do_anything(actor);
    } else {
        return false;
    }
    return true;
}

void social_moderate(struct storm *storm)
{
    static const char *const commands[] = {"kick", "rename", "forget"};
    struct actor *actor = &storm->actors[storm_roll(storm, 0, storm->actor_count - 1)];
    struct peer *peer = actor->peer;
    const char *command = commands[storm_roll(storm, 0, COUNT_OF(commands) - 1)];
    if (peer_player(peer) == NULL) {
        return;
    }

    const char *words[] = {command, test_text("%s", peer->config.name), peer->config.name};
    bool renames = strcmp(command, "rename") == 0;
    if (renames) {
        TEXT_FORMAT(peer->config.name, "q%d", ++storm->renamings);
    }
    if (renames && peer->client != NULL) {
        /* If it dialled again under the old name, there would be two players on one key. */
        TEXT_COPY(peer->client->config.name, peer->config.name);
    }
    actor->may_have_missed_removal = true;
    organiser_command(storm, words, renames ? 3 : 2);
}

/* Its client would find out only by timing out, which takes longer than the links have to heal. */
void social_recover(struct actor *actor)
{
    if (actor->may_have_missed_removal) {
        actor->may_have_missed_removal = false;
        peer_connect(actor->peer);
    }
}

static bool plays_together(const struct party *party)
{
    const struct player *leader = party->members[0].player;
    const struct player *mate = party->count > 1 ? party->members[1].player : NULL;
    const struct room *room = leader != NULL ? player_own_room(leader) : NULL;
    return room != NULL && room->lobby.running && mate != NULL && player_own_room(mate) == room;
}

void social_watch(struct storm *storm)
{
    company_check(storm->rig->shard);

    const struct party *party;
    TAILQ_FOREACH (party, &storm->rig->shard->people.parties.all, link) {
        if (plays_together(party)) {
            storm->had_party_in_match = true;
            storm->had_crew_in_match = storm->had_crew_in_match || party->shares_vehicle;
        }
    }
}

/* No storm lasts as long as a vote is kept. */
void social_tally(const struct storm *storm, struct reach *reach)
{
    const struct votes *votes = &storm->rig->shard->order.votes;
    for (int i = 0; i < votes->count; i++) {
        if (company_vote_has_passed(&votes->all[i])) {
            reach->passed_votes++;
        } else if (!votes->all[i].is_open) {
            reach->failed_votes++;
        }
    }
    if (storm->had_party_in_match) {
        reach->parties_in_matches++;
    }
    if (storm->had_crew_in_match) {
        reach->crews_in_matches++;
    }

    reach->storms++;
    reach->reports += rig_sql(storm->rig, "SELECT count(*) FROM reports");
    reach->friendships += rig_sql(storm->rig, "SELECT count(*) / 2 FROM relations"
                                              " WHERE kind = 'friend'"
                                              " AND (other, player, kind) IN"
                                              " (SELECT player, other, kind FROM relations)");
}

void social_check_programs(const struct storm *storm)
{
    const struct shard *shard = storm->rig->shard;
    int count = 0;
    const struct player *player;
    TAILQ_FOREACH (player, &shard->players.all, links.all) {
        struct room *room = player_own_room(player);
        count += player->is_program ? 1 : 0;
        if (room != NULL) {
            assert_int_equal(lobby_find(&room->lobby, player->id)->program, player->is_program);
            bool is_friendly =
                rooms_charter_of(&shard->rooms, room) != NULL && !stake_is_set(&room->stake);
            assert_true(!player->is_program || room->lobby.policy->has_owner || is_friendly ||
                        shard->context.settings.programs_anywhere);
        }
    }
    assert_int_equal(count, shard->players.program_count);
}
