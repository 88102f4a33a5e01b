"""Exact tables and answers in combinatorial game theory.

`__init__.pyi` lists the public names. Each loads on first use, so importing costs nothing.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
