-- Makes a batch of writes at once.
--
-- A log is a list: its serial, its head, then its records. A tombstone is a list of one entry.
-- A script has no rollback, so each write is a single RPUSH, and its bookkeeping comes after.
--
-- KEYS: totals, live episodes, then the log of each create, append and close.
-- ARGV: format version, expiry in ms, most live episodes, creates, appends, then their fields.
-- Gives for each create 1 (done), 0 (exists) or -1 (full), and for each append 1 or 0.
-- If the server refuses a write, such as for lack of memory, it gives that error instead.

local totals, live = KEYS[1], KEYS[2]
local creates, appends = tonumber(ARGV[4]), tonumber(ARGV[5])

local format = redis.call('HGET', totals, 'format')
if format and tonumber(format) > tonumber(ARGV[1]) then
  return redis.error_reply('FORMAT ' .. format)
end

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local expires = string.format('%d', now + ARGV[2])
local results, touched, steps, arg, refused = {}, {}, 0, 6, nil

local function push(log, ...)
  local reply = redis.pcall('RPUSH', log, ...)
  if type(reply) == 'table' then
    refused = reply
    return false
  end
  redis.call('PEXPIREAT', log, expires)
  touched[#touched + 1] = expires
  touched[#touched + 1] = log
  return true
end

local room = creates > 0 and ARGV[3] - redis.call('ZCOUNT', live, now, '+inf') or 0
for i = 1, creates do
  local log, entries = KEYS[2 + i], tonumber(ARGV[arg])
  if redis.call('EXISTS', log) == 1 then
    results[i] = 0
  elseif room <= 0 then
    results[i] = -1
  elseif push(log, unpack(ARGV, arg + 1, arg + entries)) then
    results[i], room = 1, room - 1
  end
  arg = arg + 1 + entries
end

for i = creates + 1, creates + appends do
  local log = KEYS[2 + i]
  results[i] = 0
  if redis.call('LLEN', log) == ARGV[arg + 1] + 2
    and redis.call('LINDEX', log, 0) == ARGV[arg]
    and push(log, ARGV[arg + 2]) then
    results[i], steps = 1, steps + 1
  end
  arg = arg + 3
end

if #touched > 0 then
  redis.call('ZADD', live, unpack(touched))
  redis.call('HINCRBY', totals, 'steps', steps)
  if not format then redis.call('HSET', totals, 'format', ARGV[1]) end
end

-- Closes run even when the writes above were refused, since they are what frees memory.
for i = 3 + creates + appends, #KEYS do
  redis.call('DEL', KEYS[i])
  redis.call('RPUSH', KEYS[i], 'closed')
  redis.call('PEXPIREAT', KEYS[i], expires)
  redis.call('ZREM', live, KEYS[i])
end

return refused or results
