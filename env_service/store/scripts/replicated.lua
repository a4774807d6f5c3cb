-- Remembers that a partition's server has had replicas, for the times at which it has lost them.
--
-- KEYS: totals first. ARGV, after the first two: 1 to remember it, -1 to forget it, or 0 only to ask.
-- Gives 1 if it is remembered.

confirm()
if ARGV[3] == '1' then redis.call('HSET', totals, 'replicated', 1) end
if ARGV[3] == '-1' then redis.call('HDEL', totals, 'replicated') end
return redis.call('HEXISTS', totals, 'replicated')
