"""Runs a query against one snapshot of the index. It returns people, spans and reasons, which `answers` words.

From the bottom up:

- `search` finds statements by keyword and passages by meaning, and `careers` joins each person's facts.
- `matchers` use those to find who meets one condition, and `evaluation` combines them as a query's tree says.
- `lists`, `personal`, `groups`, `screening` and `browsing` each serve one kind of question.
"""
