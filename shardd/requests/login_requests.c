#include "shardd/requests/login_requests.h"

#include <string.h>

#include "base/text.h"
#include "shardd/sessions/session_send.h"
#include "shardd/shard/login.h"

enum refusal request_login(struct shard *shard, struct session *session,
                           const struct message *message)
{
    login_begin(shard, session, &message->login);
    return REFUSAL_NONE;
}

/* Each part earns the time for the next, up to what a whole set of assets could need. */
enum refusal request_asset(struct shard *shard, struct session *session,
                           const struct message *message)
{
    const struct ask_asset *request = &message->ask_asset;
    const struct asset *asset = asset_set_find_hash(&session->catalog->files, request->hash.bytes);
    size_t size = asset != NULL ? strlen(asset->text) : 0;
    if (asset == NULL || (size_t)request->offset > size ||
        ++session->usage.asset_parts > MAX_ASSETS + MAX_ASSET_SET_SIZE / ASSET_PART_SIZE) {
        session_dismiss(session, REFUSAL_NO_SUCH_CHOICE);
        return REFUSAL_NONE;
    }

    struct asset_part part = {.size = (int32_t)size,
                              .bytes_size =
                                  (int32_t)MIN(size - (size_t)request->offset, ASSET_PART_SIZE)};
    TEXT_COPY(part.name, asset->name);
    memcpy(part.bytes, asset->text + request->offset, (size_t)part.bytes_size);
    session_tell(session, MESSAGE_ASSET, &part);
    session->deadline_ms = shard->context.now_ms + LOGIN_DEADLINE_MS;
    allowance_refund(&session->usage.requests, &rate_session_requests);
    return REFUSAL_NONE;
}
