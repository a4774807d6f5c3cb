-- Makes a batch of writes. A script has no rollback, and only its first write can be refused.
--
-- KEYS: the partition's nine lists, the log of each append, create and close, then for each close
--   the keys at which it would keep its log and its closing.
-- ARGV, after the first two: the expiry and the time to keep in ms, the most open episodes, unknown
--   ids and tallies, the numbers of appends, creates and closes, then their fields.
-- Gives a code for each write (1 done, 0 lost or exists, -1 full, or the server's refusal), then the
-- numbers of open episodes and unknown ids, each -1 if it was not counted.

local call, try = redis.call, redis.pcall
local live, played, kept, unknown = KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local labelled, tallies, instance_of, lists = KEYS[6], KEYS[7], KEYS[9], 9
local appends, creates, closes = tonumber(ARGV[8]), tonumber(ARGV[9]), tonumber(ARGV[10])
local clock = microseconds()
local now = math.floor(clock / 1000)
local expires = whole(now + ARGV[3])
local results, touched, ended, started, sharing = {}, {}, {}, {}, {}
local steps, arg, wrote = 0, 11, false
local live_count, unknown_count = -1, -1

local function touch(log, has_ended)
  call('PEXPIREAT', log, expires)
  touched[#touched + 1] = expires
  touched[#touched + 1] = log
  if has_ended then ended[#ended + 1] = log end
end

-- Fields: the serial, the list's length after the append (negative if the episode ends), the record.
for i = 1, appends do
  local log, length = KEYS[lists + i], tonumber(ARGV[arg + 1])
  results[i] = 0
  if try('LINDEX', log, '0') == ARGV[arg] then
    -- Nearly every append is at the right place, so undoing the rest is cheaper than asking first.
    local pushed = try('RPUSH', log, ARGV[arg + 2])
    if pushed == length or pushed == -length then
      touch(log, length < 0)
      results[i], steps = 1, steps + 1
    elseif type(pushed) == 'table' then
      results[i] = pushed.err
    else
      call('RPOP', log)
    end
  end
  arg = arg + 3
end

-- Fields: the labels, the digest and bytes of an instance to share (or two empty fields), the number
-- of entries (negative if the episode has ended), then the entries.
if creates > 0 then live_count = call('ZCOUNT', live, whole(now), '+inf') end
for i = appends + 1, appends + creates do
  local log, labels, digest, instance = KEYS[lists + i], unpack(ARGV, arg, arg + 2)
  arg = arg + 3
  local entries = tonumber(ARGV[arg])
  local last = arg + math.abs(entries)
  if call('EXISTS', log) == 1 then
    results[i] = 0
  elseif live_count >= tonumber(ARGV[5]) then
    results[i] = -1
  else
    local pushed = try('RPUSH', log, unpack(ARGV, arg + 1, arg + 3))
    if type(pushed) == 'table' then
      results[i] = pushed.err
    else
      for from = arg + 4, last, 1000 do  -- Lua unpacks at most 8,000 values.
        call('RPUSH', log, unpack(ARGV, from, math.min(from + 999, last)))
      end
      touch(log, entries < 0)
      started[#started + 1] = log
      if digest ~= '' then sharing[log] = {digest, instance} end
      if labels ~= '' then call('HSET', labelled, log, labels) else call('HDEL', labelled, log) end
      results[i], live_count = 1, live_count + 1
    end
  end
  arg = last + 1
end

if #started > 0 then  -- An id may be used again before a sweep has seen it expire.
  call('ZREM', played, unpack(started))
  call('ZREM', kept, unpack(started))
  release_instances(started)
end
for log, shared in pairs(sharing) do
  local digest, instance = unpack(shared)
  local key = instance_key(digest)
  -- The bytes are compared, so a new episode never takes up a damaged copy.
  if call('HGET', key, 'data') ~= instance then call('HSET', key, 'data', instance) end
  call('HSET', key, log, 1)
  call('HSET', instance_of, log, digest)
end
if #touched > 0 then
  call('ZADD', live, unpack(touched))
  if steps > 0 then call('HINCRBY', totals, 'steps', whole(steps)) end
  wrote = true
end

-- Closing a log starts with a write that a full server allows, since that is what frees memory.
-- Field: what it is closed with.
local is_first_played = {}
for _, log in ipairs(ended) do is_first_played[log] = true end
local keep, closed = tonumber(ARGV[4]), {}
local kept_until, tombstone_until = whole(now + keep), whole(now + math.max(ARGV[3], keep))
for i = appends + creates + 1, appends + creates + closes do
  local log = KEYS[lists + i]
  local entries = try('LLEN', log)
  results[i] = 1
  if entries == 0 then
    unknown_count = call('ZCOUNT', unknown, whole(now), '+inf')
    if unknown_count >= tonumber(ARGV[6]) then
      results[i] = -1
    else
      local pushed = try('RPUSH', log, 'closed')
      if type(pushed) == 'table' then
        results[i] = pushed.err
      else
        call('PEXPIREAT', log, expires)
        unknown_count, wrote = unknown_count + call('ZADD', unknown, expires, log), true
      end
    end
  elseif entries ~= 1 then
    if not call('ZSCORE', played, log) then is_first_played[log] = true end
    if keep > 0 then
      local at = lists + appends + creates + closes + 2 * (i - appends - creates)
      call('RENAME', log, KEYS[at - 1])
      call('PEXPIREAT', KEYS[at - 1], kept_until)
      call('SET', KEYS[at], ARGV[arg], 'PX', ARGV[4])
      call('ZADD', kept, kept_until, log)
      ended[#ended + 1] = log
    else
      call('UNLINK', log)
    end
    call('RPUSH', log, 'closed')
    call('PEXPIREAT', log, tombstone_until)
    closed[#closed + 1], wrote = log, true
  end
  arg = arg + 1
end

local unlabelled = 0
for log in pairs(is_first_played) do
  local labels = call('HGET', labelled, log)
  if labels then
    if call('HLEN', tallies) >= tonumber(ARGV[7]) then call('RENAME', tallies, KEYS[8]) end
    call('HINCRBY', tallies, labels, 1)
    call('HDEL', labelled, log)
  else
    unlabelled = unlabelled + 1
  end
end
if unlabelled > 0 then call('HINCRBY', tallies, '', whole(unlabelled)) end

if #ended > 0 then
  local position = math.max(clock, (call('HGET', totals, 'played') or 0) + 1)
  local scored = {}
  for i, log in ipairs(ended) do
    scored[2 * i - 1], scored[2 * i] = whole(position + i - 1), log
  end
  call('ZADD', played, unpack(scored))
  call('HSET', totals, 'played', scored[#scored - 1])
end
if #closed > 0 then
  call('ZREM', live, unpack(closed))
  if keep == 0 then
    call('ZREM', played, unpack(closed))
    release_instances(closed)
  end
  live_count = call('ZCOUNT', live, whole(now), '+inf')
end

if not wrote then
  confirm()
elseif format ~= tonumber(ARGV[1]) then
  call('HSET', totals, 'format', ARGV[1])
end

results[appends + creates + closes + 1] = live_count
results[appends + creates + closes + 2] = unknown_count
return results
