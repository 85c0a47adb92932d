from importlib.util import find_spec

# Looking for doctests imports every module, and these need a library that the newest Python lacks.
NEED_ONNX_RUNTIME = ["recommend/ocr", "recommend/encoder/network.py", "recommend/encoder/tokens.py"]
collect_ignore = [] if find_spec("onnxruntime") else NEED_ONNX_RUNTIME
