// The compiler must refuse each marked line.

import { createSolver } from "odd-solver";

const solver = await createSolver();

// @ts-expect-error There is no such operation.
await solver.ask({ op: "slove" });
// @ts-expect-error There is no such field.
await solver.ask({ op: "solve", rol: "S5" });
// @ts-expect-error The field is a number.
await solver.ask({ op: "solve", open_doors: "two" });
// @ts-expect-error The state is missing.
await solver.ask({ op: "game.view" });

const plan = await solver.ask({ op: "solve", roll: "S5", card: "goblin" });
// @ts-expect-error The reply may be a refusal.
console.log(plan.damage);
// @ts-expect-error The field belongs to the reply of another operation.
console.log(plan.error ?? plan.operations);
