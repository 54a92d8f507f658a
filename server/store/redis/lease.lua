#!lua
-- Sets or ends one node's presence lease on each room, and reads the other nodes'.
--
-- KEYS  two for each room:
--         its leases: a hash from node to "EXPIRES_AT PRESENCE"
--         its channel
-- ARGV  three for each room:
--         the node
--         its presence, or "" to end its lease
--         the lease's length, in milliseconds
-- Returns for each room the presence of each other node whose lease is running, or the error that
-- its key gave. PUBLISH is the name of the command, which scripts.ts defines.

local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function exchange(key, channel, node, presence, ttl)
  local leases = redis.pcall("HGETALL", key)
  if leases.err then
    return leases
  end
  local before, others = "", {}

  for i = 1, #leases, 2 do
    local expiresAt, leased = string.match(leases[i + 1], "^(%d+) (.+)$")
    if not expiresAt or tonumber(expiresAt) <= now then
      redis.call("HDEL", key, leases[i])
    elseif leases[i] == node then
      before = leased
    else
      table.insert(others, leased)
    end
  end

  if presence == "" then
    redis.call("HDEL", key, node)
  else
    redis.call("HSET", key, node, string.format("%d %s", now + ttl, presence))
    if redis.call("PTTL", key) < tonumber(ttl) then
      redis.call("PEXPIRE", key, ttl)
    end
  end

  if before ~= presence then
    redis.pcall(PUBLISH, channel, "p" .. node)
  end
  return others
end

local results = {}
for room = 1, #KEYS / 2 do
  results[room] = exchange(KEYS[2 * room - 1], KEYS[2 * room], unpack(ARGV, 3 * room - 2, 3 * room))
end
return results
