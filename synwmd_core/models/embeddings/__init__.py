"""Word vectors, from a model that reads the context or from a table.

- ``base``: what every embedding offers.
- ``registry``: the embeddings by name, and their loaders. A new one is added here.

In context:

- ``contextual``: from a model's word pieces to word vectors.
- ``minilm``: the default.
- ``multilingual``: the default for other languages.
- ``hub_encoders``: BERT, RoBERTa and XLM-R models, without PyTorch.
- ``transformer``: any other encoder, with PyTorch.
- ``model_files``: finds or downloads the files of a user's model.
- ``whitening``: spreads out vectors that lie too close together.

From a table:

- ``static``: looks words up.
- ``spacy_vectors``: spaCy's large table.
- ``vector_files``: word2vec, GloVe and fastText files.

A model's own vector for a whole text, for the method ``model-cosine``:

- ``pooling``: made here, as the model's configuration says.
- ``library_models``: made by sentence-transformers.
"""
