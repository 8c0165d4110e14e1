-- One writer to a thread. It commits on top of its own last commit or, if `asksForHead`, on top of what it has just read.
require("tally")

-- Java's commit.min-retry-wait and commit.max-retry-wait.
local MIN_WAIT_MS, MAX_WAIT_MS = 10, 10000

local job, writer, mustAsk
local attempts, retries, wait = 0, 0, 0

local function nextUuid()
  return string.format("%s%04x%08x", job.uuidStart, position, attempts)
end

-- As in Java: doubled with each refusal, and up to a fifth more by chance.
local function backOff()
  local least = math.min(MIN_WAIT_MS * 2 ^ retries, MAX_WAIT_MS)
  wait = least + math.floor(math.random() * least / 5)
  retries = retries + 1
end

function init(args)
  job = dofile(args[1])
  writer, mustAsk = job.writers[position], job.asksForHead
  math.randomseed(position)
end

function delay()
  local milliseconds = wait
  wait = 0
  return milliseconds
end

function request()
  if mustAsk then return wrk.format("GET", writer.path .. "/snapshot") end
  local body = writer.body:gsub("@(%a+)@", { id = writer.headId + 1, uuid = nextUuid(), base = writer.headUuid })
  return wrk.format("POST", writer.path .. "/commit", nil, body)
end

local function takeHead(body)
  local id, uuid = tonumber(body:match('"id"%s*:%s*(%d+)')), body:match('"uuid"%s*:%s*"([^"]+)"')
  if not (id and uuid and id >= writer.headId) then return false end
  writer.headId, writer.headUuid, mustAsk = id, uuid, false
  return true
end

local function takeVerdict(body)
  local success = body:match('"success"%s*:%s*(%a+)')
  if success == "true" then
    accepted, retries = accepted + 1, 0
    writer.headId, writer.headUuid = writer.headId + 1, nextUuid()
  elseif success == "false" and job.contended then
    refused = refused + 1
    backOff()
  else
    return false
  end
  attempts, mustAsk = attempts + 1, job.asksForHead
  return true
end

function response(status, _, body)
  if status ~= 200 or not (mustAsk and takeHead or takeVerdict)(body) then reject(status, body) end
end
