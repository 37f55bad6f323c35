"""Reads an OpenDocument text (.odt) as it shows with every tracked change accepted.

- ``reading``: walks the XML and writes what each element shows. Start here.
- ``styles``: the properties of an element, with those that it has from its styles.
- ``appearance``: which properties are mere formatting, and whether text can be read.
- ``lists``: automatic numbers and bullets.
- ``fields``: forms' controls, and fields that show a property of the file.
- ``drawings``: frames and shapes.
- ``parts``: pages, settings, and the members of the file that are not read.

An element, attribute or property that none of them names becomes a leftover, which is reported where it differs.
"""
