"""Turning a legacy cookie into a player's rows and session, once.

No cookie is imported twice, and no copy undoes clearing, signing out or deleting. For that, an
import leaves marks by which copies can be known: the values of the browser's cookies, its token,
and the id that format 3 gave it.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from django.conf import settings

from games.board.variants import Versus
from games.devices.merging import merge
from games.learn.progress import PREFIX
from games.local.play import Play, new_revision
from games.players import records
from games.players.models import Ending, PastGame, Player
from games.players.saving import PlayerRequest, saving
from games.players.session import SessionStore, browser_and_system, token_digest
from games.upgrade import cookies
from games.upgrade.contents import CookieContents, ListedGame, VariantRecord
from games.upgrade.models import ImportedCookie


class ImportResult(NamedTuple):
    is_kept: bool  # the site has what the cookies hold
    is_new: bool = False  # since this request


def import_once(
    request: PlayerRequest, found: list[cookies.SignedSession], name: str | None
) -> ImportResult:
    """Import the first session, unless that is done. Raises LimitReachedError."""
    contents = cookies.read(found[0]) if found else None
    if contents is None and (found or name is None):
        return ImportResult(is_kept=False)
    token = request.session.session_key
    if found and request.COOKIES.get(settings.SESSION_COOKIE_NAME) != token:
        # Derived from the cookie, so that a second tab or a lost reply makes no second player.
        token = token_digest(f"token {found[0].value}")
    marks = [f"name {token}"]
    if contents:
        marks = [*(each.value for each in found), token, *filter(None, [contents.browser_id])]
    is_imported = _has(marks[:1], device__digest=token_digest(token))
    if not is_imported and _has(marks, device=None):
        return ImportResult(is_kept=False)  # its device has been signed out since, or deleted

    request.session = SessionStore(token)
    if is_imported:
        return ImportResult(is_kept=True)
    # A real cookie is exempt from the limit on new players. A lone name or a replayed cookie is
    # not, as anyone can send those.
    with saving(request, limited=not contents or _has(marks[:1])) as player:
        device = request.session.device
        if _has(marks[:1], device=device):  # another tab has done so meanwhile
            return ImportResult(is_kept=True)
        # Every import leaves a score, which only "Clear history" takes away.
        has_cleared = _has([token], device=device) and not player.legacy_scores.exists()
        ImportedCookie.objects.bulk_create(
            ImportedCookie(fingerprint=_fingerprint(mark), device=device) for mark in marks
        )
        device.browser, device.system = browser_and_system(request)  # which a migrated device lacks
        device.save()
        if contents:
            _add_contents(player, contents._replace(variants=[]) if has_cleared else contents)
            request.session.reload()
        if name is not None:
            request.session["name"] = name
    return ImportResult(is_kept=True, is_new=True)


def _has(marks: list[str], **where: object) -> bool:
    return ImportedCookie.objects.filter(fingerprint__in=map(_fingerprint, marks), **where).exists()


def _fingerprint(mark: str) -> str:
    return token_digest(f"mark {mark}")


def _add_contents(player: Player, contents: CookieContents) -> None:
    """Store the cookie as another player, and merge that one into `player`, who must be locked."""
    # Repeat the owner's Clear history on online games, unless they may be another device's.
    if player.devices.count() == 1 and not player.legacy_scores.exists():
        player.games.filter(versus=Versus.ONLINE, played_at__lte=contents.cleared_at).delete()
    session = {PREFIX + name: progress.as_json() for name, progress in contents.lessons.items()}
    former = Player.objects.create()
    for record in contents.variants:
        session[record.play.variant.name] = _store(former, record).as_json()
    former.session = session
    merge(player, former)


def _store(player: Player, record: VariantRecord) -> Play:
    """Store one game's rows, and return a Play that has their keys."""
    play, listed = record.play, list(record.games)
    games, board = [past for past, _ in listed], play.as_past()
    if play.is_over and play.has_own_move:
        twins = (past for past in games if _is_same_game(past, board) and record.is_counted)
        board = next(twins, board)
        if not any(past is board for past in games):
            games.insert(0, board)
            listed += [ListedGame(board, without_id=False)] * record.is_counted
    _give_lasting_keys(games)
    for past in games:
        past.player = player
    PastGame.objects.bulk_create(reversed(games))

    made = [
        (each, past.played_at) for past in [board, *games] for each in records.wrong_positions(past)
    ]
    records.save_mistakes(player, [records.new_mistake(*each) for each in made + record.undone])
    player.legacy_scores.create(
        variant_name=play.variant.name,
        shares=record.shares,
        horizon=record.horizon,
        older=record.older,
        listed={
            past.key: [records.score_key(past.variant_name, past.versus, past.ending), without_id]
            for past, without_id in listed
            if past.ending != Ending.UNFINISHED and not past.practice
        },
    )
    put_aside = record.put_aside.key if record.put_aside else ""
    return replace(play, key=board.key, put_aside=put_aside, revision=new_revision())


def _is_same_game(one: PastGame, other: PastGame) -> bool:
    return (one.legacy_tag, one.moves) == (other.legacy_tag, other.moves)


def _give_lasting_keys(games: list[PastGame]) -> None:
    """Give a finished game the same key in every cookie, so that linking finds doubles.

    Format 1 could list two games that are alike in everything, so those are numbered.
    """
    seen = Counter[str]()
    for past in games:
        if past.ending != Ending.UNFINISHED:
            settings = f"{past.variant_name} {past.versus} {past.side} {past.practice}"
            game = f"{past.legacy_tag} {past.played_at} {past.moves} {settings}"
            seen[game] += 1
            past.key = token_digest(f"{game} {seen[game]}")
