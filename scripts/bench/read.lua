-- Asks for each path in turn. A reply counts if it is 200, holds the job's fragment, and names the subject of a request
-- that has not been answered yet.
require("tally")

local job
local requests, subjects, unanswered, last = {}, {}, {}, 0

function init(args)
  job = dofile(args[1])
  for subject, path in job.reads:gmatch("(%S+) (%S+)") do
    table.insert(subjects, subject)
    table.insert(requests, wrk.format("GET", path))
  end
end

function request()
  last = last % #requests + 1
  local subject = subjects[last]
  unanswered[subject] = (unanswered[subject] or 0) + 1
  return requests[last]
end

function response(status, _, body)
  local subject = status == 200 and body:find(job.fragment, 1, true) and body:match(job.subject)
  if not subject or (unanswered[subject] or 0) == 0 then return reject(status, body) end
  unanswered[subject] = unanswered[subject] - 1
  accepted = accepted + 1
end
