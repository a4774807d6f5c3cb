-- KEYS: totals, tallies, old-tallies. Gives each set of labels, followed by its count, for both.

confirm()
return {redis.call('HGETALL', KEYS[2]), redis.call('HGETALL', KEYS[3])}
