"""The pictures that the page holds. Each is in it once, and together they have a bounded size."""

from pathlib import Path

from deskgym.errors import SetupError
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.saved_images import read_image

MAX_BYTES = 4 * 2**20
_BYTES_OF_AN_EPISODE = 256 * 2**10


class Gallery:
    """Takes in pictures as the page is written. The page's last style sheet then holds them."""

    def __init__(self, run: Path) -> None:
        self.data_urls: list[str] = []
        self._run = run
        self._numbers: dict[str, int] = {}
        self._bytes = 0

    def admit(self, record: Record) -> dict[str, int]:
        """For each of an episode's pictures that the page has room for, its place in `data_urls`.

        The first and the last come first. An episode stops adding once it has had its share.
        """
        files = [image.file for image in record.images]
        limit = self._bytes + _BYTES_OF_AN_EPISODE
        for file in dict.fromkeys(files[:1] + files[-1:] + files):
            if file not in self._numbers and self._bytes < limit:
                self._add(file)
        return {file: self._numbers[file] for file in files if file in self._numbers}

    def _add(self, file: str) -> None:
        try:
            image = read_image(self._run, file)
        except SetupError:  # The page then names the file, and the scores still get their report.
            return
        if self._bytes + len(image.data) <= MAX_BYTES:
            self._bytes += len(image.data)
            self._numbers[file] = len(self.data_urls)
            self.data_urls.append(image.data_url)
