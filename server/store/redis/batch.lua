-- Runs a script many times in one call. The script goes before this text, as the body of
-- `local function script(KEYS, ARGV)`.
--
-- KEYS     the keys of each run in turn
-- ARGV[1]  the number of runs
-- ARGV[…]  the arguments of each run in turn
-- Returns each run's result, or its error, which does not stop the others.

local runs = tonumber(ARGV[1])
local keyCount, argumentCount = #KEYS / runs, (#ARGV - 1) / runs
local keys, arguments, results = {}, {}, {}

for run = 0, runs - 1 do
  for i = 1, keyCount do
    keys[i] = KEYS[run * keyCount + i]
  end
  for i = 1, argumentCount do
    arguments[i] = ARGV[run * argumentCount + i + 1]
  end
  local ok, result = pcall(script, keys, arguments)
  if not ok and type(result) ~= "table" then
    result = { err = tostring(result) }
  end
  results[run + 1] = result
end
return results
