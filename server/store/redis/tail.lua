#!lua flags=no-writes
-- Gives the tag of each log's last entry, so that a node can check many quiet rooms in one call.
--
-- KEYS  each room's log
-- Returns for each room the tag, or "" for an empty log, or the error that its key gave.

local results = {}
for room, log in ipairs(KEYS) do
  local last = redis.pcall("LINDEX", log, "-1")
  results[room] = type(last) == "table" and last or string.sub(last or "", 1, 6)
end
return results
