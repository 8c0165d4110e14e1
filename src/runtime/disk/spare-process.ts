import { type ChildProcess, fork } from "node:child_process";
import { packageFile } from "../package-files.ts";
import type { Answer, CallMessage } from "./spare-messages.ts";
import type { Arguments, CallName, Result } from "./system-calls.ts";

export const SPARE_THREADS = 512;

interface Pending {
  settle(answer: Answer<unknown>): void;
}

/**
 * A child process that makes file calls. Node's own pool cannot grow once a program runs, and a worker costs megabytes
 * for one thread, whereas a new process can have hundreds for a few kilobytes each.
 */
export class SpareProcess {
  state: "starting" | "ready" | "ended" = "starting";
  private readonly child: ChildProcess;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(onReady: () => void) {
    this.child = fork(packageFile("dist/spare-threads.js"), {
      // Without the program's own flags, which may open a debugger's port or load an agent.
      execArgv: [],
      env: { ...process.env, NODE_OPTIONS: "", UV_THREADPOOL_SIZE: String(SPARE_THREADS) },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.child.on("message", (message: "ready" | Answer<unknown>) => {
      if (message !== "ready") this.pending.get(message.id)?.settle(message);
      else if (this.state === "starting") {
        this.state = "ready";
        onReady();
      }
    });
    this.child.on("error", () => this.end()).on("exit", () => this.end());
    this.child.unref();
    this.child.channel?.unref();
  }

  invoke<Name extends CallName>(name: Name, args: Arguments<Name>, startBy: number): Promise<Result<Name>> {
    return new Promise((resolve, reject) => {
      const call: CallMessage = { id: ++this.lastId, name, args, startBy };
      this.pending.set(call.id, {
        settle: (answer: Answer<Result<Name>>) => {
          this.pending.delete(call.id);
          if ("message" in answer) reject(Object.assign(new Error(answer.message), { code: answer.code }));
          else resolve(answer.result);
        },
      });
      this.child.send(call);
    });
  }

  end(): void {
    this.state = "ended";
    this.child.kill("SIGKILL");
    const message = "the process that makes file calls while a disk is slow has ended";
    for (const [id, { settle }] of this.pending) settle({ id, message, code: undefined });
  }
}
