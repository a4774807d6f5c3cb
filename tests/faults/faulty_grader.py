"""The real grader, with the fault that a file names at the moment: `faulty_grader.py FILE FLAGS`"""

import asyncio
import math
import runpy
import sys
import time
from pathlib import Path

from grader_service.servicer import GraderServicer

fault = Path(sys.argv.pop(1))
real = GraderServicer.grade_step


async def once_the_fault_is_over(response):
    while fault.read_text():
        await asyncio.sleep(0.02)
    return response


def grade_step(servicer, request, deadline):
    response = real(servicer, request, deadline)
    match fault.read_text():
        case "never answers":
            return asyncio.sleep(3600)
        case "waits":
            return once_the_fault_is_over(response)
        case "is slow":
            time.sleep(0.02)
        case "sends no reward":
            response.grade.ClearField("reward")
        case "sends NaN":
            response.grade.reward = math.nan
        case "crashes":
            raise ZeroDivisionError
    return response


GraderServicer.grade_step = grade_step
runpy.run_module("grader_service", run_name="__main__")
