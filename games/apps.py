from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Import the modules that have signal receivers."""
        from games.groups import pairing  # noqa: F401
        from games.push import notices  # noqa: F401
