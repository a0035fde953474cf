"""The default extractor: one pass of a small encoder, on ONNX Runtime."""
