-- What wrk asks for. Half of the requests are for any of the players or matches, which no cache
-- holds, and half for the pages that everyone wants. With "uncached", no page is asked for twice.
local common = {"/?", "/?", "/top?", "/top?by=wins&period=month&", "/top?by=frags&period=year&",
                "/war?", "/activity?"}
local asked = 0
local defeats_cache = false

function init(arguments)
    defeats_cache = arguments[1] == "uncached"
    math.randomseed(1)
end

function request()
    asked = asked + 1
    local path = common[math.random(#common)] .. (defeats_cache and "n=" .. asked or "")
    if asked % 4 == 0 then
        path = "/players/p" .. math.random(1000000)
    elseif asked % 4 == 2 then
        path = "/matches/" .. math.random(400000)
    end
    return wrk.format("GET", path)
end

function done(summary, latency)
    local errors = summary.errors
    io.write(string.format(
        '{"pages_s": %.0f, "failed": %d, "kib_a_page": %.1f, "p99_ms": %.1f}\n',
        summary.requests / summary.duration * 1e6,
        errors.status + errors.connect + errors.read + errors.write + errors.timeout,
        summary.bytes / summary.requests / 1024, latency:percentile(99) / 1000))
end
