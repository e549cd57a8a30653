#include "client/model/shard_status.h"

#include "base/text.h"

struct shard_status shard_status_of(const struct probe_result *result)
{
    static const char *const words[] = {
        [PROBE_PENDING] = "asking...",
        [PROBE_UNRESOLVED] = "host not found",
        [PROBE_SILENT] = "no answer",
        [PROBE_UP] = "online",
    };
    struct shard_status status = {0};

    if (result->outcome == PROBE_DESCRIBED) {
        TEXT_FORMAT(status.words, "%s%d player%s", result->is_private ? "private, " : "",
                    result->people, result->people == 1 ? "" : "s");
        status.has_people = result->people > 0;
    } else {
        TEXT_COPY(status.words, words[result->outcome]);
    }
    if (result->outcome >= PROBE_UP) {
        TEXT_FORMAT(status.ping, "%d ms", MAX(result->ping_ms, 1));
    }
    return status;
}
