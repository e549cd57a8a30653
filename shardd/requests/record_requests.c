#include "shardd/requests/record_requests.h"

#include "shardd/history/exports.h"
#include "shardd/history/profiles.h"
#include "shardd/history/replay_downloads.h"
#include "shardd/history/stats.h"
#include "shardd/players/player_account.h"
#include "shardd/shard/forget.h"

enum refusal request_stats(struct shard *shard, struct session *session,
                           const struct message *message)
{
    return stats_ask_player(shard->store, session, message->ask_stats.name);
}

enum refusal request_profile(struct shard *shard, struct session *session,
                             const struct message *message)
{
    return profiles_ask(&shard->people, &shard->replays, session, message->ask_player.name);
}

enum refusal request_leaderboard(struct shard *shard, struct session *session,
                                 const struct message *message)
{
    return stats_ask_leaderboard(shard->store, session, message->ask_leaderboard.programs);
}

enum refusal request_replays(struct shard *shard, struct session *session,
                             const struct message *message)
{
    (void)message;
    return replay_downloads_ask_list(&shard->replays, session->player);
}

enum refusal request_replay(struct shard *shard, struct session *session,
                            const struct message *message)
{
    return replay_downloads_ask_part(&shard->replays, session->player, &message->ask_replay);
}

enum refusal request_code(struct shard *shard, struct session *session,
                          const struct message *message)
{
    (void)message;
    return player_account_ask_code(shard->store, &shard->context, session->player);
}

enum refusal request_save_options(struct shard *shard, struct session *session,
                                  const struct message *message)
{
    return player_account_save_options(shard->store, session->player,
                                       &message->save_options.options);
}

enum refusal request_export(struct shard *shard, struct session *session,
                            const struct message *message)
{
    return exports_ask_part(shard->store, session, &message->ask_export);
}

enum refusal request_forget(struct shard *shard, struct session *session,
                            const struct message *message)
{
    (void)message;
    return forget_ask(shard, session);
}
