-- Everything that a shard does in Redis, each call atomically. It takes and returns JSON.
-- docs/cluster.md lists the keys.
local ask = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local DEAD_MS = 8000
local TICKET_MS = 15000
local LEAST_GATHERING_MS = 1500
local MOST_GATHERING_MS = 10000
local BATCH = 500
local LONGEST_STREAM = 100000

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

local function read_log_state()
    local text = call('GET', 'state')
    return text and cjson.decode(text)
end

-- With nobody alive, Redis may have lost entries that shards have. It then hands out no places until
-- the shards that they know of have said how far they got.
local function gather(state, shards, was_deserted)
    if not state or was_deserted then
        state = {head = state and state.head or 0, chain = state and state.chain or '', since = now, awaited = {}}
    end
    if not state.since then
        return state
    end

    if ask.place > state.head then
        state.head, state.chain = ask.place, ask.chain
        call('DEL', 'log')
    end
    for _, id in ipairs(ask.known) do
        state.awaited[id] = true
    end

    local all_reported = now - state.since >= LEAST_GATHERING_MS
    for id in pairs(state.awaited) do
        all_reported = all_reported and shards[id] ~= nil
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

-- Those after the shard's place, as JSON text: from the stream, or else from another shard's database.
local function read_entries(state)
    local rows = call('XRANGE', 'log', whole(ask.place + 1), '+', 'COUNT', BATCH)
    if #rows > 0 and rows[1][1] == whole(ask.place + 1) .. '-0' then
        local texts = {}
        for i, row in ipairs(rows) do
            texts[i] = row[2][2]
        end
        return '[' .. table.concat(texts, ',') .. ']'
    end
    return ask.place >= state.head and '[]' or redis.call('GET', key('batch', whole(ask.place)))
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

local operations = {}

function operations.sync()
    local shards = live_shards()
    local own = shards[ask.id]
    if own and own.key ~= ask.shard.key then
        return {problem = 'another shard has this shard_id'}
    end
    if not own and not ask.names then
        return {is_stranger = true}
    end

    local was_deserted = next(shards) == nil
    shards[ask.id] = ask.shard
    local state = gather(read_log_state(), shards, was_deserted)
    if not state.since then
        append(state)
        keep_names()
    elseif ask.names then
        keep_names()
    end
    call('SET', 'state', cjson.encode(state))

    if ask.rooms then
        redis.call('SET', key('rooms', ask.id), ask.rooms)
    end
    if ask.batch then
        redis.call('SET', key('batch', whole(ask.batch_after)), ask.batch, 'PX', DEAD_MS)
    end

    local entries = read_entries(state)
    ask.shard.beat, ask.shard.place, ask.shard.lacks = now, ask.place, not entries
    call('HSET', 'shards', ask.id, cjson.encode(ask.shard))

    local slowest = state.head
    for id, shard in pairs(shards) do
        slowest = math.min(slowest, shard.place)
        if id ~= ask.id and shard.rooms_version ~= ask.rooms_versions[id] then
            shard.rooms = redis.call('GET', key('rooms', id)) or '[]'
        end
    end
    call('XTRIM', 'log', 'MINID', whole(slowest + 1))
    return {head = state.head, chain = state.chain, is_open = not state.since, entries = entries or '[]', shards = shards}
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
    return {head = state.head, has_ticket = has_ticket}
end

return cjson.encode(operations[ask.operation]())
