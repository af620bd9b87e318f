"""A legacy cookie's contents become a player's rows and session."""

from collections import Counter
from dataclasses import replace

from games.board.variants.base import Versus
from games.devices.merging import merge
from games.learn.progress import PREFIX
from games.local.play import Play, new_revision
from games.players import mistakes, scores, tokens
from games.players.models import Ending, PastGame, Player
from games.upgrade.contents import Contents, Listed, Table


def add_to(player: Player, contents: Contents) -> None:
    """As if the cookie were another player, who links. Call it with `player` locked."""
    # Or the games may be those of another device or a copy of this one, which cleared nothing.
    if player.devices.count() == 1 and not player.legacy_scores.exists():
        player.games.filter(versus=Versus.ONLINE, played_at__lte=contents.cleared_at).delete()
    session = {PREFIX + name: progress.as_json() for name, progress in contents.lessons.items()}
    former = Player.objects.create()
    for table in contents.tables:
        session[table.play.variant.name] = _store(former, table).as_json()
    former.session = session
    merge(player, former)


def _store(player: Player, table: Table) -> Play:
    """Gives the game on the board, which now knows its own row and that of the game put aside."""
    play, listed = table.play, list(table.games)
    games, board = [past for past, _ in listed], play.as_past()
    if play.is_over and play.has_own_move:
        twins = (past for past in games if _is_same_game(past, board) and table.is_counted)
        board = next(twins, board)
        if not any(past is board for past in games):
            games.insert(0, board)
            listed += [Listed(board, without_id=False)] * table.is_counted
    _give_lasting_keys(games)
    for past in games:
        past.player = player
    PastGame.objects.bulk_create(reversed(games))

    made = [(each, past.played_at) for past in [board, *games] for each in mistakes.positions(past)]
    mistakes.keep(player, [mistakes.made(*each) for each in made + table.undone])
    player.legacy_scores.create(
        variant_name=play.variant.name,
        shares=table.shares,
        horizon=table.horizon,
        older=table.older,
        listed={
            past.key: [scores.column(past.variant_name, past.versus, past.ending), without_id]
            for past, without_id in listed
            if past.ending != Ending.UNFINISHED and not past.practice
        },
    )
    put_aside = table.put_aside.key if table.put_aside else ""
    return replace(play, key=board.key, put_aside=put_aside, revision=new_revision())


def _is_same_game(one: PastGame, other: PastGame) -> bool:
    return (one.legacy_tag, one.moves) == (other.legacy_tag, other.moves)


def _give_lasting_keys(games: list[PastGame]) -> None:
    """A finished game gets the same key from whichever cookie it comes, so linking finds doubles.

    Format 1 could list two games that are alike in everything, so those are numbered.
    """
    seen = Counter[str]()
    for past in games:
        if past.ending != Ending.UNFINISHED:
            settings = f"{past.variant_name} {past.versus} {past.side} {past.practice}"
            game = f"{past.legacy_tag} {past.played_at} {past.moves} {settings}"
            seen[game] += 1
            past.key = tokens.digest(f"{game} {seen[game]}")
