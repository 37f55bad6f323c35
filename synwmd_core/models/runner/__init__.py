"""Runs encoders in ONNX Runtime, without PyTorch. No other package builds a graph or opens a session.

- ``safetensors_encoder``: runs a model from its safetensors file. Start here.
- ``safetensors_graph``: builds that model's graph from its weights.
- ``classifier_head``: the layers on top of a model that gives a score or a class.
- ``eight_bit_graph``: the same graph with its dense layers in eight bits.
- ``onnx_encoder``: runs a model that comes as a finished ONNX file, as MiniLM does.
- ``onnx_sessions``: opens a session for any of these graphs.
"""
