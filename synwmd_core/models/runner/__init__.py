"""Running encoders in ONNX Runtime, without PyTorch."""
