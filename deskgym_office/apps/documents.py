"""The handbook, minutes and other documents."""

from deskgym.authoring import tool
from deskgym_office.apps.app import App, Line, Page
from deskgym_office.records import Document
from deskgym_office.rows import paged, row
from deskgym_office.search import Query


class DocumentsApp(App):
    """The tools that search and read the company's documents."""

    @tool
    def search_documents(self, query: Line, page: Page = 1) -> str:
        """Searches the handbook and other documents. Best matches first."""
        words = Query(query)
        found = words.ranked(self.instance.documents, lambda doc: f"{doc.title} {doc.text}")
        return paged(
            "Documents", found, page, 8, lambda d: row(d.id, d.title, text=words.preview(d.text))
        )

    @tool
    def read_document(self, document: str) -> str:
        """Shows a document, given its id."""
        found = self._record(Document, document)
        return f"{row(found.id, found.title)}\n{found.text}"
