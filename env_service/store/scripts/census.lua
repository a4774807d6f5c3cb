-- KEYS: totals, live. ARGV, after the first two: how many of the latest logs to list.
-- Gives the numbers of open episodes and of steps, and those logs, each followed by its score.

confirm()
local now = whole(math.floor(microseconds() / 1000))
return {
  redis.call('ZCOUNT', KEYS[2], now, '+inf'),
  redis.call('HGET', totals, 'steps') or 0,
  redis.call('ZREVRANGEBYSCORE', KEYS[2], '+inf', now, 'WITHSCORES', 'LIMIT', 0, ARGV[3]),
}
