"""Search, related items and repost detection, for English, Greek and Greeklish.

>>> from recommend.matching.corpus import Document
>>> from recommend.matching.index import Index
>>> from recommend.matching.search import search
>>> index = Index.of([Document(1, "Ο Τοτός", "στο σχολείο"), Document(2, "Frogs", "in a pond")])
>>> search(index, "totos sxoleio").ids, search(index, "forg").ids
([1], [2])
"""
