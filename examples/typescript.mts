// The npm package from TypeScript. Install its .tgz, then run:
//   npx tsc --strict --module nodenext --target es2022 typescript.mts && node typescript.mjs

import { createSolver, type SolveReply } from "odd-solver";

function printPlan(plan: SolveReply): void {
  console.log(`${plan.damage} damage, ${plan.time} time`);
  for (const step of plan.steps) if (step.do === "place") console.log(`Box ${step.box}: ${step.dice.join(" ")}`);
}

const solver = await createSolver();

// The reply's type follows from `op`. Once `error` is ruled out, it is a `SolveReply`.
const plan = await solver.ask(
  { op: "solve", text: "goblin with 2 doors, S5 S3 S2 S1 A4 A2 M4, crushing blow" },
  { signal: AbortSignal.timeout(60_000) },
);
if (plan.error) throw new Error(plan.error.message);
printPlan(plan);

const misspelt = await solver.ask({ op: "solve", roll: "S5 S3", card: "gobblin" });
if (misspelt.error) console.log(`${misspelt.error.code}: ${misspelt.error.suggestions?.join(", ")}`);

// The caller holds a game's state, and passes it back with each action.
const game = await solver.ask({ op: "game.new", heroes: ["warrior"], dungeon: "dragons-cave", seed: 1 });
if (game.error) throw new Error(game.error.message);
for (const choice of game.actions) console.log(choice.text);

await solver.close();
