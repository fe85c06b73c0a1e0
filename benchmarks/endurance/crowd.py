#!/usr/bin/env python3
"""Many processes share one new data folder: each in its own conversation, then all in one, and all answering one card."""

from rig import ALLOW, ScriptedModel, Step, User, finish, options, record, require

chosen = options(__doc__, processes=8, steps=50)
everyone = range(chosen.processes)


def together(commands):
    return [finish(process) for process in [user.start(*command) for command in commands]]


reads = [Step.call("run_command", command=f"echo {number}") for number in range(chosen.steps)]
with ScriptedModel([*reads, Step("Read.")]) as model, User(chosen.rowbot, model.url) as user:
    for result in together(("run", "--output=json", f"--max-steps={chosen.steps + 1}", "Read") for _ in everyone):
        outputs = [step["output"].strip() for step in result.exits(0).json["steps"]]
        require(outputs == [str(number) for number in range(chosen.steps)], f"wrong steps: {outputs}")
    require(len(user.run("conversations", "--output=json").exits(0).json) == chosen.processes, "a conversation is missing")
    print(f"{chosen.processes} conversations of {chosen.steps} steps at once: all complete")

    with ScriptedModel([Step("Noted.")]) as listener:
        user.url = listener.url
        for result in together(("run", "--conversation=shared", f"Message {number}.") for number in everyone):
            result.exits(0)
        last = listener.requests[-1].raw.decode()
        require(all(last.count(f"Message {number}.") == 1 for number in everyone), "a message was lost or repeated")
    print(f"{chosen.processes} messages to one conversation at once: each delivered once")

    with ScriptedModel([record(0, asks=True), record(1), Step("Recorded.")]) as asker:
        user.url = asker.url
        card = user.run("run", "--output=json", *ALLOW, "Record").exits(3).json["approvals"][0]
        verbs = [("approve", "deny")[number % 2] for number in everyone]
        answers = together(("approvals", verb, card["id"]) for verb in verbs)
        winners = [verb for verb, result in zip(verbs, answers) if result.exits(0, 1).status == 0]
        require(len(winners) == 1, f"these answers all stood: {winners}")
        for result in together(("resume", card["conversation"]) for _ in everyone):
            result.exits(0)
        require(user.recorded() == ({0, 1} if winners == ["approve"] else {1}), "the answer was not followed")
    print(f"{chosen.processes} answers, then {chosen.processes} resumes, at once: one answer stood, and no action ran twice")
    user.check_store()
