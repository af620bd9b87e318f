from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "games.push"

    def ready(self) -> None:
        from games.push import notices  # noqa: F401
