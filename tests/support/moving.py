"""The two ends of a move to another device."""


def get_code(visitor):
    return visitor.open("/history/move/").press("Get a code")


def bring(visitor, code):
    return visitor.open("/history/move/", params={"code": code}).press("Bring it here")


def move(old, new):
    return bring(new, get_code(old).text("#code"))
