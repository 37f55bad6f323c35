"""What differs between two files besides their words. Whatever no match explains is reported from here.

- ``positions``: names a point of a document by the matches around it, so that edits elsewhere do not move it.
- ``not_compared``: the parts that could not be read, and the leftovers that differ. They may change the meaning.
- ``properties``: the leftovers that belong to a stretch of text, such as the rule of its automatic number.
- ``formatting``: the differences that cannot change a reading. They are counted, and leave the exit status alone.
"""
