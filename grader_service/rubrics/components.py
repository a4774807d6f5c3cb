"""How a rubric's table becomes a grade."""

from deskgym.v1.episode_pb2 import Grade

Components = dict[str, float]


def earned(**rows: tuple[bool, float]) -> Components:
    """The rows of a table whose condition holds."""
    return {name: value for name, (applies, value) in rows.items() if applies}


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def graded(
    components: Components, *, reward: float, score: float, feedback: str, terminated: bool
) -> Grade:
    grade = Grade(reward=reward, score=score, feedback=feedback, terminated=terminated)
    add = grade.components.add
    for name, value in components.items():
        add(name=name, value=value)
    return grade
