"""The two ends of linking a device, recovery keys, and signing out."""


def get_code(visitor):
    return visitor.open("/history/move/").press("Get a code")


def use(visitor, code):
    return enter(visitor, code).press("Link this device")


def link(old, new):
    return use(new, get_code(old).text("#code"))


def ask_to_sign_out(visitor, which="this"):
    return visitor.open("/history/move/").press(f"[data-device={which}] button")


def delete_everything(visitor):
    return visitor.open("/history/move/").press("Delete everything").press("Yes, delete")


def make_key(visitor):
    """In place of an old one, if there is one."""
    page = visitor.open("/history/move/").press("Make a recovery key")
    return (page if page.has("#key") else page.press("Make a recovery key")).text("#key")


def enter(visitor, typed):
    return visitor.open("/history/move/").press("Use the code", code=typed)


def withdraw_key(visitor):
    return visitor.open("/history/move/").press("Withdraw").press("Yes, withdraw")
