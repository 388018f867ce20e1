"""Solves a roll with the client that openapi-python-client has generated. It takes the server's URL."""

import sys

from generated import Client, models
from generated.api.default import game_apply, game_new, solve

with Client(sys.argv[1], httpx_args={"trust_env": False}) as client:
    request = models.SolveRequest(roll="S5 S3 S2 S1 A4 A2 M4", card="goblin", open_doors=2, skills=["crushing-blow"])
    plan = solve.sync(client=client, body=request)
    assert (plan.damage, plan.time, plan.proved) == (0, 1, True), plan
    assert [type(step) for step in plan.steps[:2]] == [models.Use, models.Place], plan.steps

    sentence = models.SolveRequest(text="goblin with 2 doors, S5 S3 S2 S1 A4 A2 M4, crushing blow")
    assert solve.sync(client=client, body=sentence).steps == plan.steps

    refusal = solve.sync(client=client, body=models.SolveRequest(card="gobiln"))
    assert refusal.error.suggestions[0] == "goblin", refusal

    turn = game_new.sync(client=client, body=models.GameNewRequest(heroes=["mage"]))
    move = models.GameApplyRequest(state=turn.state, action=turn.actions[0].action, seed=1)
    assert game_apply.sync(client=client, body=move).state != turn.state

print("The Python client says:", plan.summary)
