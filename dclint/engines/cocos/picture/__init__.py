"""How a Cocos scene looks. Only the HTML report loads this package."""

from dclint.engines.cocos.drawing import Drawing
from dclint.model.picture import Picture


def picture_of(drawing: Drawing) -> Picture:
    width, height = drawing.project.screen
    return Picture((0, 0, width, height), {})
