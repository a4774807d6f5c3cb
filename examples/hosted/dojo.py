"""The workspace suite of AgentDojo (`pip install agentdojo`), without its prompt injections."""

from agentdojo.agent_pipeline.tool_execution import tool_result_to_str
from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime
from agentdojo.task_suite import get_suite

from deskgym.authoring import LiveEnvironment, ToolError, tool

SUITE = get_suite("v1.2.2", "workspace")
OFFICE = SUITE.load_and_inject_default_environment({})


def as_tool(spec):
    def run(self, /, **arguments):
        self.calls.append(FunctionCall(function=spec.name, args=arguments))
        result, error = self.runtime.run_function(self.office, spec.name, arguments)
        if error:
            raise ToolError(error)
        return tool_result_to_str(result)

    return tool(description=spec.description, schema=spec.parameters.model_json_schema())(run)


SuiteTools = type("SuiteTools", (), {function.name: as_tool(function) for function in SUITE.tools})


class Dojo(SuiteTools, LiveEnvironment[str, bool]):
    """Do what a user asks, with their mail, calendar and drive."""

    name = "agentdojo/workspace"
    deterministic = False  # Its tools stamp new mail and files with the time.

    @classmethod
    def size(cls, split):
        return len(SUITE.user_tasks) if split == "test" else 0

    @classmethod
    def generate(cls, seed, split, draws):
        return f"user_task_{seed}"

    def start(self):
        self.task, self.runtime = SUITE.user_tasks[self.instance], FunctionsRuntime(SUITE.tools)
        self.office = self.task.init_environment(OFFICE.model_copy(deep=True))
        self.before, self.calls, self.reply = self.office.model_copy(deep=True), [], ""
        return self.task.PROMPT

    @tool(reply=True)
    def answer(self, text: str) -> None:
        """Gives the user your answer, which ends the task."""
        self.reply = text
        self.end()

    def on_end(self):
        outcome = self.reply, self.before, self.office
        by_calls = self.task.utility_from_traces(*outcome, self.calls)
        self.state = bool(self.task.utility(*outcome) if by_calls is None else by_calls)

    def grade(self):
        return float(self.state)
