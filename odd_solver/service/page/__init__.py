"""The operations `page.play`, `page.advise` and `page.sheet`, which follow a game for a frontend that knows no rules.

`docs/reference/page-requests.md` explains the terms that they share: table, draft, fork and pause.
"""
