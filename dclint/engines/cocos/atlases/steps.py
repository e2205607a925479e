"""An atlas intent as the things that a person does in the editor."""

from collections.abc import Iterable, Iterator

from dclint.engines.cocos.assets.packer import DEFAULT_SIDE
from dclint.engines.cocos.assets.sampling import Sampling
from dclint.engines.cocos.atlases.edits import settings_for
from dclint.engines.cocos.atlases.stock import Stock, megabytes_of
from dclint.model.atlas import AtlasIntent, CreateAtlas, RepackAtlas
from dclint.model.remedy import Step
from dclint.model.text import Text


def steps_of(intent: AtlasIntent, stock: Stock) -> list[Step]:
    steps = list(_creating(intent, stock) if isinstance(intent, CreateAtlas) else _repacking(intent))
    if images := paths_of(intent.left_out, stock):
        steps.append(Step("set", Text("missing-atlas.untick", images=images), assets=images))
    return [step._replace(intent=intent) for step in steps]


def paths_of(frames: Iterable[str], stock: Stock) -> list[str]:
    return sorted({stock.frames[id].path for id in frames})


def _creating(intent: CreateAtlas, stock: Stock) -> Iterator[Step]:
    megabytes = megabytes_of([stock.frames[id] for id in intent.images])
    text = Text("missing-atlas.create", folder=intent.folder, megabytes=max(0.1, megabytes))
    yield Step("create", text, assets=paths_of(intent.images, stock))
    settings = settings_for(intent, stock)
    fields = list(unusual_fields(settings.sampling))
    if settings.side != DEFAULT_SIDE:
        fields.insert(0, Text("missing-atlas.field-size", side=settings.side))
    if settings.keeps_textures:
        fields.append(Text("missing-atlas.field-keep-textures"))
    for field in fields:
        yield Step("set", field)


def unusual_fields(sampling: Sampling) -> Iterator[Text]:
    """Those in which an atlas for such images must differ from a new one."""
    if not sampling.is_linear or sampling.has_mipmaps or sampling.anisotropy:
        yield Text("missing-atlas.field-filter")
    if sampling.is_premultiplied:
        yield Text("missing-atlas.field-premultiply")
    if sampling.compression:
        yield Text("missing-atlas.field-compression")


def _repacking(intent: RepackAtlas) -> Iterator[Step]:
    if intent.side:
        yield Step("set", Text("missing-atlas.resize", atlas=intent.atlas, side=intent.side), assets=[intent.atlas])
    if intent.split_off:
        text = Text("missing-atlas.split", atlas=intent.atlas, folder=intent.split_off)
        yield Step("create", text, assets=[intent.atlas])
