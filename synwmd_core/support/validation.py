"""Checks values from a file or a browser against declared types, and reports what is wrong as an ``InputError``.

pydantic does the checking. This module is the only one that runs it, so its wording never reaches a user.
A type states its remedy with ``wanted``::

    Weight = Annotated[float, Field(strict=True, gt=0), wanted("a number above 0")]
    validated(Weight, "heavy", "weight")  # InputError: “weight” cannot be 'heavy'. Use a number above 0.

``synwmd --help`` must not import this module, because pydantic is slow to import.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, TypeVar, overload

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    PlainValidator,
    StrictBool,
    StrictStr,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from synwmd_core.errors import InputError

T = TypeVar("T")

_SHOWN_CHARACTERS = 60


class Model(BaseModel):
    """The base of a declared record. Unknown keys are ignored, and the schema is built when it is first used."""

    model_config = ConfigDict(defer_build=True, frozen=True)


class FieldError(ValueError):
    """For a validator that words its own message. The message follows the field's name: "has no unit. Add one." """


@overload
def validated(kind: type[T], value: object, field: str = "", context: object = None) -> T: ...
@overload
def validated(kind: object, value: object, field: str = "", context: object = None) -> Any: ...
def validated(kind: object, value: object, field: str = "", context: object = None) -> Any:
    """Returns the value as the declared type.

    Args:
        kind: A ``Model``, or an annotated type.
        value: What the file or the browser gave.
        field: The value's name in a message. The fields of a model have their own.
        context: What validators find in ``info.context``, for checks that depend on other data.

    Raises:
        InputError: It names the first field that is wrong, its value and the remedy.
    """
    try:
        return _adapter(kind).validate_python(value, context=context)
    except ValidationError as error:
        raise _input_error(error, field) from error


def refusal(field: str, value: object, remedy: str) -> InputError:
    """The usual message, for a check that no declared type makes. ``remedy`` follows the word "Use"."""
    return InputError(f"“{field}” {_cannot_be(value, remedy)}")


def wanted(remedy: str) -> WrapValidator:
    """Words the failure of all that stands before it in an annotation. An inner type's own message is kept."""

    def check(value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError as error:
            if isinstance(_first_cause(error), FieldError | InputError):
                raise
            raise FieldError(_cannot_be(value, remedy)) from error

    return WrapValidator(check)


def satisfies(condition: Callable[[Any], object]) -> AfterValidator:
    """Refuses a value for which the condition is false."""

    def check(value: object) -> object:
        if not condition(value):
            raise ValueError("a condition does not hold")
        return value

    return AfterValidator(check)


def max_characters(limit: int) -> AfterValidator:
    """Refuses a longer text, with a message that gives its length and does not quote it."""

    def check(text: str) -> str:
        if len(text) > limit:
            raise FieldError(f"has {len(text):,} characters. Shorten it to {limit:,}.")
        return text

    return AfterValidator(check)


@dataclass(frozen=True)
class Between:
    """For ``int`` or ``float``: a range with both its ends. Neither true and false nor text count as numbers."""

    low: float
    high: float

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> Any:
        noun = "a whole number" if source is int else "a number"
        in_range = Field(strict=True, ge=self.low, le=self.high)
        return handler.generate_schema(
            Annotated[source, in_range, wanted(f"{noun} from {self.low:g} to {self.high:g}")]
        )


def _encodable(text: str) -> str:
    """Raises for half of a surrogate pair, which JSON can spell and no file or database can hold."""
    text.encode()
    return text


Unicode = Annotated[StrictStr, AfterValidator(_encodable)]
"""For a type with a remedy of its own. Others use ``Text``."""
Text = Annotated[Unicode, wanted("text")]
Flag = Annotated[StrictBool, wanted("true or false")]
FlagAsNumber = Annotated[StrictBool, AfterValidator(float)]
AnyAsText = Annotated[str, PlainValidator(str)]
"""Any value, as Python prints it."""
EMPTY_AS_NONE = BeforeValidator(lambda value: value or None)
"""For a field in which false, 0 and an empty text or list all say as little as null."""


@lru_cache(256)
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _cannot_be(value: object, remedy: str) -> str:
    shown = repr(value).encode(errors="backslashreplace").decode()
    return f"cannot be {shown[:_SHOWN_CHARACTERS]}. Use {remedy}."


def _first_cause(error: ValidationError) -> object:
    """What a validator raised for the first failure; None if the failure is pydantic's own."""
    return error.errors(include_url=False)[0].get("ctx", {}).get("error")


def _input_error(error: ValidationError, outer_field: str) -> InputError:
    cause = _first_cause(error)
    if isinstance(cause, InputError):
        return InputError(str(cause))
    failure = error.errors(include_url=False)[0]
    field = _field_name(outer_field, failure["loc"])
    if isinstance(cause, FieldError):
        return InputError(f"“{field}” {cause}")
    if failure["type"] == "missing":
        return InputError(f"“{field}” is missing. Add it.")
    return refusal(field, failure["input"], "a value of the kind that the manual gives for it")


def _field_name(outer_field: str, location: tuple[int | str, ...]) -> str:
    """The innermost name on the way to a failure. Places in lists are passed over."""
    steps = [outer_field, *location] if outer_field else list(location)
    if len(steps) > 2 and steps[-1] == "[key]":
        # A bad key is a fault of the object that has it.
        steps = steps[:-2]
    names = [step for step in steps if isinstance(step, str)]
    return names[-1] if names else "record"
