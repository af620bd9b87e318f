from argparse import ArgumentParser
from itertools import islice

from django.core.management.base import BaseCommand

from games.core.ultimate.rules_of_thumb import RULES
from games.learn import mining
from games.learn.puzzles.collection import by_number


class Command(BaseCommand):
    help = "Prints lines for the file of puzzles, or for that of one of Ultimate's lessons."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=["puzzles", *RULES])
        parser.add_argument("count", type=int, help="how many lines")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument(
            "--more", action="store_true", help="puzzles that follow the shipped ones"
        )

    def handle(self, *, what: str, count: int, seed: int, more: bool, **options: object) -> None:
        if what == "puzzles":
            for puzzle in mining.puzzles(seed, list(by_number().values()) if more else [], count):
                self.stdout.write(" ".join(map(str, puzzle)))
        else:
            for moves in islice(mining.lesson_positions(seed, RULES[what]), count):
                self.stdout.write(moves)
