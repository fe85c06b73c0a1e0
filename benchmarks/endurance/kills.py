#!/usr/bin/env python3
"""Kills run, resume, approve and deny at random moments. No action may run twice, no answer be lost, and every turn must end."""

import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from rig import ALLOW, ScriptedModel, Step, User, finish, options, record, require

STEPS, KILLS_A_CONVERSATION = 60, 20
ASKING = range(4, STEPS, 12)
KILLED = -signal.SIGKILL


class Ordeal:
    def __init__(self, user, model, kills, seed):
        self.user, self.model, self.kills, self.random = user, model, kills, random.Random(seed)
        self.answered, self.denied, self.tally = set(), set(), Counter()
        started = time.monotonic()
        user.run("approvals").exits(0)
        self.start_up = time.monotonic() - started

    def attempt(self, *arguments, events=0):
        """The moment of a kill is counted in events, so that it falls within the work however fast the computer is."""
        process = self.user.start(*arguments)
        if self.tally["kills"] < self.kills and self.random.random() < 0.85:
            for _ in range(events):
                process.stdout.readline()
            time.sleep(self.random.uniform(0, self.start_up * (0.02 if events else 1.1)))
            process.kill()
        result = finish(process)
        self.tally["kills"] += result.status == KILLED
        return result

    def answer(self, card):
        require(card["id"] not in self.answered, f"the answer to {card['id']} was lost")
        verb = self.random.choice(["approve", "approve", "deny"])
        result = self.attempt("approvals", verb, card["id"])
        if result.status == KILLED:
            require(self.user.run("approvals", verb, card["id"]).exits(0, 1).status == 0 or not self.waiting(), "no answer is taken")
        else:
            result.exits(0)
        self.answered.add(card["id"])
        if verb == "deny":
            self.denied.add(int(card["details"].split("echo ")[1].split()[0]))

    def waiting(self):
        return self.user.run("approvals", "--output=json").exits(0).json

    def endure(self):
        while True:
            command = ("resume", "a") if self.model.requests else ("run", "--conversation=a", *ALLOW, "Count")
            result = self.attempt(*command, "--output=jsonl", events=self.random.randrange(10))
            if result.exits(KILLED, 0, 3).status == 0:
                break
            if result.status == 3:
                self.answer(*self.waiting())
        steps = self.user.run("conversations", "show", "a", "--output=json").exits(0).json["steps"]
        require(len(steps) == STEPS and len(self.answered) == len(ASKING), f"{len(steps)} steps, {len(self.answered)} answers")
        recorded = self.user.recorded()
        for number, step in enumerate(steps):
            possible = ["skipped"] if number in self.denied else ["done", "unknown"]
            ran = {"done": [True], "skipped": [False], "unknown": [True, False]}
            require(step["status"] in possible and (number in recorded) in ran[step["status"]], f"step {number} is wrong: {step}")
            self.tally[step["status"]] += 1
        self.user.check_store()
        return self.tally + Counter(conversations=1, answers=len(self.answered))


def conversation(seed):
    script = [record(number, asks=number in ASKING) for number in range(STEPS)] + [Step("Counted.")]
    with ScriptedModel(script) as model, User(chosen.rowbot, model.url) as user:
        return Ordeal(user, model, min(KILLS_A_CONVERSATION, chosen.kills), seed).endure()


chosen = options(__doc__, kills=200, jobs=2, seed=1)
total = Counter()
with ThreadPoolExecutor(chosen.jobs) as pool:
    while total["kills"] < chosen.kills:
        first = chosen.seed * 1000 + total["conversations"]
        total = sum(pool.map(conversation, range(first, first + chosen.jobs)), total)
        print(dict(total), flush=True)
