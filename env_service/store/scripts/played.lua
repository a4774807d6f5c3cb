-- KEYS: totals, played. ARGV, after the first two: a position, and how many logs to list after it.

confirm()
return redis.call('ZRANGEBYSCORE', KEYS[2], '(' .. ARGV[3], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[4])
