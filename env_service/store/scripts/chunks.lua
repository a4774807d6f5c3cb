-- The chunks of workspaces. Each has a key of its own, and a partition also has:
--   chunk-uses     a hash of how many uses each chunk has, by its digest
--   unused-chunks  a set of the digests of those that have none
--   chunk-holders  the ids of the episodes that hold chunks, scored by when they are due for a check
--   chunk-holds    a sorted set of each such id, a space and a digest, in the order of their bytes
--
-- KEYS: totals, those four, and the keys of the chunks whose bytes the operation uses.
-- ARGV, after the first two: the operation's name, and its arguments. Times are in microseconds.

local call = redis.call
local uses, unused, holders, holds, lists = KEYS[2], KEYS[3], KEYS[4], KEYS[5], 5

local function has(digest)
  return call('HEXISTS', uses, digest) == 1
end

local function count_use(digest, change)
  if not has(digest) then return end  -- The chunk that names it is damaged.
  local count = call('HINCRBY', uses, digest, change)
  if count == 0 then call('SADD', unused, digest) end
  if count == 1 and change > 0 then call('SREM', unused, digest) end
end

-- A chunk starts with the number of its children in four bytes, and then has their digests.
local function children_of(chunk)
  local children = {}
  if #chunk < 4 then return children end
  for i = 1, math.min(struct.unpack('>I4', chunk), math.floor((#chunk - 4) / 32)) do
    children[i] = string.sub(chunk, 32 * i - 27, 32 * i + 4)
  end
  return children
end

-- As a script's first write, this is what a full server refuses.
local function touch(episode, check_every)
  local due = math.max((call('ZSCORE', holders, episode) or 0) + 1, microseconds() + check_every)
  call('ZADD', holders, whole(due), episode)
end

local function hold(episode, digest)
  if call('ZADD', holds, 0, episode .. ' ' .. digest) == 1 then count_use(digest, 1) end
end

local operations = {}

-- Arguments: digests.
function operations.lacking()
  local lacking = {}
  for i = 4, #ARGV do
    if not has(ARGV[i]) then lacking[#lacking + 1] = ARGV[i] end
  end
  return lacking
end

-- Arguments: the episode, the time between checks, each chunk's digest, and then the chunks.
function operations.add()
  local episode, count = ARGV[4], #KEYS - lists
  touch(episode, ARGV[5])
  for i = 1, count do
    local digest, chunk = ARGV[5 + i], ARGV[5 + count + i]
    if not has(digest) then
      local children = children_of(chunk)
      for _, child in ipairs(children) do
        if not has(child) then return 0 end
      end
      call('SET', KEYS[lists + i], chunk)
      call('HSET', uses, digest, 0)
      for _, child in ipairs(children) do count_use(child, 1) end
    end
    hold(episode, digest)
  end
  return 1
end

-- Arguments: the episode, the time between checks, and digests.
function operations.hold()
  touch(ARGV[4], ARGV[5])
  for i = 6, #ARGV do
    if not has(ARGV[i]) then return 0 end
    hold(ARGV[4], ARGV[i])
  end
  return 1
end

function operations.read()
  confirm()
  return call('MGET', unpack(KEYS, lists + 1))
end

-- Arguments: the time between checks, and the most holders. Gives their new stamp, and their ids.
function operations.due()
  local now = microseconds()
  local stamp = whole(now + ARGV[4])
  local due = call('ZRANGEBYSCORE', holders, '-inf', '(' .. whole(now), 'LIMIT', 0, ARGV[5])
  if #due > 0 then confirm() end  -- A full server must still free chunks.
  for _, episode in ipairs(due) do call('ZADD', holders, stamp, episode) end
  return {stamp, unpack(due)}
end

-- Arguments: the episode, its stamp, and the most holds. Gives whether it has more.
function operations.release()
  local episode, most = ARGV[4], tonumber(ARGV[6])
  if tonumber(call('ZSCORE', holders, episode) or 0) ~= tonumber(ARGV[5]) then return 0 end
  -- `!` is the byte after the space.
  local held = call('ZRANGEBYLEX', holds, '[' .. episode .. ' ', '(' .. episode .. '!', 'LIMIT', 0, most)
  for _, entry in ipairs(held) do
    call('ZREM', holds, entry)
    count_use(string.sub(entry, -32), -1)
  end
  if #held == most then return 1 end
  call('ZREM', holders, episode)
  return 0
end

-- Argument: the most digests to give.
function operations.unused()
  return call('SRANDMEMBER', unused, ARGV[4])
end

-- Arguments: digests. One that has found a use again stays.
function operations.free()
  for i = 1, #KEYS - lists do
    local digest = ARGV[3 + i]
    if call('SREM', unused, digest) == 1 then
      for _, child in ipairs(children_of(call('GET', KEYS[lists + i]) or '')) do
        count_use(child, -1)
      end
      call('UNLINK', KEYS[lists + i])
      call('HDEL', uses, digest)
    end
  end
  return 1
end

return operations[ARGV[3]]()
