// Hints from a long-lived `odd-solver batch`, with no dependency. Run it with: node examples/child_process.mjs

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

class Solver {
  #child = spawn("odd-solver", ["batch"], { stdio: ["pipe", "pipe", "inherit"] });
  #waiting = []; // Replies come in the order of the requests.
  #nextId = 1;

  constructor() {
    createInterface({ input: this.#child.stdout }).on("line", (line) => {
      const reply = JSON.parse(line);
      const { resolve, reject } = this.#waiting.shift();
      if (reply.error) reject(Object.assign(new Error(reply.error.message), { code: reply.error.code }));
      else resolve(reply);
    });
    const fail = (error) => this.#waiting.splice(0).forEach(({ reject }) => reject(error));
    this.#child.on("error", fail).on("close", () => fail(new Error("odd-solver has ended")));
    this.#child.stdin.on("error", fail);
  }

  /** The reply to a request. If `signal` aborts first, the reply holds the best plan so far. */
  ask(op, fields = {}, signal = undefined) {
    const id = this.#nextId++;
    signal?.addEventListener("abort", () => this.ask("cancel", { target: id }).catch(() => {}));
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#child.stdin.write(JSON.stringify({ ...fields, id, op }) + "\n");
    });
  }

  close() {
    this.#child.stdin.end();
  }
}

const solver = new Solver();
const { name, version } = await solver.ask("hello");
console.log(`${name} ${version}`);

const position = { roll: "S5 S3 S2 S1 A4 A2 M4", card: "goblin", open_doors: 2, skills: ["crushing-blow"] };

// A hint in three sizes, for a player who has made one move.
const steps = [{ do: "place", box: 0, dice: ["S5", "S3"] }];
for (const reveal of ["whether", "first", "all"]) {
  console.log(`${reveal}: ${(await solver.ask("hint", { ...position, steps, reveal })).text}`);
}

// The best plan, with two seconds of patience.
const plan = await solver.ask("solve", position, AbortSignal.timeout(2000));
console.log(`${plan.damage} damage, ${plan.time} time${plan.proved ? "" : " (not proved)"}`);

// A bad request leaves the process as it was.
await solver.ask("solve", { ...position, card: "gobiln" }).catch((error) => console.log(`${error.code}: ${error.message}`));

solver.close();
