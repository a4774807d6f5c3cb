-- Reads a stretch of a log.
--
-- KEYS: totals, instance-of, the log, and if a kept one will do, the keys at which it and its
--   closing would be.
-- ARGV, after the first two: start, stop and the most bytes (each of those -1 for no bound), and 1
--   for the head or 2 for the head and the instance.
-- Gives nothing, or the serial, length, start, head, the instance's entry, the closing and a
-- shared instance (each or false), and records.

confirm()

local log, entries = KEYS[3], redis.call('LLEN', KEYS[3])
if entries < 2 and KEYS[4] then
  log, entries = KEYS[4], redis.call('LLEN', KEYS[4])
end
if entries < 2 then return false end

local serial = redis.call('LINDEX', log, '0')
local first = entries_before_records(serial)
local length = entries - first
local start, stop = tonumber(ARGV[3]), tonumber(ARGV[4])
local most, parts = tonumber(ARGV[5]), tonumber(ARGV[6])
start = start < 0 and math.max(0, length + start) or math.min(start, length)
if stop < 0 or stop > length then stop = length end

local reply = {serial, length, start, false, false, false, false}
if parts >= 1 then reply[4] = redis.call('LINDEX', log, '1') end
if parts >= 1 and log == KEYS[4] then reply[6] = redis.call('GET', KEYS[5]) or '' end
if parts == 2 and first == 3 then
  local digest = redis.call('HGET', KEYS[2], KEYS[3])
  reply[5] = redis.call('LINDEX', log, '2')
  reply[7] = digest and redis.call('HGET', instance_key(digest), 'data')
end

-- Under a bound it takes a few records at a time, since any of them may be large.
local at, size, count = start, 0, most < 0 and length or 1
while at < stop do
  count = math.min(count, stop - at)
  for _, record in ipairs(redis.call('LRANGE', log, first + at, first + at + count - 1)) do
    reply[#reply + 1], size = record, size + #record
    if most >= 0 and size >= most then return reply end
  end
  at = at + count
  count = math.min(16, math.ceil((most - size) / (size + 1) * (at - start)))
end
return reply
