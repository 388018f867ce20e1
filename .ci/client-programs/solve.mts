// Solves a roll with the types that openapi-typescript has generated. It takes the server's URL.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

const body = { roll: "S5 S3 S2 S1 A4 A2 M4", card: "goblin", open_doors: 2, skills: ["crushing-blow"] };
const { data: plan } = await client.POST("/v1/solve", { body });
assert(plan);
const cost: [number, number, boolean] = [plan.damage, plan.time, plan.proved];
assert.deepEqual(cost, [0, 1, true]);
const [first] = plan.steps;
assert.equal(first.do === "use" && first.name, "crushing-blow");

// @ts-expect-error A number of doors is not text.
const wrong: components["schemas"]["SolveRequest"] = { card: "goblin", open_doors: "two" };
const { error: refusal } = await client.POST("/v1/solve", { body: wrong });
assert.equal(refusal?.error.field, "open_doors");

console.log("The TypeScript client says:", plan.summary);
