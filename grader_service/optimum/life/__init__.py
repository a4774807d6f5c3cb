"""The best play of a life instance: an exact plan for a week, and a reference answer as text."""

from deskgym.v1 import life_pb2 as pb
from deskgym.v1.episode_pb2 import RULES_GEN, Instance, Solution
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from grader_service.optimum.life import answers
from grader_service.optimum.life.plan import best_plan
from grader_service.rubrics.life import grade


def solve(instance: Instance) -> Solution:
    life = instance.life
    plan = []
    if life.kind == pb.LIFE_KIND_WEEK:
        plan = best_plan(life, gen=instance.rules == RULES_GEN)
        reply = answers.week(life, plan)
    else:
        reply = answers.brief(life) if life.kind == pb.LIFE_KIND_BRIEF else answers.crisis(life)
    move = pb.LifeMove(instance=life, action=reply, placed=plan)
    verdict = grade(GradeStepRequest(rules=instance.rules, step=1, life=move))
    solution = Solution(score=verdict.score)
    # Where a file allows no grade that ends the episode, saying the same again keeps the score.
    for _ in range(1 if verdict.terminated else instance.max_steps):
        solution.actions.add(life=reply)
    solution.actions[0].life.scheduled_tasks.extend(plan)
    return solution
