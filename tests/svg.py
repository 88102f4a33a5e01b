"""Reading a figure's text."""

from xml.etree import ElementTree


def texts_of(svg):
    elements = ElementTree.fromstring(svg).iterfind(".//{*}text")
    return ["".join(element.itertext()).strip() for element in elements]


def drawn_texts(cli, folder, *words):
    """Of the figure that a query draws."""
    assert cli(*words, "--figure", folder / "figure.svg").status == 0
    return texts_of((folder / "figure.svg").read_bytes())
