"""Forms' controls, and the fields that show a property of the file."""

from synwmd_core.documents.readers.archive import Element, described, whole_number

_PROPERTIES = {"title", "subject", "description", "initial-creator", "user-defined"}
_VALUES = ("id", "name", "current-state", "current-selected", "current-value", "control-implementation")
_CHOSEN = ("Checkbox_Checked", "Dropdown_Selected")


def control_value(control: Element) -> str:
    """Of a form's control, or of a field that came from Word."""
    given = {param.get("name"): param.get("value", "") for param in control.iterfind("param")}
    if control.tag in ("checkbox", "radio") or control.get("type", "").endswith("FORMCHECKBOX"):
        states = (control.get("current-state"), control.get("current-selected"), given.get("Checkbox_Checked"))
        return "☒" if {"checked", "true"}.intersection(states) else "☐"
    if entries := control.findall("param[@name='Dropdown_ListEntry']"):
        selected = whole_number(given.get("Dropdown_Selected"), 0)
        return str(entries[selected].get("value", "")) if selected < len(entries) else ""
    chosen = (option.get("label", "") for option in control.iterfind("option[@current-selected='true']"))
    return str(control.get("current-value") or ", ".join(chosen))


def control_leftover(control: Element) -> str:
    """All that it has besides its value, such as its label and its choices."""
    attributes = [f'{key}="{value}"' for key, value in sorted(control.items()) if key not in _VALUES]
    others = (child for child in control.iterchildren("*") if child.get("name") not in _CHOSEN)
    return " ".join([control.tag, *attributes, *(described(child, without=("current-selected",)) for child in others)])


def property_leftover(field: Element, meta: Element) -> str:
    """The property of the file that this field will show, unless it shows that already."""
    if field.tag not in _PROPERTIES:
        return ""
    values = (own.text or "" for own in meta.iter(field.tag) if own.get("name") == field.get("name"))
    return next((value for value in values if value != "".join(field.itertext())), "")
