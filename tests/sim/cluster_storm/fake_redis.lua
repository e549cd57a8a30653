-- The Redis commands that shardd/cluster/redis.lua uses, over a table. fake_redis.c sets `script`
-- and `hash`, and calls the global functions.
cjson = require('cjson')

local now_ms = 0
local keys = {} -- of {value, expires_ms}
local dump = '{}'

local function read(key)
    local slot = keys[key]
    if slot and slot.expires_ms and now_ms > slot.expires_ms then
        keys[key] = nil
    end
    return keys[key] and keys[key].value
end

local function collection(key)
    if not read(key) then
        keys[key] = {value = {}}
    end
    return keys[key].value
end

local function index_of(id)
    return tonumber(id:match('^%d+'))
end

local commands = {}

function commands.TIME()
    return {tostring(math.floor(now_ms / 1000)), tostring(now_ms % 1000 * 1000)}
end

function commands.GET(key)
    return read(key) or false
end

function commands.SET(key, value, option, lifetime_ms)
    assert(option == nil or option == 'PX')
    keys[key] = {value = value, expires_ms = option and now_ms + lifetime_ms}
end

function commands.DEL(...)
    for _, key in ipairs({...}) do
        keys[key] = nil
    end
end

function commands.HSET(key, field, value)
    collection(key)[field] = value
end

function commands.HGET(key, field)
    return collection(key)[field] or false
end

function commands.HDEL(key, field)
    collection(key)[field] = nil
end

function commands.HGETALL(key)
    local all = {}
    for field, value in pairs(collection(key)) do
        table.insert(all, field)
        table.insert(all, value)
    end
    return all
end

function commands.SADD(key, member)
    collection(key)[member] = true
end

commands.SREM = commands.HDEL

function commands.SISMEMBER(key, member)
    return collection(key)[member] and 1 or 0
end

function commands.RPUSH(key, value)
    table.insert(collection(key), value)
end

function commands.LLEN(key)
    return #(read(key) or {})
end

function commands.LTRIM(key, first, last)
    assert(first < 0 and last == -1)
    local list = collection(key)
    while #list > -first do
        table.remove(list, 1)
    end
end

function commands.LRANGE(key, first, last)
    assert(first == 0 and last == -1)
    return read(key) or {}
end

function commands.PEXPIRE(key, lifetime_ms)
    keys[key].expires_ms = now_ms + lifetime_ms
end

-- No storm is long enough to reach the stream's greatest length.
function commands.XADD(key, _maxlen, _about, _length, id, field, value)
    local stream = collection(key)
    assert(index_of(id) > (stream.top or 0), 'the ID in XADD is not above the top item')
    stream.top = index_of(id)
    stream.rows = stream.rows or {}
    table.insert(stream.rows, {id, {field, value}})
end

function commands.XRANGE(key, first, _last, _count, most)
    local found = {}
    for _, row in ipairs(collection(key).rows or {}) do
        if index_of(row[1]) >= index_of(first) and #found < most then
            table.insert(found, row)
        end
    end
    return found
end

function commands.XTRIM(key, _minid, first)
    local rows = collection(key).rows or {}
    while rows[1] and index_of(rows[1][1]) < index_of(first) do
        table.remove(rows, 1)
    end
end

redis = {sha1hex = hash}

function redis.call(command, ...)
    for i = 1, select('#', ...) do
        local kind = type((select(i, ...)))
        assert(kind == 'string' or kind == 'number', 'arguments must be strings or integers')
    end
    return assert(commands[command], 'the fake lacks ' .. command)(...)
end

function evaluate(time_ms, argument)
    now_ms, ARGV = time_ms, {argument}
    return script()
end

function contents()
    for key in pairs(keys) do
        read(key)
    end
    return cjson.encode(keys)
end

function save()
    dump = contents()
end

function restore()
    keys = cjson.decode(dump)
end

function flush()
    keys = {}
end
