import json
from contextlib import closing

import benchtrail
from benchtrail.cli import arguments as a


def prompts(
    suite: a.SuiteName,
    judge: a.JudgeName = None,
    data: a.Data = None,
    seed: a.Seed = None,
    settings: a.Settings = None,
    limit: a.Limit = None,
) -> None:
    """Print each case's id and prompt as JSON lines, with no call."""
    changes = benchtrail.SuiteOptions(
        judge=judge, data=data, seed=seed, settings=a.pairs("--set", settings), limit=limit
    )
    loaded = benchtrail.load_suite(suite, changes)
    with closing(loaded.judge):
        loaded.judge.prepare(loaded.cases)
        for case in loaded.cases:
            print(json.dumps({"case": case.id, "messages": [m.to_json() for m in loaded.prompt.messages(case)]}))
