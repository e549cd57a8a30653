#include "service/proxies.h"

void proxies_take_flag(struct proxies *proxies, const struct program *program, const char *range)
{
    if (proxies->count == MAX_PROXY_RANGES) {
        program_usage_error(program, "--proxy-from can be given %d times at most",
                            MAX_PROXY_RANGES);
    }
    if (!network_parse(&proxies->ranges[proxies->count++], range)) {
        program_usage_error(
            program, "--proxy-from takes an address or a range, such as 10.0.0.0/8, not '%s'",
            range);
    }
}

bool proxies_contain(const struct proxies *proxies, const struct address *peer)
{
    for (int i = 0; i < proxies->count; i++) {
        if (network_contains(&proxies->ranges[i], peer->ip)) {
            return true;
        }
    }
    return false;
}
