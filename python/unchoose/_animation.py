"""A page that plays a search, as a file or inside a notebook."""

import html
import os

from . import _native


class Animation:
    """One HTML file that plays offline. In Jupyter it shows itself."""

    def __init__(self, page: _native.Page) -> None:
        self._page = page

    @property
    def is_cut(self) -> bool:
        """Whether the search went on past the limit on steps. The page says so too."""
        return self._page.is_cut()

    def html(self) -> str:
        """Return the whole file."""
        return self._page.html()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file. It may replace an earlier animation, but for any other file it raises
        `FileExistsError`."""
        self._page.save(os.fspath(path))

    def _repr_html_(self) -> str:
        # In a frame of its own, the player shares no styles and no keys with the notebook.
        return (
            '<div><iframe title="A backtracking search, step by step" sandbox="allow-scripts"'
            f' style="width: 100%; height: 760px; border: 0" srcdoc="{html.escape(self.html())}">'
            "</iframe></div>"
        )
