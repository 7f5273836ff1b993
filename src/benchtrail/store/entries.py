"""The values that the store takes and returns."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from benchtrail.records import Attempt, Axis, JsonObject, Outcome, Price, Status, SuiteOptions


def new_run_id() -> str:
    return secrets.token_hex(5)


def new_attempt_id() -> str:
    """Sorts by time, and is unique across stores."""
    return f"{time.time_ns():016x}{secrets.token_hex(4)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    id: str
    suite: str
    protocol: str
    created_at: float
    touched_at: float
    """When a command last started or resumed it."""
    model: str
    provider: str
    fingerprint: str
    model_parts: JsonObject
    axes: tuple[Axis, ...]
    """With the suite's weights when the run was last touched."""
    presets: Mapping[str, Mapping[str, float]]
    deterministic: bool
    source: str | None
    options: SuiteOptions
    fresh: bool = False
    parent: str | None = None
    """The run that this one rescored."""
    answers_digest: str | None = None
    """Of the answers, where they were made elsewhere."""
    price: Price | None = None
    """The user's figure when the run was last touched. It overrides what was worked out at the time of each call."""
    retracted: str | None = None
    """Why the user withdrew it."""

    def cost_of(self, recorded: float | None, tokens: Sequence[int] | None) -> float | None:
        return self.price.of(*tokens) if self.price and tokens else recorded


@dataclass(frozen=True, slots=True)
class CaseOutline:
    id: str
    digest: str
    cluster: str | None
    tags: Mapping[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredAttempt:
    id: str
    run: str
    case: str
    repeat: int
    turn: int
    reuse_key: str | None
    """`None` for a failure, which is never reused."""
    attempt: Attempt


@dataclass(frozen=True, slots=True, kw_only=True)
class ToolResult:
    attempt: str
    protocol: str
    position: int
    result: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """How a sample's replies were made."""

    served: Mapping[str, str] = field(default_factory=dict)
    deviations: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Sample:
    run: str
    case: str
    repeat: int
    status: Status
    outcome: Outcome | None
    """`None` where nothing was judged."""
    scores: Mapping[str, float]
    evidence: JsonObject
    private: JsonObject
    cost_usd: float | None
    tokens: tuple[int, int, int] | None
    """Read, of those cached, and written."""
    latency_ms: float | None
    reused: bool
    conditions: Conditions
    attempts: tuple[str, ...]
    """The attempt that gave each turn's reply. It may belong to an earlier run."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SampleColumns:
    """A run's samples without their evidence, a column each, because boards read very many."""

    case: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    scores: tuple[Mapping[str, float], ...] = ()
    cost_usd: tuple[float | None, ...] = ()
    latency_ms: tuple[float | None, ...] = ()
    reused: tuple[bool, ...] = ()
    conditions: tuple[Conditions, ...] = ()
    """Each different one, once."""
