-- Everything that a shard does in Redis, each call atomically. It takes and returns JSON.
-- docs/cluster.md lists the keys. In the JSON, an index in the log is called `place`.
local ask = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local DEAD_MS = 8000
local LATE_MS = 1000
local SURVEY_EVERY_MS = 250
local TICKET_MS = 15000
local LEAST_GATHERING_MS = 1500
local MOST_GATHERING_MS = 10000
local BATCH = 500
local LONGEST_STREAM = 100000
local MOST_PARCELS = 256

local function key(...)
    return 'hulldown:' .. table.concat({...}, ':')
end

local function call(command, name, ...)
    return redis.call(command, key(name), ...)
end

local function whole(number)
    return string.format('%d', number)
end

local function live_shards()
    local shards = {}
    local all = call('HGETALL', 'shards')
    for i = 1, #all, 2 do
        local shard = cjson.decode(all[i + 1])
        shard.age_ms = now - shard.beat
        if shard.age_ms < DEAD_MS then
            shards[all[i]] = shard
        else
            call('HDEL', 'shards', all[i])
            redis.call('DEL', key('names', all[i]), key('rooms', all[i]))
        end
    end
    return shards
end

local function live_shard(id)
    local text = call('HGET', 'shards', id)
    local shard = text and cjson.decode(text)
    if shard and now - shard.beat < DEAD_MS then
        shard.age_ms = now - shard.beat
        return shard
    end
end

-- The roster gives each change in a shard's description a version, so that a shard is sent only what
-- is new to it. A few calls a second survey all the heartbeats, which finds the shards that are late
-- or dead, and the changes of the first release, which knows nothing of the roster.
local RESTLESS = {beat = true, age_ms = true, place = true}

local function fingerprint(shard)
    local fields = {tostring(shard.age_ms >= LATE_MS), shard.lacks and whole(shard.place) or ''}
    for name, value in pairs(shard) do
        if not RESTLESS[name] then
            table.insert(fields, name .. '=' .. tostring(value))
        end
    end
    table.sort(fields)
    return redis.sha1hex(table.concat(fields, ' ')):sub(1, 16)
end

-- Versions follow the clock, so they rise even if Redis is emptied.
local function read_roster()
    local text = call('GET', 'roster')
    return text and cjson.decode(text) or {version = now, last_departure = now, surveyed = 0}
end

local function read_versions()
    return cjson.decode(call('GET', 'roster:versions') or '{}')
end

local function update_roster(roster, shards, are_all)
    local versions = read_versions()
    local version = math.max(roster.version + 1, now)
    for id, shard in pairs(shards) do
        local old = versions[id] or {}
        local mark = fingerprint(shard)
        if mark ~= old.mark then
            local rooms = shard.rooms_version == old.rooms_version and old.rooms or version
            versions[id] = {mark = mark, shard = version, rooms = rooms, rooms_version = shard.rooms_version}
            call('HSET', 'roster:shards', id, cjson.encode(shard))
            roster.version = version
        end
    end
    for id in pairs(versions) do
        if are_all and not shards[id] then
            versions[id] = nil
            call('HDEL', 'roster:shards', id)
            roster.version, roster.last_departure = version, version
        end
    end

    if roster.version == version then
        call('SET', 'roster:versions', cjson.encode(versions))
    end
    call('SET', 'roster', cjson.encode(roster))
end

-- Returns the shards that have changed since the asker's version, and whether they are all there are.
local function read_changes(roster)
    local since = ask.roster_version <= roster.version and ask.roster_version or 0
    local are_all = since < roster.last_departure
    local shards = {}
    for id, versions in pairs(since < roster.version and read_versions() or {}) do
        if are_all or versions.shard > since then
            shards[id] = cjson.decode(call('HGET', 'roster:shards', id))
            if id ~= ask.id and versions.rooms > since then
                shards[id].rooms = redis.call('GET', key('rooms', id)) or '[]'
            end
        end
    end
    return shards, are_all
end

local function read_log_state()
    local text = call('GET', 'state')
    return text and cjson.decode(text)
end

-- Redis may have lost entries that shards have, or promised some that nobody has. It then starts a new
-- epoch, and hands out no indexes until the shards have said how far they got. The longest log wins.
local function begin_gathering(head, chain)
    return {epoch = whole(now), head = head, chain = chain, since = now, awaited = {}}
end

local function gather(state, was_deserted)
    if not state then
        state = begin_gathering(0, '')
    elseif was_deserted or (not state.since and ask.place > state.head) then
        state = begin_gathering(state.head, state.chain)
    elseif state.stuck_since and now - state.stuck_since >= MOST_GATHERING_MS then
        state = begin_gathering(0, '')
        call('DEL', 'log')
    end
    if not state.since then
        return state
    end

    if ask.place > state.head then
        state.head, state.chain = ask.place, ask.chain
        call('DEL', 'log')
    end
    for _, id in ipairs(ask.known or {}) do
        state.awaited[id] = true
    end

    local all_reported = ask.known and now - state.since >= LEAST_GATHERING_MS
    for id in pairs(state.awaited) do
        all_reported = all_reported and (id == ask.id or live_shard(id))
    end
    if all_reported or now - state.since >= MOST_GATHERING_MS then
        state.since, state.awaited = nil, nil
    end
    return state
end

local function append(state)
    for _, entry in ipairs(ask.entries) do
        local before = state.chain
        state.head = state.head + 1
        state.chain = redis.sha1hex(before .. entry.id):sub(1, 16)
        entry.place, entry.before, entry.chain = state.head, before, state.chain
        call('XADD', 'log', 'MAXLEN', '~', LONGEST_STREAM, whole(state.head) .. '-0', 'entry', cjson.encode(entry))
    end
end

-- Those after the shard's last index, as JSON text: from the stream, or else from another shard's database.
-- Folded ones are kept for one shard alone, where the first release doesn't look.
local function read_entries(state)
    local folded = key('batch', state.epoch, whole(ask.place), ask.id)
    if ask.place < ask.shard.horizon then
        return ask.place >= state.head and '[]' or redis.call('GET', folded)
    end

    local rows = call('XRANGE', 'log', whole(ask.place + 1), '+', 'COUNT', BATCH)
    if #rows > 0 and rows[1][1] == whole(ask.place + 1) .. '-0' then
        local texts = {}
        for i, row in ipairs(rows) do
            texts[i] = row[2][2]
        end
        return '[' .. table.concat(texts, ',') .. ']'
    end
    return ask.place >= state.head and '[]' or redis.call('GET', key('batch', state.epoch, whole(ask.place)))
        or redis.call('GET', folded)
end

local function keep_names()
    local names = key('names', ask.id)
    if ask.names then
        redis.call('DEL', names)
    end
    for _, name in ipairs(ask.names or {}) do
        redis.call('SADD', names, name)
    end
    for _, name in ipairs(ask.releases) do
        redis.call('SREM', names, name)
    end
    for _, ticket in ipairs(ask.tickets) do
        redis.call('SET', key('ticket', ticket.ticket), cjson.encode(ticket), 'PX', TICKET_MS)
    end
end

local function survey(state, shards)
    local slowest, all_lack = state.head, true
    for _, shard in pairs(shards) do
        slowest = math.min(slowest, shard.place)
        all_lack = all_lack and shard.lacks
    end
    state.stuck_since = all_lack and (state.stuck_since or now) or nil
    call('XTRIM', 'log', 'MINID', whole(slowest + 1))
end

local operations = {}

function operations.sync()
    local roster = read_roster()
    local own = live_shard(ask.id)
    local surveys = not own or math.abs(now - roster.surveyed) >= SURVEY_EVERY_MS
    local shards = surveys and live_shards() or {}
    if own and own.key ~= ask.shard.key then
        return {problem = 'another shard has this shard_id'}
    end
    if not own and not ask.names then
        return {is_stranger = true}
    end

    local was_deserted = not own and next(shards) == nil
    shards[ask.id] = ask.shard
    local state = gather(read_log_state(), was_deserted)
    local is_current = not state.since and ask.epoch == state.epoch
    if is_current then
        append(state)
    end
    if is_current or ask.names then
        keep_names()
    end

    if ask.rooms then
        redis.call('SET', key('rooms', ask.id), ask.rooms)
    end
    if is_current and ask.batch then
        redis.call('SET', key('batch', state.epoch, whole(ask.batch_after), ask.batch_for), ask.batch, 'PX', DEAD_MS)
    end

    local entries = read_entries(state)
    ask.shard.beat, ask.shard.place, ask.shard.lacks = now, ask.place, not entries
    call('HSET', 'shards', ask.id, cjson.encode(ask.shard))

    ask.shard.age_ms = 0
    if surveys then
        survey(state, shards)
        roster.surveyed = now
    end
    if surveys or fingerprint(own) ~= fingerprint(ask.shard) then
        update_roster(roster, shards, surveys)
    end
    call('SET', 'state', cjson.encode(state))

    local changed, are_all = read_changes(roster)
    return {epoch = state.epoch, is_open = is_current, head = state.head, chain = state.chain,
            entries = entries or '[]', shards = changed, lists_all = are_all, roster_version = roster.version,
            has_post = redis.call('LLEN', key('post', ask.id)) > 0}
end

function operations.lease()
    local state = read_log_state()
    local shards = live_shards()
    if not state or state.since or not shards[ask.id] then
        return {}
    end

    local ticket = ask.ticket and redis.call('GET', key('ticket', ask.ticket))
    ticket = ticket and cjson.decode(ticket)
    local has_ticket = ticket and ticket.name == ask.name and ticket.to == ask.id and ticket.key == ask.key
    if has_ticket then
        redis.call('DEL', key('ticket', ask.ticket))
        redis.call('SREM', key('names', ticket.from), ask.name)
    end

    if redis.call('SISMEMBER', key('names', ask.id), ask.name) == 0 then
        for id, shard in pairs(shards) do
            if redis.call('SISMEMBER', key('names', id), ask.name) == 1 then
                return {holder = id, holder_age_ms = shard.age_ms}
            end
        end
        redis.call('SADD', key('names', ask.id), ask.name)
    end
    return {head = state.head, asks_again = has_ticket and ticket.asks_again}
end

-- Parcels are sealed, so they say nothing to whoever reads Redis or its files.
function operations.post()
    for id, parcel in pairs(ask.parcels) do
        redis.call('RPUSH', key('post', id), cjson.encode({from = ask.id, sealed = parcel}))
        redis.call('LTRIM', key('post', id), -MOST_PARCELS, -1)
        redis.call('PEXPIRE', key('post', id), DEAD_MS)
    end

    local parcels = redis.call('LRANGE', key('post', ask.id), 0, -1)
    redis.call('DEL', key('post', ask.id))
    return {parcels = '[' .. table.concat(parcels, ',') .. ']'}
end

return cjson.encode(operations[ask.operation]())
