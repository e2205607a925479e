"""Draws the art of the demo game: `python scripts/draw_demo.py`. The .meta files hold the sizes too."""

from pathlib import Path

from demo_art import barn, crops, lobby, widgets

ART = Path(__file__).resolve().parent.parent / "fixtures/demo/assets/art"


def main() -> None:
    for name, draw in (lobby.IMAGES | widgets.IMAGES | barn.IMAGES | crops.IMAGES).items():
        path = ART / f"{name}.png"
        path.parent.mkdir(exist_ok=True)
        draw().finished().save(path, optimize=True)


if __name__ == "__main__":
    main()
