-- The start of every script. A script works on one partition: a whole server, or a slot of a cluster.
--
-- A log is a list: its serial, its head, its instance, then its records. One of format 1 has a serial
-- of under 20 digits, and no entry for its instance. A tombstone is a list of one entry. What a kept
-- log was closed with has a key of its own. Logs share a large instance, and have only its digest.
--
-- Beside its logs, a partition has:
--   totals   a hash of its format, its count of steps, its last position in `played`, and whether
--            its server has had replicas
--   live     the logs of open episodes, scored by when they expire
--   played   the logs that ended or are kept, scored by position
--   kept     the logs that were closed and moved to a key of their own, scored by when they expire
--   unknown  the tombstones of ids that had no episode, scored by when they expire
--   labelled a hash of the labels of each log that has some, until it is played
--   tallies  a hash of how many logs were played with each set of labels. When it is full it becomes
--            `old-tallies`.
--   instance-of  a hash of the digest of each log's instance, if that is shared
--   instance:D   a hash of the instance whose digest is D, as `data`, and of the logs that share it.
--            Each has a key of its own, since a cluster can't move a key of over 512 MB.
-- `chunks.lua` lists the keys of workspaces.
--
-- KEYS[1] is `totals`. ARGV[1] is the service's format, and ARGV[2] how many replicas it waits for.

local totals = KEYS[1]

local format = tonumber(redis.call('HGET', totals, 'format'))
if format and format > tonumber(ARGV[1]) then
  return redis.error_reply('FORMAT ' .. format)
end

local function whole(number)
  return string.format('%d', number)
end

local function microseconds()
  local time = redis.call('TIME')
  return time[1] * 1000000 + time[2]
end

local function entries_before_records(serial)
  return #serial == 20 and 3 or 2
end

local function instance_key(digest)
  return totals:sub(1, -#'totals' - 1) .. 'instance:' .. digest
end

-- For logs that are gone, in a script whose KEYS start with the partition's lists. An instance goes
-- with the last log that shares it.
local function release_instances(logs)
  local instance_of = KEYS[9]
  for i, digest in ipairs(redis.call('HMGET', instance_of, unpack(logs))) do
    if digest then
      local instance = instance_key(digest)
      redis.call('HDEL', instance, logs[i])
      if redis.call('HLEN', instance) == 1 then redis.call('UNLINK', instance) end
      redis.call('HDEL', instance_of, logs[i])
    end
  end
end

-- For a script that has written nothing. WAIT waits only for a connection's own writes, so what the
-- script saw needs a write after it. With nothing to wait for, a write that changes nothing still
-- fails on a primary that has become a replica, whose answer may be stale.
-- That write also comes first on a full server, which lets a script go on once it has written.
local function confirm()
  redis.call('HDEL', totals, '')
  if ARGV[2] ~= '0' then redis.call('HSET', totals, 'confirmed', 1) end
end
