-- What both load scripts share: their job, and the line of JSON that reports on it.
-- Each of wrk's threads has its own globals.
accepted, refused, wrong, example = 0, 0, 0, ""

local threads = {}

function setup(thread)
  table.insert(threads, thread)
  thread:set("position", #threads)
end

function reject(status, body)
  wrong = wrong + 1
  example = status .. " " .. string.sub(body or "", 1, 300):gsub("%s", " ")
end

function done(summary, latency)
  local totals = { accepted = 0, refused = 0, wrong = 0 }
  for _, thread in ipairs(threads) do
    for name, total in pairs(totals) do totals[name] = total + thread:get(name) end
    if thread:get("wrong") > 0 then io.stderr:write(thread:get("example"), "\n") end
  end
  local errors = summary.errors
  print(string.format(
    '{"accepted":%d,"refused":%d,"wrong":%d,"seconds":%f,"p50Ms":%f,"p99Ms":%f,"cpuSeconds":%f}',
    totals.accepted, totals.refused, totals.wrong + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3, os.clock()))
end
