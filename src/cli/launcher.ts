#!/usr/bin/env node
// The `lakeward` command. It is built as CommonJS, since loading an ES module already fixes the size of Node's thread pool.

// A commit on disk waits for four syncs. The more of them are under way, the more the file system merges into one.
process.env.UV_THREADPOOL_SIZE ||= "64";

void import("./main.ts");
