"""The best play of a life instance: an exact plan for a week, and a reference answer as text."""

from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_GEN, Grade, Instance, Solution
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from grader_service.optimum.life import answers
from grader_service.optimum.life.plan import best_plan
from grader_service.rubrics.life import grade

# The best of up to this many wordings is the reference.
_ATTEMPTS = 6


def solve(instance: Instance) -> Solution:
    life, gen = instance.life, instance.rules == RULES_GEN
    plan = best_plan(life, gen) if life.kind == pb.LIFE_KIND_WEEK else []
    tried: list[tuple[Grade, pb.LifeAction]] = []
    for attempt in range(_ATTEMPTS):
        reply = _answer(life, plan, answers.Wording(life, attempt))
        move = pb.LifeMove(instance=life, action=reply, placed=plan)
        tried.append((grade(GradeStepRequest(rules=instance.rules, step=1, life=move)), reply))
        if tried[-1][0].score >= (1.0 if gen else 0.99):
            break
    verdict, reply = max(tried, key=lambda each: each[0].score)
    solution = Solution(score=verdict.score)
    # Where a file allows no grade that ends the episode, saying the same again keeps the score.
    for _ in range(1 if verdict.terminated else instance.max_steps):
        solution.actions.add(life=reply)
    solution.actions[0].life.scheduled_tasks.extend(plan)
    return solution


def _answer(
    life: pb.LifeInstance, plan: list[pb.LifeEntry], pick: answers.Wording
) -> pb.LifeAction:
    if life.kind == pb.LIFE_KIND_WEEK:
        return answers.week(life, plan, pick)
    return (answers.brief if life.kind == pb.LIFE_KIND_BRIEF else answers.crisis)(life, pick)
