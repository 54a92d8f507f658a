#!lua
-- Takes one step with a quick-match ticket. `TicketStep` says what each step does.
--
-- KEYS[1]  the player's record: a hash of "id", "queue", "ticket" and "standing"
-- KEYS[2]  the queue: the key of the record of the one player who waits in it
-- KEYS[3]  and KEYS[4]: the caller's guesses at that record. A script may touch only keys that it is given
-- ARGV[1]  the step
-- ARGV[2]  the ticket's id
-- ARGV[3]  the ticket as JSON, with "player" and "avoids" before "name"
-- ARGV[4]  the life of a ticket, in milliseconds
-- ARGV[5]  the life of a match
-- Returns "waiting", "withdrawn", or a JSON array of the two matched tickets. If neither guess was
-- right it changes nothing, and returns "?" and the right key.

local step = ARGV[1]
local id, standing = unpack(redis.call("HMGET", KEYS[1], "id", "standing"))
local isCurrent = id == ARGV[2]

local function record(newStanding, ttl)
  redis.call("HSET", KEYS[1], "id", ARGV[2], "queue", KEYS[2], "ticket", ARGV[3], "standing", newStanding)
  redis.call("PEXPIRE", KEYS[1], ttl)
  return newStanding
end

local function avoids(ticket, other)
  for _, player in ipairs(ticket.avoids or {}) do
    if player == other.player then
      return true
    end
  end
  return false
end

-- Only what comes before the name is decoded: cjson refuses the lone surrogates that a name may hold.
local function mayPair(first, second)
  local function decode(ticket)
    return cjson.decode((string.gsub(ticket, ',"name":.*', "}")))
  end
  local a, b = decode(first), decode(second)
  return not avoids(a, b) and not avoids(b, a)
end

local isMatched = standing and string.sub(standing, 1, 1) == "["
if isMatched and (isCurrent or step ~= "enter") then
  return standing
elseif standing == "withdrawn" and isCurrent and id ~= "" then
  return standing
elseif step == "withdraw" then
  return record("withdrawn", ARGV[2] == "" and ARGV[4] or ARGV[5])
elseif step == "abandon" then
  if isCurrent then
    redis.call("DEL", KEYS[1])
  end
  return "withdrawn"
elseif step == "renew" and standing and not isCurrent then
  return standing
end

local waiter = redis.call("GET", KEYS[2])
if waiter and waiter ~= KEYS[1] then
  if waiter ~= KEYS[3] and waiter ~= KEYS[4] then
    return "?" .. waiter
  end
  local other = redis.call("HMGET", waiter, "standing", "queue", "ticket")
  if other[1] == "waiting" and other[2] == KEYS[2] and mayPair(other[3], ARGV[3]) then
    local match = "[" .. other[3] .. "," .. ARGV[3] .. "]"
    redis.call("DEL", KEYS[2])
    redis.call("HSET", waiter, "standing", match)
    redis.call("PEXPIRE", waiter, ARGV[5])
    return record(match, ARGV[5])
  end
end
redis.call("SET", KEYS[2], KEYS[1], "PX", ARGV[4])
return record("waiting", ARGV[4])
