-- Takes what has expired off the lists. The server removes the logs by itself.
--
-- KEYS: the partition's lists.
-- Gives whether more has expired, and the numbers of open episodes and unknown ids.

local live, played, kept, unknown = KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local now = whole(math.floor(microseconds() / 1000))
local most, has_more = 1000, 0

for _, list in ipairs({live, kept, unknown}) do
  local due = redis.call('ZRANGEBYSCORE', list, '-inf', '(' .. now, 'LIMIT', 0, most)
  if #due > 0 then
    if list ~= unknown then
      release_instances(due)
      redis.call('ZREM', played, unpack(due))
    end
    redis.call('ZREM', list, unpack(due))
    if list == live then redis.call('HDEL', KEYS[6], unpack(due)) end
    if #due == most then has_more = 1 end
  end
end

redis.call('HSET', totals, 'swept', now, 'format', ARGV[1])
return {has_more, redis.call('ZCOUNT', live, now, '+inf'), redis.call('ZCOUNT', unknown, now, '+inf')}
