"""Downloads, caches, safe writing and other small tools that know nothing of sentences. Each can be read alone.

Files:

- ``paths``: the folders of assets, of the cache and of users' data.
- ``atomic``: writes a file or folder whole or not at all.
- ``private``: files that only their owner can read.
- ``versioned``: checks a stored file's size, format and version.
- ``validation``: checks a record with pydantic, and words what is wrong with it.
- ``coefficients``: reads the shipped weights of the fitted models.

Downloads:

- ``downloads``: finds a model on this machine, or fetches it by one of the next two.
- ``hub``: a file from huggingface.co.
- ``conda``: a spaCy pipeline from conda-forge.
- ``checksums``: checks what was fetched.

Long work:

- ``progress``: reports how far it is.
- ``cancelling``: stops it when nobody waits for it.
- ``mapping``: lets a caller decide how its items are run.
- ``caching``: keeps results in memory, up to a size.
- ``spool``: keeps a stream on disk, to go over it again.

Numbers:

- ``arrays``: the types of arrays, and the lengths of rows.
- ``wording``: a count with its noun, for messages.
"""
