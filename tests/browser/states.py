"""Every page and state that a player can see, and how to get there in any language.

Each function takes a way to open a browser, and returns the tab that shows the state.
"""

from random import Random

from playwright.sync_api import expect

from games.board.ultimate.variant import ULTIMATE
from games.learn.progress import Progress
from tests.core import reference
from tests.support import games, store
from tests.ultimate import examples

STATES = {}
# A reload does not show these again.
PASSING = {"thinking", "reconnecting", "offline_in_that_practice", "cookies_missing"}
PASSING |= {"page_of_an_old_version", "ultimate_thinking", "ultimate_analysing", "ultimate_rules"}
PASSING |= {"ultimate_room_rules", "name_too_long", "joining_with_a_name_too_long"}
# The widest sign that Unicode has, and a right-to-left name under a tower of accents.
ODD_NAMES = ("\ufdfd" * 20, "\u05d3\u05df" + "\u0301" * 17 + "!")
OLD = {"page-version": "1.0.0"}
LONG_NAMES = ("W" * 20, "Maximiliane Überall")


def state(reach):
    STATES[reach.__name__] = reach
    return reach


def click(tab, selector):
    return tab.click(tab.page.locator(selector).first)


def two_players(new):
    return new().open().choose(mode="local")


def create(tab, variant="classic", name=""):
    tab.open("/online/").page.select_option("[name=variant]", variant)
    tab.page.fill("[name=nickname]", name)
    return click(tab, ".ways .primary")


def join(tab, url, name=""):
    tab.open(url).page.fill("[name=nickname]", name)
    return click(tab, "#join")


def room(new, variant="classic", names=("", "")):
    host = create(new(), variant, names[0])
    guest = join(new(), host.page.url, names[1])
    expect(host.refresh().page.locator("#ask-resign")).to_be_visible()
    return host, guest


@state
def empty(new):
    return new().open()


@state
def thinking(new):
    tab = new().open()
    tab.page.evaluate("() => (htmx.config.timeout = 0)")
    tab.slow_down(600_000).square(5).click()
    return tab


@state
def won(new):
    return two_players(new).play(253648791)


@state
def drawn(new):
    return two_players(new).play(123546879)


@state
def lost(new):
    return new().open().choose(difficulty="hard").play(124)


@state
def won_against_the_computer(new):
    return click(new().open("/review/1593748/?step=6"), "#retry").play(8)


@state
def put_aside(new):
    return click(new().open().play(5), "#new")


def on_the_board(new, moves, earlier=(), **settings):
    tab = new().open()
    visitor = tab.as_visitor()
    for each in (*earlier, moves):
        visitor.open().choose(**settings).press("#new")
        games.put_on_the_board(visitor, each)
    return tab.adopt(visitor).open()


@state
def lost_to_a_fork(new):
    return on_the_board(new, 1593748, side="O")


@state
def third_loss_with_a_win_passed_over(new):
    return on_the_board(new, 142596, earlier=[142596] * 2)


@state
def practice_lost_with_a_game_put_aside(new):
    tab = new().open().choose(difficulty="hard").play(5)
    return click(tab.open("/explore/1523/"), ".primary").play(4)


@state
def last_step_of_that_practice(new):
    return click(practice_lost_with_a_game_put_aside(new), "#step-6")


@state
def offline_in_that_practice(new):
    tab = practice_lost_with_a_game_put_aside(new)
    tab.page.context.set_offline(True)
    return click(tab, "#new")


@state
def continued_over_another_game(new):
    return click(put_aside(new).play(1).open("/history/"), "[value=continue]")


@state
def out_of_date(new):
    tab = lost(new)
    click(tab.another().open(), "#undo").play(9)
    return click(tab, "#again")


@state
def help_unfolded(new):
    return click(new().open(), ".help summary")


@state
def stepped_to_the_end(new):
    return two_players(new).play(12539).open("/?step=5")


@state
def hints(new):
    return click(two_players(new).play(1425), "#hints")


@state
def past_position(new):
    return click(two_players(new).play(1593), "#step-2")


@state
def practice(new):
    return click(lost(new), "#again")


@state
def history_empty(new):
    return new().open("/history/")


@state
def history_full(new):
    tab = new().open()
    visitor = games.give(tab.as_visitor(), games.random_past(Random(1), 45))
    visitor.open().choose(mode="local").play(142)
    return tab.adopt(visitor).open("/history/")


@state
def history_unfolded(new):
    tab = history_full(new)
    for summary in tab.page.locator(":is(.summary, .fold) summary").all():
        summary.click()
    return tab


@state
def history_filtered(new):
    return history_full(new).open("/history/?result=unfinished&opponent=hard")


@state
def history_oldest_first(new):
    return click(history_full(new), "#order")


@state
def what_is_kept(new):
    return click(new().open(), "footer a")


@state
def devices_after_a_typo(new):
    return new().open("/history/move/?code=ACD")


def get_a_code(tab):
    return click(tab.open("/history/move/"), ".primary")


@state
def link_code(new):
    return get_a_code(new(by_name=True))


def linked(old, tab):
    return click(tab.open(get_a_code(old).page.url), ".primary")


@state
def link_preview(new):
    return new().open(get_a_code(history_full(new)).page.url)


@state
def link_preview_with_games_and_devices(new):
    tab = linked(question(room(new)[0], "win"), new())
    return tab.open(get_a_code(history_full(new)).page.url)


@state
def link_done(new):
    old = new()
    linked(old, new())
    if old.scripts:
        expect(old.page.locator("#code")).to_have_count(0)
    return old.settle()


@state
def one_device(new):
    return new().open().play(5).open("/history/move/")


@state
def two_devices(new):
    return linked(new(), new()).open("/history/move/")


@state
def asked_to_sign_out(new):
    return click(two_devices(new), "[data-device=other] button")


@state
def asked_to_delete_everything(new):
    return click(room(new)[0].play(5).open("/history/move/"), "[data-device] button")


def answer(tab, right):
    cells = tab.board
    return tab.play(
        next(s for s in reference.empty(cells) if (s in reference.right(cells)) == right)
    )


def question(tab, name):
    return click(tab.open(f"/learn/{name}/"), "#begin")


@state
def course(new):
    return answer(question(new(), "win"), True).open("/learn/")


@state
def course_finished(new):
    tab = question(new(), "win")
    visitor = tab.as_visitor()
    for name, total in {"win": 5, "block": 5, "fork": 26, "defend": 32, "trap": 10}.items():
        store.change_session(
            visitor, {f"lesson {name}": Progress(1, range(total), total).as_json()}
        )
    return tab.adopt(visitor).open("/learn/")


@state
def lesson_finished(new):
    return click(answer(mistakes(new), True), "#next")


@state
def lesson_rule(new):
    return new().open("/learn/defend/")


@state
def lesson_with_its_rule(new):
    return click(question(new(), "trap"), "#show-rule")


@state
def end_of_a_round(new):
    tab = question(new(), "fork")
    for right in (True, True, False, True, True):
        click(answer(tab, right), "#next")
    return tab


@state
def lesson(new):
    return question(new(), "defend")


@state
def lesson_wrong(new):
    return answer(question(new(), "defend"), False)


@state
def mistakes(new):
    return lost(new).open("/learn/mistakes/")


@state
def explorer(new):
    return new().open("/explore/159/")


@state
def explorer_start(new):
    return new().open("/explore/")


@state
def explorer_exercise(new):
    return click(click(explorer_tree(new), "#scores"), ".options summary")


@state
def explorer_tree(new):
    return new().open("/explore/159287/")


@state
def review_of_a_trap(new):
    return new().open("/review/1259/?as=O&vs=hard&from=/history/&step=2")


@state
def clear_history(new):
    return new().open().play(5).open("/history/clear/")


@state
def review(new):
    return new().open("/review/1593748/")


@state
def lobby_empty(new):
    return new().open("/online/")


@state
def lobby_with_rooms_and_a_typo(new):
    host, _ = room(new)
    return click(host.open("/online/"), ".ways .primary").open("/online/?code=ACD-347")


@state
def invitation(new):
    return create(new())


@state
def invitation_with_qr_code(new):
    return invitation(lambda: new(by_name=True))


@state
def invited(new):
    return new().open(invitation(new).page.url)


@state
def waiting_for_a_move(new):
    return room(new)[0].play(5)


@state
def asked_for_a_takeback(new):
    host, guest = room(new)
    click(host.play(5), "#takeback")
    expect(guest.refresh().page.locator("#accept")).to_be_visible()
    return guest


@state
def resigned(new):
    return click(asked_to_resign(new), "#resign")


@state
def asked_to_resign(new):
    return click(room(new)[0].play(5), "#ask-resign")


@state
def asked_to_leave(new):
    return click(room(new)[0].play(5), "#ask-leave")


@state
def asked_to_free_the_seat(new):
    return click(room(new)[0], "#ask-leave")


@state
def offered_a_rematch(new):
    host, guest = room(new)
    click(click(click(host.play(5), "#ask-resign"), "#resign"), "#rematch")
    expect(guest.refresh().page.locator("#decline-rematch")).to_be_visible()
    return guest


@state
def left_alone(new):
    host, guest = room(new)
    click(click(host.play(5), "#ask-leave"), "#leave")
    expect(guest.refresh().page.locator("#link")).to_be_visible()
    return guest


@state
def invited_after_a_game(new):
    return new().open(left_alone(new).page.url)


@state
def back_after_a_missed_ending(new):
    stayer = left_alone(new)
    click(new().open(stayer.page.url), "#join")
    expect(stayer.refresh().page.locator("#ask-resign")).to_be_visible()
    return stayer


@state
def course_with_mistakes(new):
    return answer(mistakes(new), True).open("/learn/")


@state
def watching(new):
    return new().open(room(new)[0].play(5).page.url)


@state
def reconnecting(new):
    host, _ = room(new)
    host.page.context.set_offline(True)
    expect(host.notice).not_to_be_empty()
    return host


@state
def a_friend_is_waiting(new):
    return room(new)[0].open()


@state
def not_found(new):
    return new().open("/nowhere/")


@state
def no_such_room(new):
    return new().open("/g/AAAAAAAAA/")


@state
def cookies_missing(new):
    tab = new().open()
    tab.page.context.clear_cookies()
    tab.play(5).errors.clear()  # htmx logs the refusal
    return tab


@state
def address_too_long(new):
    return new().open("/review/14253/" + "." * 5000)


@state
def page_of_an_old_version(new):
    tab = new().open()
    tab.page.route("**/", lambda route: route.continue_(headers=route.request.headers | OLD))
    tab.play(5).errors.clear()  # htmx logs the refusal
    return tab


def ultimate(new, moves="", **settings):
    """With these moves on the board."""
    tab = new().open("/ultimate/").choose(**settings or {"difficulty": "easy"})
    visitor = tab.as_visitor()
    games.put_on_the_board(visitor, moves, ULTIMATE)
    return tab.adopt(visitor).open("/ultimate/")


@state
def ultimate_empty(new):
    return new().open("/ultimate/")


@state
def ultimate_rules(new):
    return click(ultimate_empty(new), "#show-rules")


@state
def ultimate_thinking(new):
    tab = ultimate_empty(new)
    tab.page.evaluate("() => (htmx.config.timeout = 0)")
    tab.slow_down(600_000).square(53).click()
    return tab


@state
def ultimate_hint(new):
    return click(ultimate(new, examples.X_WINS[:28]), "#hints")


@state
def ultimate_free_choice(new):
    return ultimate(new, examples.FOUR_CLOSED, mode="local")


@state
def ultimate_put_aside(new):
    return click(ultimate(new, "5551"), "#new")


@state
def ultimate_back_with_a_free_choice(new):
    tab = click(ultimate_free_choice(new), "#new").play([55])
    return click(tab.open("/history/"), "[value=continue]")


@state
def ultimate_won(new):
    return ultimate(new, examples.X_WINS[:-2]).play([examples.X_WINS[-2:]])


@state
def ultimate_lost(new):
    return ultimate(new, examples.X_WINS, side="O")


@state
def ultimate_drawn(new):
    return ultimate(new, examples.DRAWN)


@state
def ultimate_past_position(new):
    return click(ultimate_lost(new), "#step-12")


@state
def ultimate_analysing(new):
    tab = new()
    tab.page.route("**/?analyse=1", lambda route: None)
    return tab.open(f"/ultimate/review/{examples.X_WINS}/?as=O&vs=easy")


@state
def ultimate_turning_point(new):
    tab = new().open(f"/ultimate/review/{examples.X_WINS}/?as=O&vs=easy&analyse=1")
    return click(tab, "#main-turn")


@state
def ultimate_review_of_a_win(new):
    return new().open(f"/ultimate/review/{examples.X_WINS}/?as=X&vs=hard&analyse=1")


@state
def history_of_both_games(new):
    tab = ultimate(new, "555119")
    visitor = games.give(tab.as_visitor(), games.random_past(Random(1), 30))
    games.give(visitor, games.random_past(Random(2), 9, ULTIMATE)).open().play(5)
    return tab.adopt(visitor).open("/history/")


@state
def history_with_the_ultimate_game_unfolded(new):
    return click(history_of_both_games(new), ".overview > :last-child summary")


def large_room(new, names=LONG_NAMES):
    host, guest = room(new, "ultimate", names)
    host.play([55])
    expect(guest.refresh().square(55)).to_have_attribute("data-mark", "X")
    guest.play([56])
    expect(host.refresh().square(56)).to_have_attribute("data-mark", "O")
    return host, guest


@state
def ultimate_invitation(new):
    return create(new(by_name=True), "ultimate", LONG_NAMES[0])


@state
def ultimate_invited(new):
    return new().open(create(new(), "ultimate", LONG_NAMES[0]).page.url)


@state
def ultimate_room_waiting(new):
    return large_room(new)[1]


@state
def ultimate_room_rules(new):
    return click(ultimate_invited(new), "#show-rules")


@state
def ultimate_room_takeback(new):
    host, guest = large_room(new)
    click(host, "#takeback")
    expect(guest.refresh().page.locator("#accept")).to_be_visible()
    return guest


@state
def ultimate_room_watched(new):
    return new().open(large_room(new, ODD_NAMES)[0].page.url)


@state
def odd_names_offered_a_rematch(new):
    host, guest = room(new, names=ODD_NAMES)
    click(click(click(host.play(5), "#ask-resign"), "#resign"), "#rematch")
    expect(guest.refresh().page.locator("#decline-rematch")).to_be_visible()
    return guest


@state
def odd_names_in_the_lobby(new):
    return odd_names_offered_a_rematch(new).open("/online/")


@state
def odd_names_in_the_history(new):
    return click(odd_names_offered_a_rematch(new).open("/history/"), "main > .fold summary")


@state
def linking_from_a_room(new):
    return click(ultimate_invited(new), "#own-room")


@state
def name_too_long(new):
    return create(new(), name="n" * 21)


@state
def joining_with_a_name_too_long(new):
    return join(new(), invitation(new).page.url, "n" * 21)
