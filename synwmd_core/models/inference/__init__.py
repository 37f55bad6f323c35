"""The models that judge whether one text follows from another (natural language inference).

- ``entailment``: asks a model, and reads long texts in parts. Start here.
- ``adapter``: what training added to a shipped model, with the heads that mark words and name a kind.
- ``registry``: the shipped models by name, and loading these or a user's own.
- ``fetching``: downloads a model in the background, for the server.
"""
