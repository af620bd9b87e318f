from django.apps import AppConfig


class GroupsConfig(AppConfig):
    name = "games.groups"

    def ready(self) -> None:
        from games.groups import pairing  # noqa: F401
