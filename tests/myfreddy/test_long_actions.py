"""Every long action is one transaction, or a job that finishes by itself."""

import json

import pytest

ACTIONS = [
    *("ban", "merge", "merge_topics", "void_burst", "delete", "forget"),
    *("undo ban", "undo merge", "undo merge_topics", "undo void_burst"),
]
KILLS = 2


@pytest.mark.slow
def test_an_action_that_is_killed_is_done_wholly_or_not_at_all(copy):
    call = f"json.dumps(kill_each({ACTIONS}, {KILLS}))"
    code = f"import json; from tests.myfreddy.long_actions import kill_each; print({call})"
    outcomes = json.loads(copy.run("shell", "-v0", "-c", code).stdout)
    assert list(outcomes) == ACTIONS
    for name, states in outcomes.items():
        assert [state for state in states if state not in ("before", "after")] == [], name
