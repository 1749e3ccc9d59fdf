"""Fills in the names that Schemathesis leaves blank, at which most of its calls would stop."""

import schemathesis

NAMES = ("app", "id", "name", "title", "text")


def before_call(
    ctx: schemathesis.HookContext, case: schemathesis.Case, kwargs: object
) -> None:
    for part in (case.body, case.query):
        if isinstance(part, dict):
            part.update({name: "fuzz" for name in NAMES if part.get(name) == ""})
    # The schema cannot say that a title is needed unless a template gives one.
    if case.path == "/v1/notify" and isinstance(case.body, dict):
        case.body.setdefault("title", "fuzz")


schemathesis.hook(before_call)
