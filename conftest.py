from importlib.util import find_spec

# Looking for doctests imports every module, and these need a library that the newest Python lacks.
collect_ignore = [] if find_spec("onnxruntime") else ["recommend/ocr"]
