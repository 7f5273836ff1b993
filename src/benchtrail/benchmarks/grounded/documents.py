"""Documents and questions from a seed. No model can know the answers, and each is right by construction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice
from random import Random

import yaml

from benchtrail.records import Case

DOCUMENTS = 48
QUESTION_KINDS = ("lookup", "reverse", "two-step")
_THINGS = 3
_STARTS = (
    "Bal",
    "Cor",
    "Dren",
    "Fal",
    "Gor",
    "Hal",
    "Jor",
    "Kel",
    "Lom",
    "Mar",
    "Nov",
    "Pel",
    "Ros",
    "Tam",
    "Vel",
    "Zan",
)
_ENDS = ("adin", "bek", "dara", "emir", "ovia", "ith", "undo", "wick", "osk", "ulen", "tova", "ix")


@dataclass(frozen=True)
class _Fact:
    says: str
    asks: str
    which: str
    range: Sequence[int] = ()
    words: Sequence[str] = ()

    def values(self, rng: Random, names: Iterator[str]) -> list[str]:
        if self.range:
            return [str(number) for number in rng.sample(range(*self.range), _THINGS)]
        return rng.sample(self.words, _THINGS) if self.words else list(islice(names, _THINGS))


def generate(seed: int) -> tuple[Case, ...]:
    """Ordered so that a small --limit still spreads over documents, topics and kinds of question."""
    topics = yaml.safe_load(files(__package__).joinpath("topics.yaml").read_text("utf-8"))
    documents = []
    for number in range(DOCUMENTS):
        topic = topics[number % len(topics)]
        facts = [_Fact(**fact) for fact in topic["facts"]]
        documents.append(_document(Random(f"{seed}/{number}"), f"doc{number + 1:02}", topic["noun"], facts))
    kinds = len(QUESTION_KINDS)
    return tuple(cases[(number + turn) % kinds] for turn in range(kinds) for number, cases in enumerate(documents))


def _document(rng: Random, name: str, noun: str, facts: Sequence[_Fact]) -> list[Case]:
    names = (start + rng.choice(_ENDS) for start in rng.sample(_STARTS, len(_STARTS)))
    things = list(islice(names, _THINGS))
    values = [fact.values(rng, names) for fact in facts]
    sentences = [
        facts[at].says.format(thing=f"the {noun} {thing}", value=values[at][number])
        for number, thing in enumerate(things)
        for at in rng.sample(range(len(facts)), len(facts))
    ]
    context = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
    cases = []
    for kind, thing in zip(QUESTION_KINDS, rng.sample(range(_THINGS), _THINGS), strict=True):
        asked, clue = rng.sample(range(len(facts)), 2)
        which = facts[clue].which.format(value=values[clue][thing])
        question, answers = {
            "lookup": (facts[asked].asks.format(thing=f"the {noun} {things[thing]}"), values[asked]),
            "reverse": (f"Which {noun} {which}?", things),
            "two-step": (facts[asked].asks.format(thing=f"the {noun} that {which}"), values[asked]),
        }[kind]
        cases.append(
            Case(
                id=f"{name}-{kind}",
                input=question,
                context=context,
                target=answers[thing],
                reference={"rivals": [answer for answer in answers if answer != answers[thing]]},
                tags={"question": kind, "topic": noun},
                cluster=name,
            )
        )
    return cases
