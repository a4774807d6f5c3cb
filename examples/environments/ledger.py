"""A live environment: each episode has a SQLite database of its own, which the agent changes."""

import sqlite3
from collections.abc import Iterator

from pydantic import BaseModel

from deskgym.authoring import Draws, LiveEnvironment, ToolCall, ToolError, tool

# The process is no sandbox, and these would let a query reach files or the machine.
DENIED = (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_PRAGMA)
# These differ from run to run, so a replay could not give the same result.
UNSTEADY = {"random", "randomblob", "date", "time", "datetime", "julianday", "unixepoch"}
UNSTEADY |= {"strftime", "timediff", "current_date", "current_time", "current_timestamp"}


class Books(BaseModel):
    cents: list[int]  # by invoice number
    doubled: list[int]  # the invoices that were entered twice


class Findings(BaseModel):
    is_right: bool = False


def authorize(action: int, first: str | None, second: str | None, *_: object) -> int:
    is_unsteady = action == sqlite3.SQLITE_FUNCTION and second in UNSTEADY
    return sqlite3.SQLITE_DENY if action in DENIED or is_unsteady else sqlite3.SQLITE_OK


class Ledger(LiveEnvironment[Books, Findings]):
    """Remove the doubled lines of a ledger with SQL."""

    name = "team/ledger"
    max_steps = 20
    graded_at_end = True

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> Books:
        cents = [draws.between(100, 99_999) for _ in range(5000)]
        return Books(cents=cents, doubled=draws.sample(range(5000), 12))

    def start(self) -> str:
        self.lines = list(enumerate(self.instance.cents))  # Anything on self lasts.
        self.db = sqlite3.connect(":memory:")
        self.db.execute("CREATE TABLE lines (invoice, cents)")
        doubles = [self.lines[invoice] for invoice in self.instance.doubled]
        self.db.executemany("INSERT INTO lines VALUES (?, ?)", self.lines + doubles)
        self.db.set_authorizer(authorize)
        return "Some invoices are twice in the table lines(invoice, cents). Leave one line of each."

    @tool
    def sql(self, query: str) -> str:
        """Runs one SQLite statement, and shows its first 20 rows."""
        try:
            return str(self.db.execute(query).fetchmany(20))[:5000]
        except (sqlite3.Error, ValueError) as error:
            raise ToolError(str(error)) from None

    def on_end(self) -> None:
        try:
            lines = self.db.execute("SELECT * FROM lines ORDER BY 1").fetchmany(6000)
        except sqlite3.Error:  # The agent has dropped the table.
            return
        self.state.is_right = lines == self.lines

    def on_close(self) -> None:
        self.db.close()

    def grade(self) -> float:  # in the grader, on a new object with only instance and state
        return float(self.state.is_right)

    def solve(self) -> Iterator[ToolCall]:
        firsts = "SELECT min(rowid) FROM lines GROUP BY invoice"
        query = f"DELETE FROM lines WHERE rowid NOT IN ({firsts})"
        yield ToolCall(tool="sql", arguments={"query": query})
