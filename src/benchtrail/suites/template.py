"""Prompts from a Jinja template. A case's text is a value in the template, and is never itself rendered."""

from collections.abc import Collection, Sequence
from string import ascii_uppercase

from jinja2 import StrictUndefined, TemplateSyntaxError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from benchtrail.errors import InputError
from benchtrail.records import Case, JsonObject, Message, Prompt
from benchtrail.userfiles.rows import column_name

_ENVIRONMENT = ImmutableSandboxedEnvironment(undefined=StrictUndefined, keep_trailing_newline=True)
# Both draw random numbers, and every model must get the same prompt.
del _ENVIRONMENT.filters["random"], _ENVIRONMENT.globals["lipsum"]

_FIELDS = ("input", "context", "choices", "options", "id")
_CONTEXT = "{% if context %}{{ context }}\n\n{% endif %}"
_OPTIONS = "{% if choices %}\n\n{{ options }}\n\nEnd your reply with a line of the form ANSWER: LETTER{% endif %}"


def default_template(cases: Sequence[Case]) -> str:
    context, choices = any(case.context for case in cases), any(case.choices for case in cases)
    return _CONTEXT * context + "{{ input }}" + _OPTIONS * choices


class Template:
    def __init__(self, source: str, tags: Collection[str], place: str) -> None:
        self.source = source
        self._place = place
        try:
            used = meta.find_undeclared_variables(_ENVIRONMENT.parse(source)) - _ENVIRONMENT.globals.keys()
            self._template = _ENVIRONMENT.from_string(source)
        except TemplateSyntaxError as error:
            raise InputError(
                f"{place}: the template is not valid: {error.message} "
                "(put literal double braces between {% raw %} and {% endraw %})."
            ) from None
        self.variables = {name: column_name(name) for name in used}
        known = [*_FIELDS, *sorted(tags)]
        for name, field in sorted(self.variables.items()):
            if field == "target":
                raise InputError(f"{place}: the template uses the target, which must never reach a model. Remove it.")
            if field not in known:
                raise InputError(f"{place}: the template uses {name!r}, which no case has. Use: {', '.join(known)}.")

    def render(self, case: Case) -> str:
        if self.source == "{{ input }}":
            return case.input
        options = "\n".join(f"{letter}. {text}" for letter, text in zip(ascii_uppercase, case.choices, strict=False))
        values = {
            "input": case.input,
            "context": case.context or "",
            "choices": case.choices,
            "options": options,
        }
        values = {
            "id": case.id,
            **case.tags,
            **{name: v for name, v in values.items() if v or name not in case.tags},
        }
        try:
            return self._template.render({name: values.get(field, "") for name, field in self.variables.items()})
        except Exception as error:
            raise InputError(f"{self._place}: the template fails on {case.place}: {error}.") from None

    def turns(self, case: Case) -> list[Message]:
        return [*case.history, Message("user", self.render(case))]

    def worked(self, examples: Sequence[Case]) -> list[Message]:
        """Each example as a turn of the user's and one of the model's."""
        return [m for case in examples for m in (*self.turns(case), Message("assistant", case.target or ""))]


class TemplatePrompt(Prompt):
    """The system prompt, then the worked examples, then the case."""

    def __init__(self, template: Template, system: Template | None = None, examples: Sequence[Message] = ()) -> None:
        self._template = template
        self._system = system
        self._examples = examples
        parts = {
            "template": template.source,
            "system": system and system.source,
            "few_shot": [message.to_json() for message in self._examples],
        }
        self.parts = {name: part for name, part in parts.items() if part}

    def messages(self, case: Case) -> tuple[Message, ...]:
        turns = self._template.turns(case)
        system = [Message("system", self._system.render(case))] if self._system else []
        if turns[0].role == "system":
            system.append(turns.pop(0))
        return (*system, *self._examples, *turns)


def prompt_from(parts: JsonObject, cases: Sequence[Case]) -> TemplatePrompt:
    """The prompt that has these parts."""
    tags = {name for case in cases for name in case.tags}
    system = Template(parts["system"], tags, "the protocol") if "system" in parts else None
    examples = [Message.from_json(message) for message in parts.get("few_shot", ())]
    return TemplatePrompt(Template(parts["template"], tags, "the protocol"), system, examples)
