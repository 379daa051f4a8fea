"""QR codes. Most starts need none, so their library is imported only when one is asked for."""


def print_to_terminal(url: str) -> None:
    import segno

    segno.make(url).terminal(compact=True, border=2)


def as_svg(url: str) -> str:
    import segno

    picture = segno.make(url, error="m").svg_inline(scale=6, border=3, light="#fff")
    return picture.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
