"""Marks on views that tell our server which threads run them; see server/thread_pools.py."""

from games.web.htmx import View


def searches(view: View) -> View:
    """It may need Ultimate's search, so the server loads that first."""
    view.searches = True  # type: ignore[attr-defined]
    return view


def analyses(view: View) -> View:
    """It makes many searches, so it runs on threads that no move waits for."""
    view.analyses = True  # type: ignore[attr-defined]
    return view
