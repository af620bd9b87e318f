"""The two ends of linking a device, and signing one out."""


def get_code(visitor):
    return visitor.open("/history/move/").press("Get a code")


def use(visitor, code):
    return visitor.open("/history/move/", params={"code": code}).press("Link this device")


def link(old, new):
    return use(new, get_code(old).text("#code"))


def ask_to_sign_out(visitor, which="this"):
    return visitor.open("/history/move/").press(f"[data-device={which}] button")


def delete_everything(visitor):
    return visitor.open("/history/move/").press("Delete everything").press("Yes, delete")
