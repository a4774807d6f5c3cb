"""The stock SQLite MCP server (`pip install mcp-server-sqlite`), with a database per episode."""

import sqlite3
import sys
from ast import literal_eval
from contextlib import closing
from pathlib import Path

from deskgym.authoring import ToolCall, ToolError, tool
from deskgym.hosting import McpHost


class Invoices(McpHost[dict[str, int], list[str]]):
    """Mark the small invoices as paid."""

    name = "team/invoices"
    command = (Path(sys.executable).with_name("mcp-server-sqlite"), "--db-path", "books.db")
    deterministic = True

    @classmethod
    def generate(cls, seed, split, draws):
        amounts = [draws.between(5, 99), *(draws.between(5, 300) for _ in range(7))]
        return {f"inv-{n}": amount for n, amount in enumerate(draws.shuffled(amounts))}

    def start(self):
        with closing(sqlite3.connect("books.db")) as db, db:
            db.execute("CREATE TABLE invoices (id TEXT, amount INT, paid INT DEFAULT 0)")
            db.executemany("INSERT INTO invoices VALUES (?, ?, 0)", self.instance.items())
        return "Mark each invoice of under 100 as paid, and no other."

    def tools(self):
        return ["list_tables", "describe_table", "read_query", "write_query"]

    @tool
    async def write_query(self, query: str) -> str:
        """Runs an INSERT, UPDATE or DELETE."""
        # The server would also run ATTACH or VACUUM INTO, which write outside the folder.
        if not query.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE")):
            raise ToolError("use INSERT, UPDATE or DELETE")
        return await self.call("write_query", query=query)

    async def on_end(self):
        query = "SELECT quote(id) AS id FROM invoices WHERE paid"
        rows = literal_eval(await self.call("read_query", query=query))
        self.state = sorted(row["id"].strip("'") for row in rows)

    def grade(self):
        small = [invoice for invoice, amount in self.instance.items() if amount < 100]
        return float(self.state == sorted(small))

    def solve(self):
        query = "UPDATE invoices SET paid = 1 WHERE amount < 100"
        yield ToolCall(tool="write_query", arguments={"query": query})
