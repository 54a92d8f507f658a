#!lua
-- Appends an entry to each room's log, if the log still ends where the caller saw it end.
--
-- KEYS  each room's log, whose name is also its channel
-- ARGV  four for each room:
--         the tag of the expected last entry, or "" for an empty log
--         the entry
--         the log's time to live in milliseconds
--         how many of the channel's subscribers are the caller's own, or -1 to publish regardless
-- Returns for each room the log's new length, or 0 if it has moved on, or the error that its key gave.
-- PUBLISH and NUMSUB are the names of the commands, which scripts.ts defines.

-- A room is usually held by one node, which need not hear itself. This and the publishing are
-- protected, because an ACL may forbid them.
local subscribers = redis.pcall("PUBSUB", NUMSUB, unpack(KEYS))

local function append(room, after, entry, ttl, subscribed)
  local log = KEYS[room]
  local last = redis.pcall("LINDEX", log, "-1")
  if type(last) == "table" then
    return last
  end
  if (last and string.sub(last, 1, 6) or "") ~= after then
    return 0
  end

  local length = redis.call("RPUSH", log, entry)
  redis.call("PEXPIRE", log, ttl)
  if subscribers[2 * room] ~= tonumber(subscribed) then
    redis.pcall(PUBLISH, log, "e" .. after .. " " .. entry)
  end
  return length
end

local results = {}
for room = 1, #KEYS do
  results[room] = append(room, unpack(ARGV, 4 * room - 3, 4 * room))
end
return results
